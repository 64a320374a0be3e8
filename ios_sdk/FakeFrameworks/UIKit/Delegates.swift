// Swift on Linux has no optional requirements. Each default implementation here does what UIKit assumes when a delegate
// lacks the method.

@MainActor
public protocol UIScrollViewDelegate: AnyObject {
    func scrollViewWillBeginDragging(_ view: UIScrollView)
    func scrollViewDidEndDragging(_ view: UIScrollView, willDecelerate: Bool)
    func scrollViewDidEndDecelerating(_ view: UIScrollView)
}

extension UIScrollViewDelegate {
    public func scrollViewWillBeginDragging(_ view: UIScrollView) {}
    public func scrollViewDidEndDragging(_ view: UIScrollView, willDecelerate: Bool) {}
    public func scrollViewDidEndDecelerating(_ view: UIScrollView) {}
}

@MainActor
public protocol UITableViewDelegate: UIScrollViewDelegate {
    func tableView(_ view: UITableView, shouldHighlightRowAt path: IndexPath) -> Bool
    func tableView(_ view: UITableView, willSelectRowAt path: IndexPath) -> IndexPath?
    func tableView(_ view: UITableView, didSelectRowAt path: IndexPath)
    func tableView(_ view: UITableView, didDeselectRowAt path: IndexPath)
    func tableView(_ view: UITableView, canPerformPrimaryActionForRowAt path: IndexPath) -> Bool
    func tableView(_ view: UITableView, performPrimaryActionForRowAt path: IndexPath)
}

extension UITableViewDelegate {
    public func tableView(_ view: UITableView, shouldHighlightRowAt path: IndexPath) -> Bool { true }
    public func tableView(_ view: UITableView, willSelectRowAt path: IndexPath) -> IndexPath? { path }
    public func tableView(_ view: UITableView, didSelectRowAt path: IndexPath) {}
    public func tableView(_ view: UITableView, didDeselectRowAt path: IndexPath) {}
    public func tableView(_ view: UITableView, canPerformPrimaryActionForRowAt path: IndexPath) -> Bool { true }
    public func tableView(_ view: UITableView, performPrimaryActionForRowAt path: IndexPath) {}
}

@MainActor
public protocol UICollectionViewDelegate: UIScrollViewDelegate {
    func collectionView(_ view: UICollectionView, shouldHighlightItemAt path: IndexPath) -> Bool
    func collectionView(_ view: UICollectionView, shouldSelectItemAt path: IndexPath) -> Bool
    func collectionView(_ view: UICollectionView, didSelectItemAt path: IndexPath)
    func collectionView(_ view: UICollectionView, didDeselectItemAt path: IndexPath)
    func collectionView(_ view: UICollectionView, canPerformPrimaryActionForItemAt path: IndexPath) -> Bool
    func collectionView(_ view: UICollectionView, performPrimaryActionForItemAt path: IndexPath)
}

extension UICollectionViewDelegate {
    public func collectionView(_ view: UICollectionView, shouldHighlightItemAt path: IndexPath) -> Bool { true }
    public func collectionView(_ view: UICollectionView, shouldSelectItemAt path: IndexPath) -> Bool { true }
    public func collectionView(_ view: UICollectionView, didSelectItemAt path: IndexPath) {}
    public func collectionView(_ view: UICollectionView, didDeselectItemAt path: IndexPath) {}
    public func collectionView(_ view: UICollectionView, canPerformPrimaryActionForItemAt path: IndexPath) -> Bool {
        true
    }
    public func collectionView(_ view: UICollectionView, performPrimaryActionForItemAt path: IndexPath) {}
}

@MainActor
public protocol UITextFieldDelegate: AnyObject {
    func textField(_ field: UITextField, shouldChangeCharactersIn range: NSRange, replacementString text: String)
        -> Bool
    func textField(
        _ field: UITextField, shouldChangeCharactersInRanges ranges: [NSValue], replacementString text: String
    ) -> Bool
    func textFieldShouldReturn(_ field: UITextField) -> Bool
}

extension UITextFieldDelegate {
    public func textField(_ field: UITextField, shouldChangeCharactersIn range: NSRange, replacementString text: String)
        -> Bool
    { true }
    public func textField(
        _ field: UITextField, shouldChangeCharactersInRanges ranges: [NSValue], replacementString text: String
    ) -> Bool { textField(field, shouldChangeCharactersIn: ranges[0].rangeValue, replacementString: text) }
    public func textFieldShouldReturn(_ field: UITextField) -> Bool { true }
}

@MainActor
public protocol UITextViewDelegate: UIScrollViewDelegate {
    func textView(_ view: UITextView, shouldChangeTextIn range: NSRange, replacementText text: String) -> Bool
    func textView(_ view: UITextView, shouldChangeTextInRanges ranges: [NSValue], replacementText text: String) -> Bool
    func textViewDidChange(_ view: UITextView)
}

extension UITextViewDelegate {
    public func textView(_ view: UITextView, shouldChangeTextIn range: NSRange, replacementText text: String) -> Bool {
        true
    }
    public func textView(_ view: UITextView, shouldChangeTextInRanges ranges: [NSValue], replacementText text: String)
        -> Bool
    { textView(view, shouldChangeTextIn: ranges[0].rangeValue, replacementText: text) }
    public func textViewDidChange(_ view: UITextView) {}
}

@MainActor
public protocol UIPickerViewDelegate: AnyObject {
    func pickerView(_ view: UIPickerView, titleForRow row: Int, forComponent component: Int) -> String?
    func pickerView(_ view: UIPickerView, didSelectRow row: Int, inComponent component: Int)
}

extension UIPickerViewDelegate {
    public func pickerView(_ view: UIPickerView, titleForRow row: Int, forComponent component: Int) -> String? { nil }
    public func pickerView(_ view: UIPickerView, didSelectRow row: Int, inComponent component: Int) {}
}

@MainActor
public protocol UIAdaptivePresentationControllerDelegate: AnyObject {
    func presentationControllerShouldDismiss(_ controller: UIPresentationController) -> Bool
    func presentationControllerDidDismiss(_ controller: UIPresentationController)
}

extension UIAdaptivePresentationControllerDelegate {
    public func presentationControllerShouldDismiss(_ controller: UIPresentationController) -> Bool { true }
    public func presentationControllerDidDismiss(_ controller: UIPresentationController) {}
}

@MainActor
public protocol UITableViewDataSource: AnyObject {
    func tableView(_ view: UITableView, numberOfRowsInSection section: Int) -> Int
    func tableView(_ view: UITableView, cellForRowAt path: IndexPath) -> UITableViewCell
}

@MainActor
public protocol UICollectionViewDataSource: AnyObject {
    func collectionView(_ view: UICollectionView, numberOfItemsInSection section: Int) -> Int
    func collectionView(_ view: UICollectionView, cellForItemAt path: IndexPath) -> UICollectionViewCell
}

@MainActor
public protocol UIPickerViewDataSource: AnyObject {
    func numberOfComponents(in view: UIPickerView) -> Int
    func pickerView(_ view: UIPickerView, numberOfRowsInComponent component: Int) -> Int
}
