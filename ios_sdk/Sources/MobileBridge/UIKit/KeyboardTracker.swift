#if MOBILE_BRIDGE && canImport(UIKit)
import UIKit

/// Tracks the keyboard's frame. Another process draws the keyboard, so its notifications are the only source.
@MainActor
final class KeyboardTracker {
    private var frame = Rect()
    /// Set while the keyboard animates. It expires in case the notification for the end of the animation never comes.
    private var animationDeadline: Deadline?

    init() {
        NotificationCenter.default.observe(UIResponder.keyboardWillChangeFrameNotification) {
            [weak self] notification in
            guard let endFrame = notification.userInfo?[UIResponder.keyboardFrameEndUserInfoKey] as? CGRect else {
                return
            }
            self?.frame = Rect(endFrame)
            self?.animationDeadline = Deadline(seconds: 1)
        }
        NotificationCenter.default.observe(UIResponder.keyboardDidChangeFrameNotification) { [weak self] _ in
            self?.animationDeadline = nil
        }
    }

    /// Returns nil while the keyboard is hidden.
    func makeNode(screenBounds: Rect) -> TreeNode? {
        let visibleBounds = frame.clipped(to: screenBounds)
        guard !visibleBounds.isEmpty else { return nil }
        let node = TreeNode(Element(role: .keyboard, bounds: frame), handle: self, view: self)
        node.visibleBounds = visibleBounds
        node.animationState = animationDeadline?.isExpired == false ? .moving : .idle
        return node
    }

    /// The app's own views in the keyboard, such as a toolbar above the keys.
    static var inputViews: [UIView] {
        let responder = WindowStack.firstResponder
        return [responder?.inputAccessoryView, responder?.inputView].compactMap { $0 }.filter { $0.window != nil }
    }

    func contains(_ point: Point) -> Bool { frame.contains(point) }

    /// Whether the keyboard covers `node` at `point`. It covers neither itself nor the app's `inputViews`.
    func covers(_ point: Point, on node: TreeNode?) -> Bool {
        guard contains(point) else { return false }
        if let node { return !node.selfAndAncestors.contains { $0.handle === self } }
        return !Self.inputViews.contains { $0.screenFrame.contains(point) }
    }
}

extension UIView {
    var firstResponder: UIView? {
        if isFirstResponder { return self }
        for subview in subviews {
            if let responder = subview.firstResponder { return responder }
        }
        return nil
    }
}
#endif
