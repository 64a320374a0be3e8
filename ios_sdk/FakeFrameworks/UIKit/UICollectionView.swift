open class UICollectionViewCell: UIView {
    public let contentView = UIView()
    open var isSelected = false

    public required override init(frame: CGRect) {
        super.init(frame: frame)
        addSubview(contentView)
    }

    public required init?(coder: NSCoder) { nil }

    open override func layoutSubviews() { contentView.frame = bounds }
}

open class UICollectionViewListCell: UICollectionViewCell {}

/// Lays out the items in one row or column.
open class UICollectionViewFlowLayout: NSObject {
    open var itemSize = CGSize(width: 50, height: 50)
    open var minimumLineSpacing: CGFloat = 10
    open var scrollDirection = UICollectionView.ScrollDirection.vertical
}

open class UICollectionView: UIScrollView {
    public enum ScrollDirection {
        case vertical
        case horizontal
    }

    public struct ScrollPosition: OptionSet, Sendable {
        public let rawValue: UInt

        public init(rawValue: UInt) { self.rawValue = rawValue }
    }

    open weak var dataSource: (any UICollectionViewDataSource)?
    open var isEditing = false
    open var allowsSelection = true
    open var allowsMultipleSelection = false
    open private(set) var indexPathsForSelectedItems: [IndexPath]?
    private let flowLayout: UICollectionViewFlowLayout
    private var cells = CellRecycler<UICollectionViewCell>()
    private var cellClass: UICollectionViewCell.Type?

    open var delegate: (any UICollectionViewDelegate)? {
        get { anyDelegate as? any UICollectionViewDelegate }
        set { anyDelegate = newValue }
    }

    public init(frame: CGRect, collectionViewLayout: UICollectionViewFlowLayout) {
        flowLayout = collectionViewLayout
        super.init(frame: frame)
    }

    public required init?(coder: NSCoder) { nil }

    open func register(_ cellClass: AnyClass?, forCellWithReuseIdentifier identifier: String) {
        self.cellClass = cellClass as? UICollectionViewCell.Type
    }

    open func dequeueReusableCell(withReuseIdentifier identifier: String, for path: IndexPath) -> UICollectionViewCell {
        guard let cellClass else { preconditionFailure("no class is registered for \(identifier)") }
        return cells.dequeue() ?? cellClass.init(frame: .zero)
    }

    open func numberOfItems(inSection section: Int) -> Int {
        dataSource?.collectionView(self, numberOfItemsInSection: section) ?? 0
    }

    open func indexPath(for cell: UICollectionViewCell) -> IndexPath? {
        cells.index(of: cell).map { IndexPath(item: $0, section: 0) }
    }

    open func selectItem(at path: IndexPath?, animated: Bool, scrollPosition: ScrollPosition) {
        indexPathsForSelectedItems = path.map { [$0] }
        for (item, cell) in cells.visibleCells { cell.isSelected = item == path?.item }
    }

    open override func layoutSubviews() {
        let (count, size, isHorizontal) = (
            numberOfItems(inSection: 0), flowLayout.itemSize, flowLayout.scrollDirection == .horizontal
        )
        let stride = (isHorizontal ? size.width : size.height) + flowLayout.minimumLineSpacing
        let length = CGFloat(count) * stride - flowLayout.minimumLineSpacing
        contentSize =
            isHorizontal ? CGSize(width: length, height: bounds.height) : CGSize(width: bounds.width, height: length)
        super.layoutSubviews()
        let (start, end) = isHorizontal ? (bounds.minX, bounds.maxX) : (bounds.minY, bounds.maxY)
        let items = CellRecycler<UICollectionViewCell>.getVisibleRange(
            from: start, to: end, stride: stride, count: count)
        cells.recycleCells(outside: items)
        for item in items where cells.visibleCells[item] == nil {
            let path = IndexPath(item: item, section: 0)
            guard let cell = dataSource?.collectionView(self, cellForItemAt: path) else { continue }
            cell.isSelected = indexPathsForSelectedItems?.contains(path) ?? false
            let itemOrigin =
                isHorizontal ? CGPoint(x: CGFloat(item) * stride, y: 0) : CGPoint(x: 0, y: CGFloat(item) * stride)
            cells.show(cell, at: item, in: self, frame: CGRect(origin: itemOrigin, size: size))
        }
    }

    open override func touchesEnded(_ touches: Set<UITouch>, with event: UIEvent?) {
        guard allowsSelection, let point = touches.first?.location(in: self),
            let item = cells.visibleCells.first(where: { $0.value.frame.contains(point) })?.key
        else { return }
        let path = IndexPath(item: item, section: 0)
        guard delegate?.collectionView(self, shouldSelectItemAt: path) ?? true else { return }
        selectItem(at: path, animated: false, scrollPosition: [])
        delegate?.collectionView(self, didSelectItemAt: path)
    }
}
