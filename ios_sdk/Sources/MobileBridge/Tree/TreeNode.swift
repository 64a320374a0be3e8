#if MOBILE_BRIDGE
import Foundation

/// An element with its references to the live UI. It is valid until the current UI thread task ends.
@MainActor
final class TreeNode {
    enum AnimationState {
        case idle
        /// Animating without changing its bounds, as in a fade.
        case animatingInPlace
        case moving
    }

    /// The position of a row in its list.
    struct RowPosition {
        let indexPath: IndexPath
        let rowCount: Int
    }

    var element: Element
    let handle: NodeHandle
    /// The view that draws the element.
    let view: AnyObject
    var parent: TreeNode?
    /// Distinguishes the elements that share one handle, such as the segments of a control.
    var partIndex = 0
    var rowPosition: RowPosition?
    /// The element's bounds after clipping.
    var visibleBounds = Rect()
    /// The preferred touch point. The bounds of a toggle include its label, which does not respond to touches.
    var activationPoint: Point?
    var animationState = AnimationState.idle
    /// Whether it blocks touches on every node that precedes it.
    var isModal = false
    var scrollsVertically = false
    var scrollsHorizontally = false

    init(_ element: Element, handle: NodeHandle, view: AnyObject) {
        self.element = element
        self.handle = handle
        self.view = view
    }

    var selfAndAncestors: [TreeNode] { Array(sequence(first: self) { $0.parent }) }

    var inputHandlers: (any InputHandlerProvider)? { handle as? any InputHandlerProvider }

    func isDescendant(of other: TreeNode) -> Bool { parent?.selfAndAncestors.contains { $0 === other } ?? false }

    func scrolls(along direction: Direction) -> Bool { direction.isVertical ? scrollsVertically : scrollsHorizontally }
}
#endif
