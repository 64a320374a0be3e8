public enum UIUserInterfaceLayoutDirection {
    case leftToRight
    case rightToLeft
}

@MainActor
public protocol UICoordinateSpace: AnyObject {}

open class UIView: UIResponder {
    public struct AnimationOptions: OptionSet, Sendable {
        public let rawValue: UInt

        public init(rawValue: UInt) { self.rawValue = rawValue }

        public static let allowUserInteraction = Self(rawValue: 1 << 1)
        public static let curveLinear = Self(rawValue: 3 << 16)
    }

    private static var animationSeconds: TimeInterval?

    public let layer = CALayer()
    open private(set) var subviews: [UIView] = []
    open private(set) weak var superview: UIView?
    open private(set) var gestureRecognizers: [UIGestureRecognizer]?
    open var accessibilityIdentifier: String?
    open var backgroundColor: UIColor?
    open var clipsToBounds = false
    open var isHidden = false
    open var isUserInteractionEnabled = true
    open var effectiveUserInterfaceLayoutDirection: UIUserInterfaceLayoutDirection { .leftToRight }

    weak var controller: UIViewController?
    /// The origin of `bounds`, which scrolling changes.
    var origin = CGPoint.zero
    /// The part of the window's top and bottom that is under bars, for the descendants of this view.
    var barInsets = UIEdgeInsets()
    private var needsLayout = true
    private var subtreeNeedsLayout = true

    public init(frame: CGRect) {
        layer.frame = frame
    }

    public convenience override init() { self.init(frame: .zero) }

    public required init?(coder: NSCoder) { nil }

    open var frame: CGRect {
        get { layer.frame }
        set {
            let old = layer.frame
            layer.frame = newValue
            if old.size != newValue.size { setNeedsLayout() }
            if old.origin != newValue.origin {
                animate("position", startOffset: CGPoint(x: old.minX - newValue.minX, y: old.minY - newValue.minY))
            }
        }
    }

    open var alpha: CGFloat = 1 {
        didSet { animate("opacity") }
    }

    open var bounds: CGRect { CGRect(origin: origin, size: layer.frame.size) }
    open var window: UIWindow? { superview?.window }
    open override var next: UIResponder? { controller ?? superview }

    open var safeAreaInsets: UIEdgeInsets {
        guard let window, !selfAndAncestors.dropFirst().contains(where: { $0 is UIScrollView }) else {
            return UIEdgeInsets()
        }
        let frameInWindow = convert(bounds, to: nil)
        let top = selfAndAncestors.map(\.barInsets.top).max() ?? 0
        let bottom = window.bounds.height - (selfAndAncestors.map(\.barInsets.bottom).max() ?? 0)
        return UIEdgeInsets(top: max(0, top - frameInWindow.minY), bottom: max(0, frameInWindow.maxY - bottom))
    }

    var selfAndAncestors: [UIView] { Array(sequence(first: self) { $0.superview }) }

    open func addSubview(_ view: UIView) { insertSubview(view, at: subviews.count) }

    open func insertSubview(_ view: UIView, at index: Int) {
        view.removeFromSuperview()
        subviews.insert(view, at: min(index, subviews.count))
        view.superview = self
        view.setNeedsLayout()
    }

    open func removeFromSuperview() {
        guard let superview else { return }
        endEditing(true)
        superview.subviews.removeAll { $0 === self }
        self.superview = nil
    }

    open func isDescendant(of view: UIView) -> Bool { self === view || superview?.isDescendant(of: view) == true }

    @discardableResult
    open func endEditing(_ force: Bool) -> Bool {
        guard let first = UIResponder.focused as? UIView, first.isDescendant(of: self) else { return true }
        return first.resignFirstResponder()
    }

    open func addGestureRecognizer(_ recognizer: UIGestureRecognizer) {
        gestureRecognizers = (gestureRecognizers ?? []).filter { $0 !== recognizer } + [recognizer]
    }

    open func removeGestureRecognizer(_ recognizer: UIGestureRecognizer) {
        gestureRecognizers?.removeAll { $0 === recognizer }
    }

    open func convert(_ rect: CGRect, to view: UIView?) -> CGRect {
        let (ownOffset, otherOffset) = (offsetInWindow, view?.offsetInWindow ?? .zero)
        return CGRect(
            x: rect.origin.x + ownOffset.x - otherOffset.x, y: rect.origin.y + ownOffset.y - otherOffset.y,
            width: rect.size.width, height: rect.size.height)
    }

    open func convert(_ point: CGPoint, from view: UIView?) -> CGPoint {
        let (ownOffset, otherOffset) = (offsetInWindow, view?.offsetInWindow ?? .zero)
        return CGPoint(x: point.x + otherOffset.x - ownOffset.x, y: point.y + otherOffset.y - ownOffset.y)
    }

    open func convert(_ point: CGPoint, to coordinateSpace: any UICoordinateSpace) -> CGPoint {
        let (ownOffset, window) = (offsetInWindow, window?.frame.origin ?? .zero)
        return CGPoint(x: point.x + ownOffset.x + window.x, y: point.y + ownOffset.y + window.y)
    }

    private var offsetInWindow: CGPoint {
        guard let parentOffset = superview?.offsetInWindow else { return .zero }
        return CGPoint(
            x: parentOffset.x + layer.frame.origin.x - origin.x, y: parentOffset.y + layer.frame.origin.y - origin.y)
    }

    open func hitTest(_ point: CGPoint, with event: UIEvent?) -> UIView? {
        guard bounds.contains(point), !isHidden, alpha >= 0.01, isUserInteractionEnabled else { return nil }
        for view in subviews.reversed() {
            let subviewOrigin = view.layer.frame.origin
            let localPoint = CGPoint(
                x: point.x - subviewOrigin.x + view.origin.x, y: point.y - subviewOrigin.y + view.origin.y)
            if let hit = view.hitTest(localPoint, with: event) { return hit }
        }
        return self
    }

    open func layoutSubviews() {}

    open func setNeedsLayout() {
        needsLayout = true
        var view: UIView? = self
        while let current = view {
            if !current.subtreeNeedsLayout, current is UIWindow { runAfterDelay(0) { current.layoutIfNeeded() } }
            current.subtreeNeedsLayout = true
            view = current.superview
        }
    }

    open func layoutIfNeeded() {
        while subtreeNeedsLayout {
            subtreeNeedsLayout = false
            if needsLayout {
                needsLayout = false
                layoutSubviews()
                controller?.viewDidLayoutSubviews()
            }
            for view in subviews { view.layoutIfNeeded() }
        }
    }

    open class func animate(
        withDuration duration: TimeInterval, delay: TimeInterval, options: AnimationOptions,
        animations: @escaping () -> Void, completion: ((Bool) -> Void)? = nil
    ) {
        animationSeconds = duration
        animations()
        animationSeconds = nil
        if let completion { runAfterDelay(duration) { completion(true) } }
    }

    private func animate(_ keyPath: String, startOffset: CGPoint = .zero) {
        guard let time = Self.animationSeconds else { return }
        let animation = CABasicAnimation(keyPath: keyPath)
        (animation.duration, animation.startOffset) = (time, startOffset)
        layer.add(animation, forKey: keyPath)
    }

    open func draw(_ rect: CGRect) {}

    // objc: drawViewHierarchyInRectAfterScreenUpdates
    @discardableResult open func drawHierarchy(in rect: CGRect, afterScreenUpdates: Bool) -> Bool {
        if afterScreenUpdates { layoutIfNeeded() }
        CGContext.current?.render(self, at: rect.origin)
        return CGContext.current != nil
    }
}
