#if MOBILE_BRIDGE && canImport(UIKit)
import UIKit

/// Maps views and accessibility elements to the `Element` that a host receives.
@MainActor
extension Element {
    // Shared, because an array literal allocates each time without optimization.
    private static let tapActions: [Action] = [.tap]
    private static let fieldActions: [Action] = [.tap, .enterText]
    private static let switchActions: [Action] = [.tap, .setValue]
    private static let valueActions: [Action] = [.setValue]
    private static let scrollActions: [Action] = [.scroll]

    /// Maps `view` to an element without bounds. Returns nil for a view that only lays out other views.
    init?(_ view: UIView, _ kind: ViewKind) {
        self.init(key: view.accessibilityIdentifier?.nonEmpty, label: view.accessibilityLabel?.nonEmpty)
        // Each kind implies a class, so these casts cannot fail.
        switch kind {
        case .label:
            (role, text) = (.text, unsafeDowncast(view, to: UILabel.self).text?.nonEmpty)
            applyViewTraits(of: view, kind)
            if text == nil, label == nil, key == nil { return nil }
        case .button, .control:
            let control = unsafeDowncast(view, to: UIControl.self)
            if case .button = kind { text = unsafeDowncast(view, to: UIButton.self).currentTitle?.nonEmpty }
            (role, actions, enabled, selected) = (.button, Self.tapActions, control.isEnabled, control.isSelected)
        case .field, .textView: mapTextInput(view)
        case .toggle, .slider, .segmentedControl, .picker: mapValueControl(view)
        case .spinner:
            let spinner = unsafeDowncast(view, to: UIActivityIndicatorView.self)
            (role, busy) = (.progress, spinner.isAnimating)
        case .progress:
            (role, value) = (
                .progress, Self.convertToDouble(unsafeDowncast(view, to: UIProgressView.self).progress).compactText
            )
        case .cell: mapCell(view)
        case .scrollView:
            let scrollView = unsafeDowncast(view, to: UIScrollView.self)
            (role, actions, canScroll) = (
                .list, Self.scrollActions, ScrollController.getScrollableDirections(of: scrollView)
            )
        case .menu: role = .menu
        case .opaque(let toolkit):
            role = .opaque
            opaque = OpaqueInfo(
                toolkit: toolkit, remedy: "use screenshot and tap_at, or MobileBridge.register in the app")
        case .navigationBar:
            // With accessibility enabled, its identifier defaults to its title, and would hide a button with that text.
            if key == nil || key == unsafeDowncast(view, to: UINavigationBar.self).topItem?.title { return nil }
        case .image, .custom, .container, .systemWrapper, .hostingView, .tabBar, .systemOverlay:
            if case .image = kind { role = .image } else if label != nil, view.isAccessibilityElement { role = .text }
            applyViewTraits(of: view, kind)
            if key == nil, actions.isEmpty, label == nil || role == .group { return nil }
        }
    }

    /// Maps an accessibility element that is not a view, such as SwiftUI content.
    init(accessibilityElement object: NSObject) {
        let traits = object.accessibilityTraits
        let identifier = (object as? UIAccessibilityElement)?.accessibilityIdentifier
        self.init(
            role: object.isAccessibilityElement ? .text : .group,
            key: (identifier ?? PrivateApi.shared.getAccessibilityIdentifier(of: object))?.nonEmpty,
            value: object.accessibilityValue?.nonEmpty)
        applyTraits(traits)
        if traits.contains(.image), actions.isEmpty { role = .image }
        if traits.contains(.adjustable) { role = .slider }
        // These trait bits have no public constant before iOS 17, or none at all.
        let isField = traits.rawValue >> 18 & 1 == 1
        let isSecure = traits.rawValue >> 24 & 1 == 1
        let isToggle = traits.rawValue >> 53 & 1 == 1
        if isField || isSecure { (role, actions) = (.field, Self.fieldActions) }
        if isSecure { (secure, filled, value) = (true, value != nil, nil) }
        if isToggle { (role, actions, checked, value) = (.switch, Self.switchActions, value == "1", nil) }
        let name = object.accessibilityLabel?.nonEmpty
        if [.text, .button, .link].contains(role) { text = name } else { label = name }
    }

