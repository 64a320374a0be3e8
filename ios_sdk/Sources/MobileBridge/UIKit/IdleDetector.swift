#if MOBILE_BRIDGE && canImport(UIKit)
import UIKit

/// Detects running transitions and animations.
@MainActor
enum IdleDetector {
    /// A longer animation is treated as endless.
    private static let maxAnimationSeconds = 60.0

    static func isInTransition(_ window: UIWindow) -> Bool {
        func isInTransition(_ controller: UIViewController) -> Bool {
            controller.transitionCoordinator != nil || controller.children.contains { isInTransition($0) }
        }
        return Navigator.getPresentationChain(in: window).contains { isInTransition($0) }
    }

    /// Records the layer's running animations in `context`, with the offset of its presented position. The view's
    /// `frame` is the position at which the animations will end.
    static func recordAnimations(_ keys: [String], of layer: CALayer, in context: inout TreeReader.Context) {
        for key in keys {
            guard let animation = layer.animation(forKey: key) else { continue }
            let animationState = getAnimationState(
                of: animation, at: layer.convertTime(CACurrentMediaTime(), from: nil))
            if animationState == .moving || context.animationState == .idle { context.animationState = animationState }
        }
        guard context.animationState == .moving, let presentationLayer = layer.presentation() else { return }
        context.offset.x += Double(presentationLayer.frame.midX - layer.frame.midX)
        context.offset.y += Double(presentationLayer.frame.midY - layer.frame.midY)
    }

    private static func getAnimationState(of animation: CAAnimation, at now: TimeInterval) -> TreeNode.AnimationState {
        // Parallax and glass effects are animations that are paused or never end.
        guard animation.speed > 0, animation.duration < maxAnimationSeconds else { return .idle }
        let animations = (animation as? CAAnimationGroup)?.animations ?? [animation]
        let keyPaths = animations.compactMap { ($0 as? CAPropertyAnimation)?.keyPath }
        let isTranslation = keyPaths.contains { $0.hasPrefix("position") || $0.hasPrefix("transform.translation") }

        let cycleSeconds = animation.duration * (animation.autoreverses ? 2 : 1)
        let totalSeconds =
            max(animation.repeatDuration, cycleSeconds * Double(max(1, animation.repeatCount)))
            / Double(animation.speed)
        // A spinner, a pulse or a caret repeats indefinitely without moving.
        if totalSeconds > maxAnimationSeconds { return isTranslation ? .moving : .idle }
        // An animation may stay attached after it has ended. Its `beginTime` is 0 until it is committed.
        if animation.beginTime > 0, animation.beginTime + totalSeconds < now { return .idle }
        return isTranslation || keyPaths.contains { $0.hasPrefix("bounds") || $0.hasPrefix("transform") }
            ? .moving : .animatingInPlace
    }

    /// Returns whether `condition` became true within about 1 s of free UI thread time. It counts polls instead of
    /// elapsed time, because a handler in the app may block the thread for longer than that.
    @discardableResult
    static func waitUntil(_ condition: () -> Bool) async throws -> Bool {
        for _ in 0..<500 where !condition() { try await UiThread.sleep(seconds: 0.002) }
        return condition()
    }
}
#endif
