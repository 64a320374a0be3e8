#if MOBILE_BRIDGE && canImport(UIKit)
import UIKit

/// The app's windows, and hit testing across them.
@MainActor
enum WindowStack {
    /// Ordered from back to front. It excludes the system's text windows, which have nothing to read or render.
    static var visibleWindows: [UIWindow] {
        let scenes = UIApplication.shared.connectedScenes.compactMap { $0 as? UIWindowScene }
        let foregroundScenes = scenes.filter { [.foregroundActive, .foregroundInactive].contains($0.activationState) }
        let windows = (foregroundScenes.isEmpty ? scenes : foregroundScenes)
            .sorted { $0.session.persistentIdentifier < $1.session.persistentIdentifier }.flatMap { $0.windows }
        return windows.filter { !$0.isHidden && ViewKind.classify($0) != .systemOverlay }
            .sorted { $0.windowLevel.rawValue < $1.windowLevel.rawValue }
    }

    static var screenBounds: Rect { visibleWindows.first.map { Rect($0.screen.bounds) } ?? Rect() }

    static var firstResponder: UIView? { visibleWindows.compactMap { $0.firstResponder }.first }

    static func hitTest(_ point: Point, among windows: [UIWindow]) -> UIView? {
        for window in windows.reversed() {
            if let view = window.hitTest(window.convertFromScreen(point), with: nil) { return view }
        }
        return nil
    }

    /// Returns the view that would receive a touch at `point` instead of the node's view, if there is one.
    static func findObstructingView(of node: TreeNode, at point: Point) -> UIView? {
        guard let view = node.view as? UIView, let window = view.window else { return nil }
        let windows = visibleWindows
        // An input accessory view is in a system window, which is above the app's windows.
        guard let hitView = hitTest(point, among: windows.contains(window) ? windows : [window]),
            !hitView.isDescendant(of: view)
        else { return nil }
        // The view of a registered element may only mark the position of the content that it describes.
        if node.handle is RegisteredElement, !view.isUserInteractionEnabled, hitView.window === window,
            hitView.screenFrame.clipped(to: node.element.bounds).area >= hitView.screenFrame.area * 0.99
        {
            return nil
        }
        // A touch passes through a label or a disabled control to the view behind it. That view is not an obstruction.
        let passesThrough = !view.isUserInteractionEnabled || !node.element.enabled || node.element.actions.isEmpty
        guard view.isDescendant(of: hitView) else {
            return passesThrough && isBehind(hitView, view, among: windows) ? nil : hitView
        }
        // An ancestor receives the touch on a control that extends beyond its parent. Only a `UIControl` or a hosting
        // view forwards it.
        return view is UIControl && !passesThrough && !(hitView is UIControl)
            && ViewKind.classify(hitView) != .hostingView ? hitView : nil
    }

    /// Finds an obstruction among the elements that one view draws, as in SwiftUI, which `hitTest` cannot distinguish.
    /// Only a control over a control counts, because accessibility also finds text that lets touches through.
    static func findObstructingAccessibilityElement(of node: TreeNode, at point: Point) -> NSObject? {
        guard let target = node.handle as? NSObject, !(target is UIView), target.isAccessibilityElement,
            !node.element.actions.isEmpty, let window = (node.view as? UIView)?.window,
            let topElement = PrivateApi.shared.findAccessibilityElement(
                at: window.convertFromScreen(point), in: window),
            topElement !== target, !(topElement is UIView), Rect(topElement.accessibilityFrame).contains(point)
        else { return nil }
        let element = Element(accessibilityElement: topElement)
        // A container may create a new object for the same element on each access.
        let isTarget =
            topElement.accessibilityFrame == target.accessibilityFrame
            && element == Element(accessibilityElement: target)
        return isTarget || element.actions.isEmpty ? nil : topElement
    }

    private static func isBehind(_ view: UIView, _ other: UIView, among windows: [UIWindow]) -> Bool {
        var siblings: [UIView] = windows
        for (ancestor, otherAncestor) in zip(view.selfAndAncestors.reversed(), other.selfAndAncestors.reversed()) {
            if ancestor !== otherAncestor {
                return siblings.first { $0 === ancestor || $0 === otherAncestor } === ancestor
            }
            siblings = ancestor.subviews
        }
        return true
    }
}

extension UIView {
    var selfAndAncestors: [UIView] { Array(sequence(first: self) { $0.superview }) }

    var screenFrame: Rect { Rect(convert(bounds, to: nil), from: window?.screenOrigin ?? Point()) }
}

extension UIWindow {
    var screenOrigin: Point {
        let origin = convert(CGPoint.zero, to: screen.coordinateSpace)
        return Point(x: Double(origin.x), y: Double(origin.y))
    }

    func convertFromScreen(_ point: Point) -> CGPoint {
        let origin = screenOrigin
        return CGPoint(x: point.x - origin.x, y: point.y - origin.y)
    }
}

extension Rect {
    init(_ rect: CGRect, from origin: Point = Point()) {
        self.init(
            x: Double(rect.origin.x) + origin.x, y: Double(rect.origin.y) + origin.y,
            width: Double(rect.size.width), height: Double(rect.size.height))
    }

    var cgRect: CGRect { CGRect(x: x, y: y, width: width, height: height) }
}
#endif
