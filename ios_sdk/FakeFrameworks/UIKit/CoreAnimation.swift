// swift-format-ignore: AlwaysUseLowerCamelCase
public func CACurrentMediaTime() -> TimeInterval { ProcessInfo.processInfo.systemUptime }

open class CAAnimation {
    open var beginTime: TimeInterval = 0
    open var duration: TimeInterval = 0.25
    open var repeatCount: Float = 0
    open var repeatDuration: TimeInterval = 0
    open var autoreverses = false
    open var speed: Float = 1
    open var isRemovedOnCompletion = true
    /// For a position animation, the offset of its start from its end.
    var startOffset = CGPoint.zero

    public init() {}
}

open class CAPropertyAnimation: CAAnimation {
    open var keyPath: String?

    public convenience init(keyPath: String?) {
        self.init()
        self.keyPath = keyPath
    }
}

open class CABasicAnimation: CAPropertyAnimation {}

open class CAAnimationGroup: CAAnimation {
    open var animations: [CAAnimation]?
}

@MainActor
public final class CALayer {
    public var frame = CGRect.zero
    private var animations: [String: CAAnimation] = [:]

    public func animationKeys() -> [String]? { animations.isEmpty ? nil : Array(animations.keys) }
    public func animation(forKey key: String) -> CAAnimation? { animations[key] }
    public func convertTime(_ time: TimeInterval, from layer: CALayer?) -> TimeInterval { time }

    public func add(_ animation: CAAnimation, forKey key: String?) {
        let key = key ?? ""
        if animation.beginTime == 0 { animation.beginTime = CACurrentMediaTime() }
        animations[key] = animation
        guard animation.isRemovedOnCompletion, animation.repeatCount.isFinite else { return }
        runAfterDelay(animation.duration * Double(max(1, animation.repeatCount))) { [self] in
            if animations[key] === animation { animations[key] = nil }
        }
    }

    /// The layer as it is currently drawn. The model layer's `frame` is where its animations end.
    public func presentation() -> CALayer? {  // objc: presentationLayer
        let copy = CALayer()
        copy.frame = presentedFrame
        return copy
    }

    var presentedFrame: CGRect {
        animations.values.reduce(frame) { frame, animation in
            let remainingFraction = max(0, 1 - (CACurrentMediaTime() - animation.beginTime) / animation.duration)
            return frame.offsetBy(
                dx: animation.startOffset.x * remainingFraction, dy: animation.startOffset.y * remainingFraction)
        }
    }
}
