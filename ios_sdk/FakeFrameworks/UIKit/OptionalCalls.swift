// Makes `delegate?.tableView?(view, didSelectRowAt: path)` compile, as it does for an optional requirement. For each
// method base name, there is an optional callable property with that name.

extension UIScrollViewDelegate {
    public var scrollViewWillBeginDragging: (@MainActor (UIScrollView) -> Void)? {
        { self.scrollViewWillBeginDragging($0) }
    }
    public var scrollViewDidEndDragging: ScrollViewDidEndDraggingCalls? {
        ScrollViewDidEndDraggingCalls(delegate: self)
    }
    public var scrollViewDidEndDecelerating: (@MainActor (UIScrollView) -> Void)? {
        { self.scrollViewDidEndDecelerating($0) }
    }
}

@MainActor
public struct ScrollViewDidEndDraggingCalls {
    let delegate: any UIScrollViewDelegate

    public func callAsFunction(_ view: UIScrollView, willDecelerate: Bool) {
        delegate.scrollViewDidEndDragging(view, willDecelerate: willDecelerate)
    }
}

extension UITableViewDelegate {
    public var tableView: TableViewCalls? { TableViewCalls(delegate: self) }
}

@MainActor
public struct TableViewCalls {
    let delegate: any UITableViewDelegate

    public func callAsFunction(_ view: UITableView, shouldHighlightRowAt path: IndexPath) -> Bool {
        delegate.tableView(view, shouldHighlightRowAt: path)
    }

    public func callAsFunction(_ view: UITableView, didSelectRowAt path: IndexPath) {
        delegate.tableView(view, didSelectRowAt: path)
    }

    public func callAsFunction(_ view: UITableView, didDeselectRowAt path: IndexPath) {
        delegate.tableView(view, didDeselectRowAt: path)
    }

    public func callAsFunction(_ view: UITableView, canPerformPrimaryActionForRowAt path: IndexPath) -> Bool {
        delegate.tableView(view, canPerformPrimaryActionForRowAt: path)
    }

    public func callAsFunction(_ view: UITableView, performPrimaryActionForRowAt path: IndexPath) {
        delegate.tableView(view, performPrimaryActionForRowAt: path)
    }
}

extension UICollectionViewDelegate {
    public var collectionView: CollectionViewCalls? { CollectionViewCalls(delegate: self) }
}

@MainActor
public struct CollectionViewCalls {
    let delegate: any UICollectionViewDelegate

    public func callAsFunction(_ view: UICollectionView, shouldHighlightItemAt path: IndexPath) -> Bool {
        delegate.collectionView(view, shouldHighlightItemAt: path)
    }

    public func callAsFunction(_ view: UICollectionView, shouldSelectItemAt path: IndexPath) -> Bool {
        delegate.collectionView(view, shouldSelectItemAt: path)
    }

    public func callAsFunction(_ view: UICollectionView, didSelectItemAt path: IndexPath) {
        delegate.collectionView(view, didSelectItemAt: path)
    }

    public func callAsFunction(_ view: UICollectionView, didDeselectItemAt path: IndexPath) {
        delegate.collectionView(view, didDeselectItemAt: path)
    }

    public func callAsFunction(_ view: UICollectionView, canPerformPrimaryActionForItemAt path: IndexPath) -> Bool {
        delegate.collectionView(view, canPerformPrimaryActionForItemAt: path)
    }

    public func callAsFunction(_ view: UICollectionView, performPrimaryActionForItemAt path: IndexPath) {
        delegate.collectionView(view, performPrimaryActionForItemAt: path)
    }
}

extension UITextFieldDelegate {
    public var textField: TextFieldCalls? { TextFieldCalls(delegate: self) }
    public var textFieldShouldReturn: (@MainActor (UITextField) -> Bool)? { { self.textFieldShouldReturn($0) } }
}

@MainActor
public struct TextFieldCalls {
    let delegate: any UITextFieldDelegate

    public func callAsFunction(
        _ field: UITextField, shouldChangeCharactersIn range: NSRange, replacementString text: String
    ) -> Bool {
        delegate.textField(field, shouldChangeCharactersIn: range, replacementString: text)
    }

    public func callAsFunction(
        _ field: UITextField, shouldChangeCharactersInRanges ranges: [NSValue], replacementString text: String
    ) -> Bool {
        delegate.textField(field, shouldChangeCharactersInRanges: ranges, replacementString: text)
    }
}

extension UITextViewDelegate {
    public var textView: TextViewCalls? { TextViewCalls(delegate: self) }
    public var textViewDidChange: (@MainActor (UITextView) -> Void)? { { self.textViewDidChange($0) } }
}

@MainActor
public struct TextViewCalls {
    let delegate: any UITextViewDelegate

    public func callAsFunction(_ view: UITextView, shouldChangeTextIn range: NSRange, replacementText text: String)
        -> Bool
    {
        delegate.textView(view, shouldChangeTextIn: range, replacementText: text)
    }

    public func callAsFunction(
        _ view: UITextView, shouldChangeTextInRanges ranges: [NSValue], replacementText text: String
    ) -> Bool {
        delegate.textView(view, shouldChangeTextInRanges: ranges, replacementText: text)
    }
}

extension UIPickerViewDelegate {
    public var pickerView: PickerViewCalls? { PickerViewCalls(delegate: self) }
}

@MainActor
public struct PickerViewCalls {
    let delegate: any UIPickerViewDelegate

    public func callAsFunction(_ view: UIPickerView, titleForRow row: Int, forComponent component: Int) -> String? {
        delegate.pickerView(view, titleForRow: row, forComponent: component)
    }

    public func callAsFunction(_ view: UIPickerView, didSelectRow row: Int, inComponent component: Int) {
        delegate.pickerView(view, didSelectRow: row, inComponent: component)
    }
}

extension UIAdaptivePresentationControllerDelegate {
    public var presentationControllerShouldDismiss: (@MainActor (UIPresentationController) -> Bool)? {
        { self.presentationControllerShouldDismiss($0) }
    }
    public var presentationControllerDidDismiss: (@MainActor (UIPresentationController) -> Void)? {
        { self.presentationControllerDidDismiss($0) }
    }
}
