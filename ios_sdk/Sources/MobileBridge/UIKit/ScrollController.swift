#if MOBILE_BRIDGE && canImport(UIKit)
import UIKit

/// Scrolls a scroll view by an exact distance, within its content insets.
@MainActor
enum ScrollController {
    /// Returns the part of `frame` that is not under a bar. Content that has scrolled under a bar is not visible.
    static func getViewport(of view: UIScrollView, in frame: Rect) -> Rect {
        let (adjustedInset, contentInset) = (view.adjustedContentInset, view.contentInset)
        let (top, left) = (Double(adjustedInset.top - contentInset.top), Double(adjustedInset.left - contentInset.left))
        let (bottom, right) = (
            Double(adjustedInset.bottom - contentInset.bottom), Double(adjustedInset.right - contentInset.right)
        )
        return Rect(
            x: frame.x + left, y: frame.y + top, width: frame.width - left - right, height: frame.height - top - bottom)
    }

    /// While this is true, the content moves without a layer animation, and a touch would only stop it.
    static func isDecelerating(_ view: UIScrollView) -> Bool {
        if #available(iOS 17.4, *), view.isScrollAnimating { return true }
        return view.isDecelerating
    }

    static func getScrollableDirections(of view: UIScrollView) -> [Direction] {
        view.isScrollEnabled ? Direction.allCases.filter { getRemainingDistance(in: view, $0) >= 1 } : []
    }

    /// Sets the node's scroll axes. A list that is too short to scroll still has an axis, and is at both of its ends.
    static func setScrollAxes(of view: UIScrollView, in node: TreeNode) {
        guard view.isScrollEnabled else { return }
        let directions = node.element.canScroll
        node.scrollsVertically = view.alwaysBounceVertical || directions.contains { $0.isVertical }
        node.scrollsHorizontally = view.alwaysBounceHorizontal || directions.contains { !$0.isVertical }
    }

    static func scroll(_ view: UIScrollView, _ direction: Direction, by distance: Double) -> Double {
        let pageLength = Double(direction.isVertical ? view.bounds.height : view.bounds.width)
        let requestedDistance =
            view.isPagingEnabled && pageLength > 0 ? (distance / pageLength).rounded(.up) * pageLength : distance
        let clampedDistance = min(requestedDistance, getRemainingDistance(in: view, direction))
        guard clampedDistance > 0 else { return 0 }
        let start = view.contentOffset
        let end = Point(x: Double(start.x), y: Double(start.y)).moved(direction, by: clampedDistance)

        // Apps load more rows and change pages in these delegate calls, which `setContentOffset` does not make.
        view.delegate?.scrollViewWillBeginDragging?(view)
        view.setContentOffset(CGPoint(x: end.x, y: end.y), animated: false)
        view.layoutIfNeeded()
        view.delegate?.scrollViewDidEndDragging?(view, willDecelerate: view.isPagingEnabled)
        if view.isPagingEnabled { view.delegate?.scrollViewDidEndDecelerating?(view) }
        return Double(abs(view.contentOffset.x - start.x) + abs(view.contentOffset.y - start.y))
    }

    /// Returns how far the viewport can still move in `direction`.
    private static func getRemainingDistance(in view: UIScrollView, _ direction: Direction) -> Double {
        let (offset, size, inset) = (view.contentOffset, view.contentSize, view.adjustedContentInset)
        let distance =
            switch direction {
            case .up: offset.y + inset.top
            case .left: offset.x + inset.left
            case .down: size.height + inset.bottom - view.bounds.height - offset.y
            case .right: size.width + inset.right - view.bounds.width - offset.x
            }
        return max(0, Double(distance))
    }
}
#endif
