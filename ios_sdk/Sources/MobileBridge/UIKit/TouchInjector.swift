#if MOBILE_BRIDGE && canImport(UIKit)
import UIKit

/// Delivers a gesture through public API where that has the same effect as a touch, and otherwise synthesizes touches.
@MainActor
enum TouchInjector {
    /// `hitView` is the view at the start point of the gesture.
    static func perform(_ gesture: GesturePlan, on hitView: UIView?) async throws {
        guard let hitView, let window = hitView.window else {
            throw Refusal(.covered, "no window accepts touches at that point")
        }
        if case .tap(let point) = gesture {
            if ControlInput.tap(hitView, at: point) || ListRow(containing: hitView)?.select() == true { return }
        }

        let alert = Navigator.getPresentationChain(in: window).last as? UIAlertController
        try await GesturePerformer(pointer: SyntheticPointer(window: window)).perform(gesture)
        // UIKit handles some touches only after the next frame, and runs an alert's handler after it is dismissed.
        try await UiThread.sleep()
        if let alert, alert.isBeingDismissed {
            try await IdleDetector.waitUntil { alert.presentingViewController == nil }
            try await UiThread.sleep()
        }
    }
}
#endif
