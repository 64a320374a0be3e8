#if MOBILE_BRIDGE && canImport(UIKit)
import UIKit

/// Traverses every window once, and creates a node for each element that is visible or can be scrolled into view.
///
/// It runs for every view, on the UI thread and without optimization, so each rare case is behind a cheap condition.
@MainActor
final class TreeReader {
    /// The state that a view inherits from its ancestors.
    struct Context {
        var clip: Rect
        /// The window's origin on the screen, plus the distance that animations have yet to move the view.
        var offset: Point
        var parent: TreeNode?
        /// The enclosing button, row or tab that has no text, and inherits the next plain text.
        var unnamedAncestor: TreeNode?
        var animationState = TreeNode.AnimationState.idle
        var acceptsTouches = true
        var isInTabBar = false
        var alert: AlertElements?
    }

    var nodes: [TreeNode] = []
    /// Retains the elements, because a container may create them on demand and an address could be reused.
    var visitedAccessibilityElements: [ObjectIdentifier: NSObject] = [:]
    let elementRegistry: ElementRegistry
    private let keyboardTracker: KeyboardTracker
    private let secureFieldTracker: SecureFieldTracker
    private var presentedControllers: [UIViewController] = []

    init(elementRegistry: ElementRegistry, keyboardTracker: KeyboardTracker, secureFieldTracker: SecureFieldTracker) {
        self.elementRegistry = elementRegistry
        self.keyboardTracker = keyboardTracker
        self.secureFieldTracker = secureFieldTracker
    }

    func readNodes() throws -> [TreeNode] {
        let screenBounds = WindowStack.screenBounds
        for window in WindowStack.visibleWindows {
            window.layoutIfNeeded()
            presentedControllers = Array(Navigator.getPresentationChain(in: window).dropFirst())
            var context = Context(clip: window.screenFrame.clipped(to: screenBounds), offset: window.screenOrigin)
            if IdleDetector.isInTransition(window) { context.animationState = .moving }
            try visit(window, context)
        }
        if let node = keyboardTracker.makeNode(screenBounds: screenBounds) {
            nodes.append(node)
            for view in KeyboardTracker.inputViews {
                try visit(view, Context(clip: screenBounds, offset: view.window?.screenOrigin ?? Point(), parent: node))
            }
        }
        return nodes
    }

    func visit(_ view: UIView, _ parentContext: Context) throws {
        if view.isHidden || view.alpha.native < 0.01 { return }
        let kind = ViewKind.classify(view)
        if case .systemOverlay = kind { return }

        var context = parentContext
        if let keys = view.layer.animationKeys() { IdleDetector.recordAnimations(keys, of: view.layer, in: &context) }
        // UIKit also disables user interaction for the duration of an animation, which is reported as `moving`.
        if !view.isUserInteractionEnabled, context.animationState != .moving { context.acceptsTouches = false }
        var bounds = Rect(view.convert(view.bounds, to: nil), from: context.offset)
        if case .scrollView = kind {
            let scrollView = unsafeDowncast(view, to: UIScrollView.self)
            bounds = ScrollController.getViewport(of: scrollView, in: bounds)
            if ScrollController.isDecelerating(scrollView) { context.animationState = .moving }
        }

        var node: TreeNode?
        if let element = makeModalElement(view, kind, &context) {
            node = try addNode(element, handle: view, in: view, at: bounds, &context)
            node?.isModal = true
        } else if let element = makeElement(view, kind, context) {
            node = try addNode(element, handle: view, in: view, at: bounds, &context)
        }
        if view.clipsToBounds { context.clip = context.clip.clipped(to: bounds) }
        try visitContent(of: view, kind, as: node, at: bounds, context)
        if !elementRegistry.isEmpty { try visitRegisteredElements(in: view, context) }
    }

    /// Appends a node, and makes it the parent in `context`. Returns nil if an ancestor inherited the element's name
    /// instead.
    func addNode(_ element: Element, handle: NodeHandle, in view: UIView, at bounds: Rect, _ context: inout Context)
        throws
        -> TreeNode?
    {
        if let unnamedAncestor = context.unnamedAncestor, unnamedAncestor.inheritName(from: element), element.key == nil
        {
            return nil
        }
        guard nodes.count < Limits.maxElementCount else {
            throw Refusal(.tooLarge, "the screen has more than \(Limits.maxElementCount) elements")
        }
        if element.secure { secureFieldTracker.trackContent(of: handle) }
        let node = TreeNode(element, handle: handle, view: view)
        node.parent = context.parent
        node.animationState = context.animationState
        node.visibleBounds = bounds.clipped(to: context.clip)
        node.element.bounds = bounds
        node.element.visible = !node.visibleBounds.isEmpty
        if let label = element.label, label == element.text ?? "" { node.element.label = nil }
        if !context.acceptsTouches, context.alert == nil, !element.actions.isEmpty {
            node.element.enabled = false
        }
        switch element.role {
        case .button, .item, .tab, .link:
            if context.isInTabBar { node.element.role = .tab }
            context.unnamedAncestor = element.text == nil ? node : nil
        case .list, .dialog, .menu: context.unnamedAncestor = nil
        default: break
        }
        context.parent = node
        nodes.append(node)
        return node
    }

