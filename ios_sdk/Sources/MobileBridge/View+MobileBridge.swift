#if canImport(SwiftUI) && canImport(UIKit)
import SwiftUI
import UIKit

extension View {
    /// Lists this view as an element, for when SwiftUI exposes no accessibility elements. It does nothing in a release
    /// build.
    ///
    ///     Button("Save", action: save).mobileBridge(key: "save_button", text: "Save", onTap: save)
    ///     TextField("Name", text: $name).mobileBridge(key: "name_field", label: "Name", value: $name)
    ///
    /// - Parameters:
    ///   - key: The identifier by which a host finds the element.
    ///   - text: The text that the view shows.
    ///   - label: The accessibility label, or the hint of a field.
    ///   - value: Makes the element a field. The bridge reads its content from this binding, and `enter_text` writes to
    ///     it.
    ///   - isSecure: Whether `value` is a password, which is never sent to a host and is redacted in logs.
    ///   - onTap: Makes the element a button. `tap` calls it instead of sending a touch.
    /// - Returns: A view that looks and behaves like this one.
    @MainActor
    public func mobileBridge(
        key: String, text: String? = nil, label: String? = nil, value: Binding<String>? = nil, isSecure: Bool = false,
        onTap: (@MainActor () -> Void)? = nil
    ) -> some View {
        #if MOBILE_BRIDGE
        background(
            RegistrationAnchor(key: key, text: text, label: label, value: value, isSecure: isSecure, onTap: onTap))
        #else
        self
        #endif
    }
}

#if MOBILE_BRIDGE
/// An empty `UIView` behind the SwiftUI view. A registration needs a view with the same frame and lifetime.
private struct RegistrationAnchor: UIViewRepresentable {
    let key: String
    let text: String?
    let label: String?
    let value: Binding<String>?
    let isSecure: Bool
    let onTap: (@MainActor () -> Void)?

    final class Coordinator {
        var key: String?
        var registration: MobileBridge.Registration?
    }

    func makeCoordinator() -> Coordinator { Coordinator() }

    func makeUIView(context: Context) -> UIView {
        let view = UIView()
        view.isUserInteractionEnabled = false
        return view
    }

    func updateUIView(_ view: UIView, context: Context) {
        var readValue: (@MainActor () -> String)?
        var writeValue: (@MainActor (String) -> Void)?
        if let value {
            readValue = { value.wrappedValue }
            writeValue = { value.wrappedValue = $0 }
        }
        if context.coordinator.key != key { context.coordinator.registration?.remove() }
        context.coordinator.key = key
        context.coordinator.registration = MobileBridge.register(
            key: key, text: text, label: label, in: view, isEnabled: context.environment.isEnabled, isSecure: isSecure,
            value: readValue, onText: writeValue, onTap: onTap)
    }

    static func dismantleUIView(_ view: UIView, coordinator: Coordinator) {
        coordinator.registration?.remove()
    }
}
#endif
#endif
