#if MOBILE_BRIDGE
import Foundation

/// A rectangle on the screen, in points.
struct Rect: Equatable, Sendable {
    var x = 0.0
    var y = 0.0
    var width = 0.0
    var height = 0.0

    var isEmpty: Bool { !(width > 0 && height > 0) }
    var area: Double { isEmpty ? 0 : width * height }
    var center: Point { Point(x: x + width / 2, y: y + height / 2) }

    func contains(_ point: Point) -> Bool {
        point.x >= x && point.x < x + width && point.y >= y && point.y < y + height
    }

    func nearestPoint(to point: Point) -> Point {
        Point(x: max(x, min(point.x, x + width - 1)), y: max(y, min(point.y, y + height - 1)))
    }

    /// Runs for every view, so it avoids the generic `min` and `max`, which are slow without optimization.
    func clipped(to other: Rect) -> Rect {
        let left = Double.maximum(x, other.x)
        let top = Double.maximum(y, other.y)
        let right = Double.minimum(x + width, other.x + other.width)
        let bottom = Double.minimum(y + height, other.y + other.height)
        return Rect(x: left, y: top, width: right - left, height: bottom - top)
    }
}

extension Double {
    /// The nearest integer, or 0 if out of range. A view's geometry may be infinite or NaN, on which `Int.init` traps.
    var roundedInt: Int { self > -1e9 && self < 1e9 ? Int(rounded()) : 0 }
}
#endif
