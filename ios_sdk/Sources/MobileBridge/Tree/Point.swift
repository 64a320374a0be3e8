#if MOBILE_BRIDGE
import Foundation

/// A position on the screen, in points from the top left corner.
struct Point: Equatable, Sendable {
    var x = 0.0
    var y = 0.0

    func moved(_ direction: Direction, by distance: Double) -> Point {
        direction.isVertical
            ? Point(x: x, y: y + direction.sign * distance) : Point(x: x + direction.sign * distance, y: y)
    }
}
#endif
