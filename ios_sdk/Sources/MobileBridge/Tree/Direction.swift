#if MOBILE_BRIDGE
import Foundation

enum Direction: String, CaseIterable, Sendable {
    case up, down, left, right

    var isVertical: Bool { self == .up || self == .down }
    /// 1 if the coordinate increases in this direction, otherwise -1.
    var sign: Double { self == .down || self == .right ? 1 : -1 }
}
#endif