    private mutating func applyTraits(_ traits: UIAccessibilityTraits) {
        if traits.contains(.button) { (role, actions) = (.button, Self.tapActions) }
        if traits.contains(.link) { (role, actions) = (.link, Self.tapActions) }
        enabled = !traits.contains(.notEnabled)
        selected = traits.contains(.selected)
    }

    /// A view is a button if it has the button trait, or if the app added a tap or long-press recognizer to it.
    private mutating func applyViewTraits(of view: UIView, _ kind: ViewKind) {
        let traits = view.accessibilityTraits
        if traits.rawValue != 0 { applyTraits(traits) }
        // UIKit's own wrappers, such as a cell's content view, have built-in recognizers. A recognizer on a whole
        // screen usually only dismisses the keyboard.
        guard view.hasRecognizer(UITapGestureRecognizer.self) || view.hasRecognizer(UILongPressGestureRecognizer.self),
            actions.isEmpty, kind != .systemWrapper, !(view.next is UIViewController || view is UIWindow)
        else { return }
        (role, actions) = (.button, Self.tapActions)
    }

    private mutating func mapTextInput(_ view: UIView) {
        var content: String?
        if let field = view as? UITextField {
            (content, secure, enabled) = (field.text, field.isSecureTextEntry, field.isEnabled)
            label = label ?? field.placeholder?.nonEmpty
        } else if let textView = view as? UITextView {
            (content, secure) = (textView.text, textView.isSecureTextEntry)
            canScroll = ScrollController.getScrollableDirections(of: textView)
            if !textView.isEditable {
                (role, text) = (.text, secure ? nil : content?.nonEmpty)
                return
            }
        }
        (role, actions, focused) = (.field, Self.fieldActions, view.isFirstResponder)
        if secure { filled = content?.isEmpty == false } else { value = content?.nonEmpty }
    }

    private mutating func mapValueControl(_ view: UIView) {
        enabled = (view as? UIControl)?.isEnabled ?? true
        if let toggle = view as? UISwitch {
            (role, actions, checked) = (.switch, Self.switchActions, toggle.isOn)
        } else if let slider = view as? UISlider {
            (role, actions, value) = (.slider, Self.valueActions, Self.convertToDouble(slider.value).compactText)
            let (minimum, maximum) = (
                Self.convertToDouble(slider.minimumValue), Self.convertToDouble(slider.maximumValue)
            )
            range = minimum <= maximum ? minimum...maximum : nil
        } else {
            (role, actions, value) = (.select, Self.valueActions, ControlInput.getSelectedChoice(of: view))
        }
    }

    private mutating func mapCell(_ cell: UIView) {
        let row = ListRow(cell)
        role = .item
        selected = (cell as? UITableViewCell)?.isSelected ?? (cell as? UICollectionViewCell)?.isSelected ?? false
        if (cell as? UITableViewCell)?.accessoryType == .checkmark { selected = true }
        if row?.isSelectable == true || ListRow.isSystemCell(cell) { actions = Self.tapActions }
    }

    /// Converts through the shortest decimal text, so that 0.1 does not become 0.10000000149.
    private static func convertToDouble(_ value: Float) -> Double { Double(value.description) ?? 0 }
}

extension UIView {
    /// Ignores subclasses, because UIKit adds private ones to its own views, whatever the app does.
    func hasRecognizer(_ recognizerType: UIGestureRecognizer.Type) -> Bool {
        guard let gestureRecognizers else { return false }
        return gestureRecognizers.contains { type(of: $0) == recognizerType && $0.isEnabled }
    }
}
#endif
