#if MOBILE_BRIDGE && canImport(UIKit)
import UIKit

/// Maps an alert's private views to elements, in traversal order. A button is identified by the label that shows its
/// action's title, because the enclosing view has the button trait only while accessibility is enabled.
@MainActor
final class AlertElements {
    private var title: String?
    private var message: String?
    private var actions: [UIAlertAction]

    init(_ alert: UIAlertController) {
        (title, message, actions) = (alert.title, alert.message, alert.actions)
    }

    /// Returns the element to list, or nil if `element` is a duplicate or only lays out other views.
    func mapElement(_ element: Element, _ kind: ViewKind) -> Element? {
        switch kind {
        case .label: element.text.map { mapLabel(element, text: $0) } ?? element
        case .systemWrapper: nil
        case .scrollView: element.canScroll.isEmpty ? nil : element
        default: element
        }
    }

    /// The title and the message come first, and may have the same text as a button.
    private func mapLabel(_ label: Element, text: String) -> Element? {
        if text == title {
            title = nil
            return nil
        }
        if text == message {
            message = nil
            return label
        }
        guard let index = actions.firstIndex(where: { $0.title == text }) else { return label }
        let action = actions.remove(at: index)
        let key = action.accessibilityIdentifier?.nonEmpty
        return Element(role: .button, key: key, text: text, actions: [.tap], enabled: action.isEnabled)
    }
}
#endif
