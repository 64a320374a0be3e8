#if MOBILE_BRIDGE && canImport(UIKit)
import UIKit

/// Operates UIKit controls through their public API. Setting a value sends no control event, so they are sent here.
@MainActor
enum ControlInput {
    private static let maxPickerRowCount = 1000

    /// Returns false, without any effect, if only a synthesized touch would behave correctly.
    static func tap(_ hitView: UIView, at point: Point) -> Bool {
        guard let control = hitView.selfAndAncestors.first(where: { $0 is UIControl }) as? UIControl, control.isEnabled
        else {
            return false
        }
        let touchedViews = hitView.selfAndAncestors.prefix { $0 !== control.superview }
        guard control is UISwitch || !touchedViews.contains(where: { $0.hasRecognizer(UITapGestureRecognizer.self) })
        else {
            return false
        }
        switch control {
        case let toggle as UISwitch:
            changeValue(toggle) { toggle.setOn(!toggle.isOn, animated: false) }
        case let segmentedControl as UISegmentedControl:
            let frames = getSegmentFrames(of: segmentedControl, in: segmentedControl.screenFrame)
            guard !segmentedControl.isMomentary, let index = frames.firstIndex(where: { $0.contains(point) }),
                segmentedControl.actionForSegment(at: index) == nil
            else { return false }
            if segmentedControl.isEnabledForSegment(at: index), index != segmentedControl.selectedSegmentIndex {
                changeValue(segmentedControl) { segmentedControl.selectedSegmentIndex = index }
            }
        case let field as UITextField:
            guard hitView === field, !field.isFirstResponder else { return false }
            field.becomeFirstResponder()
        case let button as UIButton:
            guard hitView === button, respondsToControlEvents(button) else { return false }
            button.sendActions(for: .touchDown)
            sendPrimaryAction(.touchUpInside, from: button)
        default: return false
        }
        return true
    }

    /// Whether control events are enough to operate `button`. A bar button, a menu button and a toggle button respond
    /// to the touch itself, and so may a subclass.
    private static func respondsToControlEvents(_ button: UIButton) -> Bool {
        guard type(of: button) == UIButton.self, !button.showsMenuAsPrimaryAction,
            !button.changesSelectionAsPrimaryAction, !hasActionWithEventParameter(button)
        else { return false }
        return !button.allControlEvents.isDisjoint(with: [.touchUpInside, .primaryActionTriggered])
    }

    /// Whether an action method has an event parameter. `sendActions` passes no touch in it, on which the app may trap.
    private static func hasActionWithEventParameter(_ control: UIControl) -> Bool {
        var hasEventParameter = false
        control.enumerateEventHandlers { _, targetAction, _, _ in
            if let (_, action) = targetAction, action.description.filter({ $0 == ":" }).count > 1 {
                hasEventParameter = true
            }
        }
        return hasEventParameter
    }

    /// Returns the point to tap if only a tap can set `value`, and otherwise nil.
    static func findTapPoint(toSet value: ControlValue, on node: TreeNode, touchPoint: Point) -> Point? {
        switch (value, node.handle) {
        // A switch that is not a `UISwitch` has no setter, and can only be toggled.
        case (.checked, let handle): handle is UISwitch ? nil : touchPoint
        // It is not documented that `.valueChanged` runs a segment's own `UIAction`.
        case (.choice(let index), let segmentedControl as UISegmentedControl)
        where segmentedControl.isEnabledForSegment(at: index) && segmentedControl.actionForSegment(at: index) != nil:
            getSegmentFrames(of: segmentedControl, in: node.element.bounds)[index].center
        default: nil
        }
    }