    private func visitContent(
        of view: UIView, _ kind: ViewKind, as node: TreeNode?, at bounds: Rect, _ parentContext: Context
    )
        throws
    {
        var context = parentContext
        switch kind {
        case .label, .toggle, .slider, .picker, .spinner, .progress, .opaque: return
        case .button where unsafeDowncast(view, to: UIButton.self).currentTitle?.isEmpty == false: return
        case .field:
            let field = unsafeDowncast(view, to: UITextField.self)
            for sideView in [field.leftView, field.rightView] {
                if let sideView, sideView.window != nil { try visit(sideView, context) }
            }
            return
        case .segmentedControl:
            return try visitSegments(of: unsafeDowncast(view, to: UISegmentedControl.self), at: bounds, context)
        case .textView, .scrollView:
            if let node { ScrollController.setScrollAxes(of: unsafeDowncast(view, to: UIScrollView.self), in: node) }
            if kind == .textView { return }
            if view is UITableView || view is UICollectionView { return try visitRows(of: view, context) }
            return try visitContainer(view, context)
        case .hostingView: return try visitHostingView(in: view, at: bounds, context)
        case .cell: node?.rowPosition = ListRow(view)?.rowPosition
        case .tabBar: context.isInTabBar = true
        case .custom: return try visitContainer(view, context)
        default: break
        }
        for subview in view.subviews { try visit(subview, context) }
    }

    /// Sorts the cells by position, because a list keeps its subviews in the order of their reuse.
    private func visitRows(of list: UIView, _ context: Context) throws {
        let subviewOrigins = list.subviews.map { (view: $0, origin: $0.frame.origin) }
        for item in subviewOrigins.sorted(by: { ($0.origin.y, $0.origin.x) < ($1.origin.y, $1.origin.x) }) {
            try visit(item.view, context)
        }
    }

    private func visitSegments(of control: UISegmentedControl, at bounds: Rect, _ context: Context) throws {
        let frames = ControlInput.getSegmentFrames(of: control, in: bounds)
        for (index, title) in ControlInput.getChoices(of: control).enumerated() {
            var element = Element(role: .tab, text: title.nonEmpty, actions: [.tap])
            element.enabled = control.isEnabled && control.isEnabledForSegment(at: index)
            element.selected = index == control.selectedSegmentIndex
            var context = context
            try addNode(element, handle: control, in: control, at: frames[index], &context)?.partIndex = index + 1
        }
    }

    private func makeElement(_ view: UIView, _ kind: ViewKind, _ context: Context) -> Element? {
        guard var element = Element(view, kind) else { return nil }
        if let alert = context.alert { return alert.mapElement(element, kind) }
        // A bar item is a control around a button that accepts no touches and only draws the item's content.
        if case .button = kind, !view.isUserInteractionEnabled, context.parent?.handle is UIControl {
            element = Element(role: element.text == nil ? .image : .text, text: element.text, label: element.label)
            if element.text == nil, element.label == nil || context.parent?.element.label != nil { return nil }
        }
        return element
    }

    /// Returns an element if `view` blocks touches on everything beneath it, and otherwise nil.
    private func makeModalElement(_ view: UIView, _ kind: ViewKind, _ context: inout Context) -> Element? {
        var key: String? { view.accessibilityIdentifier?.nonEmpty }
        if !presentedControllers.isEmpty,
            let controller = presentedControllers.first(where: { $0.viewIfLoaded === view })
        {
            if let alert = controller as? UIAlertController {
                context.alert = AlertElements(alert)
                return Element(role: .dialog, key: key, text: alert.title?.nonEmpty)
            }
            if Navigator.blocksTouches(controller) { return Element(role: .group, key: key) }
        }
        switch kind {
        case .menu: return Element(role: .menu, key: key)
        case .custom, .container:
            guard view.accessibilityViewIsModal else { return nil }
            return Element(role: .dialog, key: key, text: view.accessibilityLabel?.nonEmpty)
        default: return nil
        }
    }
}

extension TreeNode {
    /// Copies the name of a plain text or labeled image descendant, if this node has none. Returns whether it did.
    fileprivate func inheritName(from descendant: Element) -> Bool {
        guard element.text == nil else { return false }
        if descendant.role == .text, let text = descendant.text {
            element.text = text
            if element.label == text { element.label = nil }
            return true
        }
        guard descendant.role == .image, element.label == nil, let label = descendant.label else { return false }
        element.label = label
        return true
    }
}
#endif
