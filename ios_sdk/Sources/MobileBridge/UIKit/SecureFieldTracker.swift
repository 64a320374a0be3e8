#if MOBILE_BRIDGE && canImport(UIKit)
import UIKit

/// Registers the content of secure fields with the redactor, whether the bridge, a keyboard or the app changed it.
@MainActor
final class SecureFieldTracker {
    private let redactor: SecretRedactor
    private let elementRegistry: ElementRegistry

    init(redactor: SecretRedactor, elementRegistry: ElementRegistry) {
        self.redactor = redactor
        self.elementRegistry = elementRegistry
        // A user may type a password and leave the screen before any host reads the tree.
        for name in [UITextField.textDidChangeNotification, UITextView.textDidChangeNotification] {
            NotificationCenter.default.observe(name) { [weak self] notification in
                if let view = notification.object as? UIView { self?.trackContent(of: view) }
            }
        }
    }

    /// Includes hidden fields, which are not in the tree.
    func trackAllFields() {
        for window in WindowStack.visibleWindows { trackFields(in: window) }
    }

    /// Does nothing unless `handle` is a secure field.
    func trackContent(of handle: NodeHandle) {
        if let content = readSecureContent(of: handle) {
            redactor.setFieldContent(content, fieldId: ObjectIdentifier(handle))
        }
    }

    /// Registers the content that a secure field will have after `range`, in UTF-16 code units, is replaced with
    /// `text`.
    func trackPendingEdit(in view: UIView, replacing range: NSRange, with text: String) {
        guard let content = readSecureContent(of: view) else { return }
        let codeUnits =
            Array(content.utf16.prefix(max(0, range.lowerBound))) + Array(text.utf16)
            + Array(content.utf16.dropFirst(max(0, range.upperBound)))
        redactor.setFieldContent(content, fieldId: ObjectIdentifier(view))
        redactor.setFieldContent(String(decoding: codeUnits, as: UTF16.self), fieldId: ObjectIdentifier(view))
    }

    private func trackFields(in view: UIView) {
        switch ViewKind.classify(view) {
        case .field, .textView: trackContent(of: view)
        default: break
        }
        if !elementRegistry.isEmpty {
            for element in elementRegistry.getElements(in: view) { trackContent(of: element) }
        }
        for subview in view.subviews { trackFields(in: subview) }
    }

    /// Returns nil for a SwiftUI accessibility element, whose value is only bullets. Its `UITextField` has the content.
    private func readSecureContent(of handle: NodeHandle) -> String? {
        switch handle {
        case let field as UITextField where field.isSecureTextEntry: field.text ?? ""
        case let textView as UITextView where textView.isSecureTextEntry: textView.text ?? ""
        case let element as RegisteredElement where element.descriptor.isSecure: element.descriptor.value?()
        default: nil
        }
    }
}
#endif