    static func setValue(_ value: ControlValue, on node: TreeNode) throws {
        switch (value, node.handle) {
        case (.checked(let isOn), let toggle as UISwitch): changeValue(toggle) { toggle.setOn(isOn, animated: false) }
        case (.number(let number), let slider as UISlider):
            changeValue(slider) { slider.setValue(Float(number), animated: false) }
        case (.choice(let index), let segmentedControl as UISegmentedControl):
            guard segmentedControl.isEnabledForSegment(at: index) else {
                throw Refusal(.disabled, node.element, "has the requested option disabled")
            }
            changeValue(segmentedControl) { segmentedControl.selectedSegmentIndex = index }
        case (.choice(let index), let picker as UIPickerView):
            let position = getPickerRows(in: picker)[index]
            picker.selectRow(position.row, inComponent: position.component, animated: false)
            picker.delegate?.pickerView?(picker, didSelectRow: position.row, inComponent: position.component)
        default: throw Refusal(.unsupported, node.element, "does not support this kind of value")
        }
    }

    /// For a picker, returns the rows of all its components.
    static func getChoices(of view: AnyObject) -> [String] {
        if let picker = view as? UIPickerView {
            return getPickerRows(in: picker).map { getTitle(in: picker, component: $0.component, row: $0.row) }
        }
        guard let segmentedControl = view as? UISegmentedControl else { return [] }
        return (0..<segmentedControl.numberOfSegments).map { segmentedControl.titleForSegment(at: $0) ?? "" }
    }

    static func getSelectedChoice(of view: UIView) -> String? {
        if let picker = view as? UIPickerView {
            let rows = (0..<picker.numberOfComponents).map { ($0, picker.selectedRow(inComponent: $0)) }
            return rows.filter { 0..<picker.numberOfRows(inComponent: $0) ~= $1 }.map {
                getTitle(in: picker, component: $0, row: $1)
            }
            .joined(separator: " ").nonEmpty
        }
        guard let segmentedControl = view as? UISegmentedControl, segmentedControl.selectedSegmentIndex >= 0 else {
            return nil
        }
        return segmentedControl.titleForSegment(at: segmentedControl.selectedSegmentIndex)
    }

    /// Segments with a width of 0 share the remaining width equally.
    static func getSegmentFrames(of control: UISegmentedControl, in bounds: Rect) -> [Rect] {
        let widths = (0..<control.numberOfSegments).map { Double(control.widthForSegment(at: $0)) }
        let automaticWidth = (bounds.width - widths.reduce(0, +)) / Double(max(1, widths.filter { $0 == 0 }.count))
        let isRightToLeft = control.effectiveUserInterfaceLayoutDirection == .rightToLeft
        var leadingOffset = 0.0
        return widths.map { $0 == 0 ? automaticWidth : $0 }.map { width in
            defer { leadingOffset += width }
            let x = bounds.x + (isRightToLeft ? bounds.width - leadingOffset - width : leadingOffset)
            return Rect(x: x, y: bounds.y, width: width, height: bounds.height)
        }
    }

    /// Sends `event`, which is the control's primary action. It is not documented whether that also runs the handlers
    /// for `.primaryActionTriggered`, so this observes them and ensures that they run exactly once.
    static func sendPrimaryAction(_ event: UIControl.Event, from control: UIControl) {
        var wasTriggered = false
        let observer = UIAction { _ in wasTriggered = true }
        control.addAction(observer, for: .primaryActionTriggered)
        control.sendActions(for: event)
        control.removeAction(observer, for: .primaryActionTriggered)
        if !wasTriggered { control.sendActions(for: .primaryActionTriggered) }
    }

    private static func changeValue(_ control: UIControl, _ update: () -> Void) {
        control.sendActions(for: .touchDown)
        update()
        sendPrimaryAction(.valueChanged, from: control)
        control.sendActions(for: .touchUpInside)
    }

    private static func getPickerRows(in picker: UIPickerView) -> [(component: Int, row: Int)] {
        (0..<picker.numberOfComponents).flatMap { component in
            // A looping picker has a very large number of rows, which repeat.
            (0..<min(picker.numberOfRows(inComponent: component), maxPickerRowCount)).map { (component, $0) }
        }
    }

    private static func getTitle(in picker: UIPickerView, component: Int, row: Int) -> String {
        picker.delegate?.pickerView?(picker, titleForRow: row, forComponent: component) ?? ""
    }
}
#endif
