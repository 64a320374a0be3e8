#if MOBILE_BRIDGE && canImport(UIKit)
import UIKit

/// Visits the elements that are not views: accessibility elements and registered elements.
extension TreeReader {
    private static let maxAccessibilityDepth = 32
    private static let opaqueSwiftUI = OpaqueInfo(
        toolkit: "SwiftUI", remedy: "it exposes no accessibility elements; mark its views with .mobileBridge(key:)")

    /// SwiftUI draws most content itself, and uses real views only for some of it, such as fields and lists. A hosting
    /// view that exposes no element is listed as opaque.
    func visitHostingView(in view: UIView, at bounds: Rect, _ context: Context) throws {
        let startIndex = nodes.count
        try visitContainer(view, context)
        guard nodes[startIndex...].allSatisfy({ $0.handle is RegisteredElement }),
            Self.getAccessibilityChildren(of: view).isEmpty
        else { return }
        var context = context
        let element = Element(role: .opaque, opaque: Self.opaqueSwiftUI)
        try addNode(element, handle: view, in: view, at: bounds, &context)?.partIndex = 1
    }

    /// Visits the view's accessibility elements, and then its subviews. SwiftUI's scroll views have both.
    func visitContainer(_ view: UIView, _ context: Context) throws {
        let startIndex = nodes.count
        try visitAccessibilityElements(in: view, of: view, context)
        let firstViewIndex = nodes.count
        for subview in view.subviews { try visit(subview, context) }
        if firstViewIndex > startIndex { mergeDuplicateControls(in: startIndex..<firstViewIndex) }
    }

    /// A SwiftUI field, switch or slider is both an accessibility element and a real control. Only the control accepts
    /// input, so it is kept, with the key and label of the accessibility element.
    private func mergeDuplicateControls(in range: Range<Int>) {
        let views = nodes[range.upperBound...]
        let duplicates = nodes[range].filter { node in
            guard [.field, .switch, .slider].contains(node.element.role) else { return false }
            let control = views.first {
                $0.element.role == node.element.role && node.element.bounds.contains($0.element.bounds.center)
            }
            control?.element.key = control?.element.key ?? node.element.key
            control?.element.label = control?.element.label ?? node.element.label
            return control != nil
        }
        if !duplicates.isEmpty { nodes.removeAll { node in duplicates.contains { $0 === node } } }
    }

    /// Skips accessibility elements that are views, because the traversal of subviews visits them.
    private func visitAccessibilityElements(
        in container: NSObject, of view: UIView, _ parentContext: Context, depth: Int = 0
    ) throws {
        let children = Self.getAccessibilityChildren(of: container)
        // A container may create children endlessly, or list its own ancestor or a child of another container.
        guard !children.isEmpty, depth < Self.maxAccessibilityDepth, !container.accessibilityElementsHidden else {
            return
        }
        for case let child as NSObject in children where !(child is UIView) {
            guard visitedAccessibilityElements.updateValue(child, forKey: ObjectIdentifier(child)) == nil else {
                continue
            }
            var context = parentContext
            let element = Element(accessibilityElement: child)
            if child.isAccessibilityElement || element.key != nil {
                let node = try addNode(element, handle: child, in: view, at: Rect(child.accessibilityFrame), &context)
                let point = child.accessibilityActivationPoint
                node?.activationPoint = Point(x: Double(point.x), y: Double(point.y))
            }
            if !child.isAccessibilityElement {
                try visitAccessibilityElements(in: child, of: view, context, depth: depth + 1)
            }
        }
    }

    private static func getAccessibilityChildren(of container: NSObject) -> [Any] {
        if let elements = container.accessibilityElements { return elements }
        let count = container.accessibilityElementCount()
        guard count != NSNotFound, count > 0 else { return [] }
        return (0..<min(count, Limits.maxElementCount + 1)).compactMap { container.accessibilityElement(at: $0) }
    }

    func visitRegisteredElements(in view: UIView, _ parentContext: Context) throws {
        for registeredElement in elementRegistry.getElements(in: view) {
            var context = parentContext
            // Its handlers replace touches, so its view does not need to accept them.
            if registeredElement.onTap != nil || registeredElement.onText != nil { context.acceptsTouches = true }
            let bounds = Rect(
                view.convert(registeredElement.descriptor.bounds?() ?? view.bounds, to: nil), from: context.offset)
            _ = try addNode(registeredElement.element, handle: registeredElement, in: view, at: bounds, &context)
        }
    }
}
#endif
