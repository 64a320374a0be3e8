#if MOBILE_BRIDGE && canImport(UIKit)
import UIKit

/// Synthesizes the touches of one pointer in one window, through `PrivateApi`.
@MainActor
final class SyntheticPointer: Pointer {
    /// In points. UIKit may shift a touch towards a control.
    private static let maxPositionError: CGFloat = 10

    private let window: UIWindow
    private let touchObserver = TouchObserver()
    private var position = Point()

    init(window: UIWindow) {
        self.window = window
    }

    /// A touch counts as delivered only when the window has received it at the expected point. The coordinate space of
    /// a synthesized touch is not documented, and may not follow the screen's rotation or the window's origin.
    func press(at point: Point) async throws {
        position = point
        touchObserver.attach(to: window)
        if sendTouch(.down) {
            try await IdleDetector.waitUntil { touchObserver.downPoint != nil }
            let expected = window.convertFromScreen(point)
            if let actual = touchObserver.downPoint,
                abs(actual.x - expected.x) + abs(actual.y - expected.y) <= Self.maxPositionError
            {
                return
            }
            sendTouch(.cancel)
        }
        window.removeGestureRecognizer(touchObserver)
        throw Refusal(
            .unsupported,
            "this action needs a synthesized touch, which this version of iOS did not deliver to the target; "
                + "register a handler with MobileBridge.register")
    }

    func move(to point: Point) {
        position = point
        sendTouch(.move)
    }

    func lift() async throws {
        sendTouch(.up)
        try await IdleDetector.waitUntil { touchObserver.hasTouchEnded }
        window.removeGestureRecognizer(touchObserver)
    }

    @discardableResult
    private func sendTouch(_ phase: PrivateApi.TouchPhase) -> Bool {
        PrivateApi.shared.sendTouch(phase, at: window.convertFromScreen(position), in: window)
    }
}

/// Observes the touches in a window without affecting them.
private final class TouchObserver: UIGestureRecognizer {
    /// In the window's coordinates.
    private(set) var downPoint: CGPoint?
    private(set) var hasTouchEnded = false

    func attach(to window: UIWindow) {
        (downPoint, hasTouchEnded, cancelsTouchesInView, delaysTouchesEnded) = (nil, false, false, false)
        window.addGestureRecognizer(self)
    }

    override func touchesBegan(_ touches: Set<UITouch>, with event: UIEvent) {
        downPoint = touches.first?.location(in: nil)
    }

    override func touchesEnded(_ touches: Set<UITouch>, with event: UIEvent) { recordTouchEnd() }
    override func touchesCancelled(_ touches: Set<UITouch>, with event: UIEvent) { recordTouchEnd() }
    override func canPrevent(_ other: UIGestureRecognizer) -> Bool { false }
    override func canBePrevented(by other: UIGestureRecognizer) -> Bool { false }

    private func recordTouchEnd() {
        hasTouchEnded = true
        state = .failed
    }
}
#endif
