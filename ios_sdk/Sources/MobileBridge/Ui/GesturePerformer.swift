#if MOBILE_BRIDGE
import Foundation

/// Converts a gesture into timed pointer events.
@MainActor
struct GesturePerformer {
    struct TouchNotDeliveredError: Error, CustomStringConvertible {
        let description = "the first tap was delivered, but the second was not"
    }

    /// The duration of a tap in Lyft's Hammer. A recognizer that begins on a timer misses a shorter touch.
    private static let tapSeconds = 0.05
    private static let swipeSeconds = 0.15
    /// The pointer is stationary for this long at the end of a drag, so that the content is not flung.
    private static let dragEndSeconds = 0.1
    private static let minMoveCount = 4

    let pointer: any Pointer

    func perform(_ gesture: GesturePlan) async throws {
        try await pointer.press(at: gesture.start)
        switch gesture {
        case .tap: try await UiThread.sleep(seconds: Self.tapSeconds)
        case .doubleTap(let point):
            try await UiThread.sleep(seconds: Self.tapSeconds)
            try await pointer.lift()
            try await UiThread.sleep(seconds: Self.tapSeconds)
            // The app has received the first tap, so a failure must not be reported as a refusal.
            guard (try? await pointer.press(at: point)) != nil else { throw TouchNotDeliveredError() }
            try await UiThread.sleep(seconds: Self.tapSeconds)
        case .longPress(_, let seconds): try await UiThread.sleep(seconds: seconds)
        case .swipe(let start, let end): try await movePointer(from: start, to: end, seconds: Self.swipeSeconds)
        case .drag(let start, let end, let seconds):
            try await movePointer(from: start, to: end, seconds: seconds)
            try await UiThread.sleep(seconds: Self.dragEndSeconds)
        }
        try await pointer.lift()
    }

    private func movePointer(from start: Point, to end: Point, seconds: TimeInterval) async throws {
        let moveCount = max(Self.minMoveCount, Int(seconds / UiThread.frameSeconds))
        for step in 1...moveCount {
            try await UiThread.sleep(seconds: seconds / Double(moveCount))
            let fraction = Double(step) / Double(moveCount)
            pointer.move(
                to: Point(x: start.x + (end.x - start.x) * fraction, y: start.y + (end.y - start.y) * fraction))
        }
    }
}
#endif
