#if MOBILE_BRIDGE && canImport(UIKit)
import UIKit
import WebKit

/// The category of a view. It is computed once for each class, because casts are slow.
enum ViewKind: Equatable {
    case label, button, field, textView, toggle, slider, segmentedControl, picker, spinner, progress, image
    case control, cell, scrollView, navigationBar, tabBar, menu
    /// A view that displays SwiftUI content.
    case hostingView
    case opaque(toolkit: String)
    /// A plain `UIView` or `UIStackView`, to which the app may have given an identifier, a label or a recognizer.
    case container
    /// A view that UIKit uses internally for layout.
    case systemWrapper
    /// A system view such as a scroll indicator, which is neither listed nor traversed.
    case systemOverlay
    case custom

    @MainActor private static var kindsByClass: [ObjectIdentifier: ViewKind] = [:]

    @MainActor
    static func classify(_ view: UIView) -> ViewKind {
        let type = ObjectIdentifier(Swift.type(of: view))
        if let kind = kindsByClass[type] { return kind }
        let kind = classifyByType(view) ?? classifyByName(of: Swift.type(of: view))
        kindsByClass[type] = kind
        return kind
    }

    @MainActor
    private static func classifyByType(_ view: UIView) -> ViewKind? {
        switch view {
        case is UILabel: .label
        case is UIButton: .button
        case is UITextField: .field
        case is UITextView: .textView
        case is UISwitch: .toggle
        case is UISlider: .slider
        case is UISegmentedControl: .segmentedControl
        case is UIPickerView: .picker
        case is UIActivityIndicatorView: .spinner
        case is UIProgressView: .progress
        case is UIImageView: .image
        case is UIControl: .control
        case is UITableViewCell, is UICollectionViewCell: .cell
        case is UIScrollView: .scrollView
        case is UINavigationBar: .navigationBar
        case is UITabBar: .tabBar
        case is WKWebView: .opaque(toolkit: "WKWebView")
        default: nil
        }
    }

    /// Classifies classes that are private, generic, or in a framework that the app may not link.
    private static func classifyByName(of type: UIView.Type) -> ViewKind {
        let name = String(describing: type)
        if name == "UIView" || name == "UIStackView" { return .container }
        if name.hasSuffix("ContextMenuListView") { return .menu }
        // The names of the class and its superclasses, without generic arguments.
        let classNames = sequence(first: type as AnyClass, next: _getSuperclass)
            .map { String(String(describing: $0).prefix { $0 != "<" }) }
        if classNames.contains("FlutterView") { return .opaque(toolkit: "Flutter") }
        if let className = classNames.first(where: ["MTKView", "SKView", "SCNView"].contains) {
            return .opaque(toolkit: className)
        }
        if ["TextEffectsWindow", "RemoteKeyboardWindow", "ScrollIndicator"].contains(where: name.hasSuffix) {
            return .systemOverlay
        }
        // Since iOS 26, UIKit builds its bars with SwiftUI, in full-screen hosting views that contain real controls.
        if String(reflecting: type).hasPrefix("UIKit.") { return .systemWrapper }
        if classNames.contains(where: { $0.contains("HostingView") }) { return .hostingView }
        // A map view must not be `custom`, because its `accessibilityElementCount()` crashes.
        return ["UI", "_UI", "MK", "_MK"].contains(where: name.hasPrefix) ? .systemWrapper : .custom
    }
}
#endif
