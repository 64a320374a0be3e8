#if MOBILE_BRIDGE && canImport(UIKit)
import UIKit

/// An element that the app has described with `MobileBridge.register`.
@MainActor
final class RegisteredElement: InputHandlerProvider {
    struct Descriptor {
        var key: String
        var text: String?
        var label: String?
        var isEnabled = true
        var isSecure = false
        /// In the view's coordinates. Nil means the whole view.
        var bounds: (@MainActor () -> CGRect)?
        var value: (@MainActor () -> String)?
        var onTap: (@MainActor () -> Void)?
        var onText: (@MainActor (String) -> Void)?
    }

    /// The view that draws the element.
    private(set) weak var view: UIView?
    var descriptor: Descriptor

    init(_ descriptor: Descriptor, view: UIView) {
        self.descriptor = descriptor
        self.view = view
    }

    var onTap: (@MainActor () -> Void)? { descriptor.onTap }
    var onText: (@MainActor (String) -> Void)? { descriptor.onText }

    var element: Element {
        var element = Element(role: .text, key: descriptor.key, text: descriptor.text, label: descriptor.label)
        element.enabled = descriptor.isEnabled
        element.secure = descriptor.isSecure
        let value = descriptor.value?().nonEmpty
        if descriptor.isSecure { element.filled = value != nil } else { element.value = value }
        if onTap != nil { (element.role, element.actions) = (.button, [.tap]) }
        if onText != nil { (element.role, element.actions) = (.field, [.tap, .enterText]) }
        return element
    }
}
#endif
