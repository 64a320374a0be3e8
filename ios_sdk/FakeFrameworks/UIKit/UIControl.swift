open class UIAction: NSObject {
    let handler: @MainActor (UIAction) -> Void

    public init(handler: @escaping @MainActor (UIAction) -> Void) { self.handler = handler }
}

public struct Selector: CustomStringConvertible {  // swift
    public let description: String
}

open class UIControl: UIView {
    public struct Event: OptionSet, Sendable {  // objc: UIControlEvents
        public let rawValue: UInt

        public init(rawValue: UInt) { self.rawValue = rawValue }

        public static let touchDown = Self(rawValue: 1 << 0)
        public static let touchUpInside = Self(rawValue: 1 << 6)
        public static let valueChanged = Self(rawValue: 1 << 12)
        public static let primaryActionTriggered = Self(rawValue: 1 << 13)
        public static let editingChanged = Self(rawValue: 1 << 17)
        public static let editingDidEndOnExit = Self(rawValue: 1 << 19)
    }

    public struct State: OptionSet, Sendable {
        public let rawValue: UInt

        public init(rawValue: UInt) { self.rawValue = rawValue }

        public static let normal: State = []
    }

    open var isEnabled = true
    open var isSelected = false
    open var showsMenuAsPrimaryAction = false
    open var allControlEvents: Event { Event(handlers.map(\.events)) }
    private var handlers: [(action: UIAction, events: Event)] = []

    /// Linux has no selectors, so a test sets the selector that a handler would have as a target's action.
    var selectors: [UIAction: Selector] = [:]

    open func addAction(_ action: UIAction, for events: Event) { handlers.append((action, events)) }

    // objc: enumerateEventHandlers
    public func enumerateEventHandlers(_ iterator: (UIAction?, (Any?, Selector)?, Event, inout Bool) -> Void) {
        var stop = false
        for (action, events) in handlers where !stop {
            let selector = selectors[action]
            iterator(selector == nil ? action : nil, selector.map { (nil, $0) }, events, &stop)
        }
    }

    open func removeAction(_ action: UIAction, for events: Event) {
        handlers.removeAll { $0.action === action && $0.events == events }
    }

    /// Runs the handlers even if the control is disabled, hidden or covered.
    open func sendActions(for events: Event) {
        for handler in handlers where !handler.events.isDisjoint(with: events) {
            handler.action.handler(handler.action)
        }
    }

    open override func hitTest(_ point: CGPoint, with event: UIEvent?) -> UIView? {
        isEnabled ? super.hitTest(point, with: event) : nil
    }

    open override func touchesBegan(_ touches: Set<UITouch>, with event: UIEvent?) { sendActions(for: .touchDown) }
    open override func touchesMoved(_ touches: Set<UITouch>, with event: UIEvent?) {}
    open override func touchesCancelled(_ touches: Set<UITouch>, with event: UIEvent?) {}

    open override func touchesEnded(_ touches: Set<UITouch>, with event: UIEvent?) {
        guard let point = touches.first?.location(in: self), bounds.contains(point) else { return }
        sendActions(for: .touchUpInside)
        handleTap(at: point)
    }

    /// The subclass's response to a tap.
    func handleTap(at point: CGPoint) {}
}

open class UIButton: UIControl {
    public enum ButtonType {  // objc: UIButtonType
        case system
    }

    open var changesSelectionAsPrimaryAction = false
    open var currentTitle: String? { label.text }
    private let label = UILabel()

    public convenience init(type: ButtonType) { self.init(frame: .zero) }

    open func setTitle(_ title: String?, for state: State) {
        (label.text, label.textAlignment) = (title, .center)
        addSubview(label)
    }

    open override var isEnabled: Bool {
        didSet { setNeedsLayout() }
    }

    open override func layoutSubviews() {
        (label.frame, label.textColor) = (bounds, isEnabled ? .systemBlue : .gray)
    }

    override func handleTap(at point: CGPoint) {
        if changesSelectionAsPrimaryAction { isSelected.toggle() }
        sendActions(for: .primaryActionTriggered)
    }
}

open class UISwitch: UIControl {
    open var isOn = false

    open func setOn(_ on: Bool, animated: Bool) { isOn = on }

    open override func draw(_ rect: CGRect) {
        CGContext.current?.fill(rect, with: isOn ? .systemGreen : .systemGray5)
        let knob = CGRect(x: isOn ? rect.maxX - rect.height : 0, y: 0, width: rect.height, height: rect.height)
        CGContext.current?.fill(knob.insetBy(dx: 3, dy: 3), with: .white)
    }

    override func handleTap(at point: CGPoint) {
        isOn.toggle()
        sendActions(for: [.valueChanged, .primaryActionTriggered])
    }
}

open class UISlider: UIControl {
    open var minimumValue: Float = 0
    open var maximumValue: Float = 1
    open var value: Float = 0 {
        didSet { value = min(max(value, minimumValue), maximumValue) }
    }

    open func setValue(_ value: Float, animated: Bool) { self.value = value }

    open override func draw(_ rect: CGRect) {
        let fraction = CGFloat((value - minimumValue) / max(maximumValue - minimumValue, .leastNormalMagnitude))
        CGContext.current?.fill(CGRect(x: 0, y: rect.midY - 2, width: rect.width, height: 4), with: .systemGray5)
        let thumb = CGRect(x: (rect.width - 20) * fraction, y: rect.midY - 10, width: 20, height: 20)
        CGContext.current?.fill(thumb, with: .systemBlue)
    }
}

open class UISegmentedControl: UIControl {
    open var selectedSegmentIndex = -1
    open var isMomentary = false
    open var numberOfSegments: Int { titles.count }
    private var titles: [String?] = []
    private var disabledIndexes: Set<Int> = []
    private var actions: [Int: UIAction] = [:]

    public convenience init(items: [Any]?) {
        self.init(frame: .zero)
        titles = (items ?? []).map { $0 as? String }
    }

    open func titleForSegment(at index: Int) -> String? { titles[index] }
    open func actionForSegment(at index: Int) -> UIAction? { actions[index] }
    open func setAction(_ action: UIAction, forSegmentAt index: Int) { actions[index] = action }
    open func widthForSegment(at index: Int) -> CGFloat { 0 }
    open func isEnabledForSegment(at index: Int) -> Bool { !disabledIndexes.contains(index) }

    open func setEnabled(_ enabled: Bool, forSegmentAt index: Int) {
        if enabled { disabledIndexes.remove(index) } else { disabledIndexes.insert(index) }
    }

    override func handleTap(at point: CGPoint) {
        let index = Int(point.x / bounds.width * CGFloat(titles.count))
        guard index != selectedSegmentIndex, isEnabledForSegment(at: index) else { return }
        selectedSegmentIndex = index
        if let action = actions[index] { action.handler(action) }
        sendActions(for: [.valueChanged, .primaryActionTriggered])
    }
}
