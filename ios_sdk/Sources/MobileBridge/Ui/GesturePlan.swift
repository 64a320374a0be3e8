#if MOBILE_BRIDGE
import Foundation

/// A gesture of one pointer.
enum GesturePlan: Equatable {
    case tap(Point)
    case doubleTap(Point)
    case longPress(Point, seconds: TimeInterval)
    case swipe(from: Point, to: Point)
    case drag(from: Point, to: Point, seconds: TimeInterval)

    var start: Point {
        switch self {
        case .tap(let point), .doubleTap(let point), .longPress(let point, _), .swipe(let point, _),
            .drag(let point, _, _):
            point
        }
    }
}
#endif
