/// Declares `delegate`, whose type each subclass narrows. Swift allows such an override only in Objective-C classes.
@MainActor
public protocol ScrollDelegateOwner: UIScrollView {}  // swift

open class UIScrollView: UIView, ScrollDelegateOwner {
    open var contentSize = CGSize.zero
    open var contentInset = UIEdgeInsets()
    open var isScrollEnabled = true
    open var isPagingEnabled = false
    open var alwaysBounceVertical = false
    open var alwaysBounceHorizontal = false
    open var delaysContentTouches = true
    open internal(set) var isDecelerating = false
    open internal(set) var isScrollAnimating = false
    weak var anyDelegate: (any UIScrollViewDelegate)?
    private var topAtLastLayout: CGFloat = 0

    public override init(frame: CGRect) {
        super.init(frame: frame)
        clipsToBounds = true
    }

    public required init?(coder: NSCoder) { nil }

    open var contentOffset: CGPoint {
        get { origin }
        set {
            origin = newValue
            setNeedsLayout()
        }
    }

    open var adjustedContentInset: UIEdgeInsets {
        var inset = contentInset
        guard alwaysBounceVertical || contentSize.height > bounds.height else { return inset }
        inset.top += safeAreaInsets.top
        inset.bottom += safeAreaInsets.bottom
        return inset
    }

    /// Does not clamp the offset to the content.
    open func setContentOffset(_ offset: CGPoint, animated: Bool) { contentOffset = offset }

    open func touchesShouldCancel(in view: UIView) -> Bool { !(view is UIControl) }

    open override func layoutSubviews() {
        let top = adjustedContentInset.top
        if origin.y == -topAtLastLayout { origin.y = -top }
        topAtLastLayout = top
    }

    func canPan(vertically: Bool) -> Bool {
        isScrollEnabled && (vertically ? contentSize.height > bounds.height : contentSize.width > bounds.width)
    }

    func pan(by delta: CGPoint) {
        let inset = adjustedContentInset
        contentOffset = CGPoint(
            x: max(-inset.left, min(origin.x + delta.x, contentSize.width + inset.right - bounds.width)),
            y: max(-inset.top, min(origin.y + delta.y, contentSize.height + inset.bottom - bounds.height)))
    }
}

extension ScrollDelegateOwner {  // objc: UIScrollView
    public var delegate: (any UIScrollViewDelegate)? {
        get { anyDelegate }
        set { anyDelegate = newValue }
    }
}

extension UITextView {
    public var delegate: (any UITextViewDelegate)? {
        get { anyDelegate as? any UITextViewDelegate }
        set { anyDelegate = newValue }
    }
}

/// The cells of a list with one section. A cell that scrolls out of view stays a hidden subview until it is reused.
@MainActor
struct CellRecycler<Cell: UIView> {
    private(set) var visibleCells: [Int: Cell] = [:]
    private var reusableCells: [Cell] = []

    mutating func dequeue() -> Cell? { reusableCells.popLast() }

    mutating func recycleCells(outside range: Range<Int>) {
        for (index, cell) in visibleCells.sorted(by: { $0.key > $1.key }) where !range.contains(index) {
            (visibleCells[index], cell.isHidden) = (nil, true)
            reusableCells.append(cell)
        }
    }

    mutating func show(_ cell: Cell, at index: Int, in list: UIView, frame: CGRect) {
        (visibleCells[index], cell.isHidden, cell.frame) = (cell, false, frame)
        if cell.superview == nil { list.insertSubview(cell, at: 0) }
    }

    func index(of cell: UIView) -> Int? { visibleCells.first { $0.value === cell }?.key }

    static func getVisibleRange(from start: CGFloat, to end: CGFloat, stride: CGFloat, count: Int) -> Range<Int> {
        let first = max(0, Int((start / stride).rounded(.down)))
        return (first..<max(first, Int((end / stride).rounded(.up)))).clamped(to: 0..<count)
    }
}
