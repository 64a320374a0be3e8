#if MOBILE_BRIDGE
import Foundation

/// A source of touch events for one pointer.
@MainActor
protocol Pointer {
    /// Sends a down event. Throws a `Refusal` if the event was not delivered.
    func press(at point: Point) async throws
    func move(to point: Point)
    /// Sends an up event, and waits until it is delivered.
    func lift() async throws
}
#endif
