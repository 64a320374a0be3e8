#if MOBILE_BRIDGE
import Foundation

/// What would receive a touch instead of its target.
struct Obstruction {
    /// The obstructing object, followed by its ancestors.
    let handles: [NodeHandle]
    var isKeyboard = false
}

/// Reports where touches land.
@MainActor
protocol HitTester: AnyObject {
    var screenBounds: Rect { get }

    /// Returns nil if a touch at `point` would reach `node` or one of its descendants.
    func findObstruction(of node: TreeNode, at point: Point) -> Obstruction?
}
#endif
