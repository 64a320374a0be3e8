open class UIEvent: NSObject {}  // objc: _UIEvent

open class UITouch: NSObject {
    open internal(set) var timestamp = CACurrentMediaTime()
    var point = CGPoint.zero

    open func location(in view: UIView?) -> CGPoint { view?.convert(point, from: nil) ?? point }
}

open class UIGestureRecognizer: NSObject {
    public enum State {
        case possible
        case failed
    }

    open var state = State.possible
    open var isEnabled = true
    open var cancelsTouchesInView = true
    open var delaysTouchesEnded = true

    open func touchesBegan(_ touches: Set<UITouch>, with event: UIEvent) {}
    open func touchesEnded(_ touches: Set<UITouch>, with event: UIEvent) {}
    open func touchesCancelled(_ touches: Set<UITouch>, with event: UIEvent) {}
    open func canPrevent(_ other: UIGestureRecognizer) -> Bool { true }
    open func canBePrevented(by other: UIGestureRecognizer) -> Bool { true }
}

// Without selectors they cannot have a target, so they never recognize a gesture.
open class UITapGestureRecognizer: UIGestureRecognizer {}
open class UILongPressGestureRecognizer: UIGestureRecognizer {}

/// One touch, from down to up. Each phase is delivered to the recognizers first, and then to the view.
@MainActor
final class TouchSequence {
    private let touch = UITouch()
    private let start: CGPoint
    private let view: UIView
    private let recognizers: [UIGestureRecognizer]
    private var panningScrollView: UIScrollView?

    init?(at point: CGPoint, in window: UIWindow) {
        guard let view = window.hitTest(point, with: nil) else { return nil }
        self.view = view
        start = point
        touch.point = point
        recognizers = view.selfAndAncestors.flatMap { $0.gestureRecognizers ?? [] }.filter(\.isEnabled)
        for recognizer in recognizers { recognizer.touchesBegan([touch], with: UIEvent()) }
        view.touchesBegan([touch], with: UIEvent())
    }

    func move(to point: CGPoint) {
        let previousPoint = panningScrollView == nil ? start : touch.point
        (touch.point, touch.timestamp) = (point, CACurrentMediaTime())
        let (deltaX, deltaY) = (abs(point.x - start.x), abs(point.y - start.y))
        if panningScrollView == nil, max(deltaX, deltaY) >= 10 {
            panningScrollView = view.selfAndAncestors.compactMap { $0 as? UIScrollView }
                .first { $0.canPan(vertically: deltaY > deltaX) && ($0 === view || $0.touchesShouldCancel(in: view)) }
            if panningScrollView != nil { view.touchesCancelled([touch], with: UIEvent()) }
        }
        guard let panningScrollView else { return view.touchesMoved([touch], with: UIEvent()) }
        panningScrollView.pan(by: CGPoint(x: previousPoint.x - point.x, y: previousPoint.y - point.y))
    }

    func lift() {
        touch.timestamp = CACurrentMediaTime()
        for recognizer in recognizers { recognizer.touchesEnded([touch], with: UIEvent()) }
        if panningScrollView == nil { view.touchesEnded([touch], with: UIEvent()) }
    }

    func cancel() {
        for recognizer in recognizers { recognizer.touchesCancelled([touch], with: UIEvent()) }
        if panningScrollView == nil { view.touchesCancelled([touch], with: UIEvent()) }
    }
}
