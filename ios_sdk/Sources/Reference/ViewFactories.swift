import UIKit

extension UIView {
    func withIdentifier(_ key: String?, label: String? = nil) -> Self {
        (accessibilityIdentifier, accessibilityLabel) = (key, label)
        return self
    }

    func withSubviews(_ children: (view: UIView, frame: CGRect)...) -> Self {
        for (view, frame) in children {
            view.frame = frame
            addSubview(view)
        }
        return self
    }
}

extension UIControl {
    func addHandler(_ event: UIControl.Event, _ handler: @escaping @MainActor () -> Void) {
        addAction(UIAction { _ in handler() }, for: event)
    }
}

extension UILabel {
    static func make(_ key: String?, _ text: String) -> UILabel {
        let label = UILabel().withIdentifier(key)
        label.text = text
        return label
    }
}

extension UIButton {
    /// A button that records its taps.
    static func make(
        _ key: String?, _ title: String, label: String? = nil, onTap: @escaping @MainActor () -> Void = {}
    )
        -> UIButton
    {
        let button = UIButton(type: .system).withIdentifier(key, label: label)
        button.setTitle(title, for: .normal)
        button.backgroundColor = .systemGray5
        button.addHandler(.touchUpInside) {
            AppState.shared.recordEvent("tap", key ?? title)
            onTap()
        }
        return button
    }
}

extension UITextField {
    /// A field that records its changes and its keyboard action.
    static func make(_ key: String, _ label: String, isSecure: Bool = false) -> UITextField {
        let field = UITextField().withIdentifier(key)
        (field.placeholder, field.isSecureTextEntry, field.borderStyle) = (label, isSecure, .roundedRect)
        field.addHandler(.editingChanged) { [unowned field] in
            AppState.shared.recordEvent("text", key, isSecure ? nil : field.text)
        }
        field.addHandler(.primaryActionTriggered) { AppState.shared.recordEvent("submit", key) }
        return field
    }
}
