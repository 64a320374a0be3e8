import UIKit

/// A label that handles raw touches, so that only a synthesized touch can operate it.
final class TouchPad: UILabel {
    /// The points are in window coordinates.
    struct TouchGesture {
        let start: CGPoint
        let end: CGPoint
        let durationSeconds: TimeInterval
    }

    private var onGesture: (TouchGesture) -> Void = { _ in }
    private var touchDown = (point: CGPoint.zero, timestamp: 0.0)

    static func make(_ key: String, _ text: String, onGesture: @escaping (TouchGesture) -> Void) -> TouchPad {
        let pad = TouchPad().withIdentifier(key)
        (pad.text, pad.textAlignment, pad.onGesture) = (text, .center, onGesture)
        (pad.isUserInteractionEnabled, pad.backgroundColor) = (true, .systemOrange)
        return pad
    }

    override func touchesBegan(_ touches: Set<UITouch>, with event: UIEvent?) {
        if let touch = touches.first { touchDown = (touch.location(in: nil), touch.timestamp) }
    }

    override func touchesEnded(_ touches: Set<UITouch>, with event: UIEvent?) {
        guard let touch = touches.first else { return }
        onGesture(
            TouchGesture(
                start: touchDown.point, end: touch.location(in: nil),
                durationSeconds: touch.timestamp - touchDown.timestamp))
    }
}

/// Does not cancel a touch that moves on a `TouchPad`.
final class TouchPadScrollView: UIScrollView {
    override func touchesShouldCancel(in view: UIView) -> Bool { !(view is TouchPad) }
}
