private final class UITableViewCellContentView: UIView {}

open class UITableViewCell: UIView {
    public enum AccessoryType {
        case none
        case checkmark
    }

    public let contentView: UIView = UITableViewCellContentView()
    open var isSelected = false
    open var accessoryType = AccessoryType.none

    open override func layoutSubviews() { contentView.frame = bounds }

    public required override init(frame: CGRect) {
        super.init(frame: frame)
        contentView.addGestureRecognizer(UILongPressGestureRecognizer())
        addSubview(contentView)
    }

    public required init?(coder: NSCoder) { nil }
}

open class UITableView: UIScrollView {
    public enum ScrollPosition {
        case none
    }

    open weak var dataSource: (any UITableViewDataSource)?
    open var rowHeight: CGFloat = 44
    open var isEditing = false
    open var allowsSelection = true
    open var allowsSelectionDuringEditing = false
    open var allowsMultipleSelection = false
    open private(set) var indexPathForSelectedRow: IndexPath?
    private var cells = CellRecycler<UITableViewCell>()
    private var cellClass: UITableViewCell.Type?

    open var delegate: (any UITableViewDelegate)? {
        get { anyDelegate as? any UITableViewDelegate }
        set { anyDelegate = newValue }
    }

    public override init(frame: CGRect) {
        super.init(frame: frame)
        alwaysBounceVertical = true
    }

    public required init?(coder: NSCoder) { nil }

    open func register(_ cellClass: AnyClass?, forCellReuseIdentifier identifier: String) {
        self.cellClass = cellClass as? UITableViewCell.Type
    }

    open func dequeueReusableCell(withIdentifier identifier: String, for path: IndexPath) -> UITableViewCell {
        guard let cellClass else { preconditionFailure("no class is registered for \(identifier)") }
        return cells.dequeue() ?? cellClass.init(frame: .zero)
    }

    open func numberOfRows(inSection section: Int) -> Int {
        dataSource?.tableView(self, numberOfRowsInSection: section) ?? 0
    }

    open func indexPath(for cell: UITableViewCell) -> IndexPath? {
        cells.index(of: cell).map { IndexPath(row: $0, section: 0) }
    }

    open func reloadData() {
        cells.recycleCells(outside: 0..<0)
        indexPathForSelectedRow = nil
        contentSize.height = CGFloat(numberOfRows(inSection: 0)) * rowHeight
        pan(by: .zero)
    }

    open func selectRow(at path: IndexPath?, animated: Bool, scrollPosition: ScrollPosition) {
        indexPathForSelectedRow = path
        for (row, cell) in cells.visibleCells { cell.isSelected = row == path?.row }
    }

    open func deselectRow(at path: IndexPath, animated: Bool) {
        if path == indexPathForSelectedRow { selectRow(at: nil, animated: animated, scrollPosition: .none) }
    }

    open override func layoutSubviews() {
        let count = numberOfRows(inSection: 0)
        contentSize = CGSize(width: bounds.width, height: CGFloat(count) * rowHeight)
        super.layoutSubviews()
        let rows = CellRecycler<UITableViewCell>.getVisibleRange(
            from: bounds.minY, to: bounds.maxY, stride: rowHeight, count: count)
        cells.recycleCells(outside: rows)
        for row in rows where cells.visibleCells[row] == nil {
            guard let cell = dataSource?.tableView(self, cellForRowAt: IndexPath(row: row, section: 0)) else {
                continue
            }
            cell.isSelected = row == indexPathForSelectedRow?.row
            let frame = CGRect(x: 0, y: CGFloat(row) * rowHeight, width: bounds.width, height: rowHeight)
            cells.show(cell, at: row, in: self, frame: frame)
        }
    }

    open override func touchesEnded(_ touches: Set<UITouch>, with event: UIEvent?) {
        guard allowsSelection, let point = touches.first?.location(in: self),
            let row = cells.visibleCells.first(where: { $0.value.frame.contains(point) })?.key
        else { return }
        let touchedPath = IndexPath(row: row, section: 0)
        guard let delegate, let path = delegate.tableView(self, willSelectRowAt: touchedPath) else { return }
        selectRow(at: path, animated: false, scrollPosition: .none)
        delegate.tableView(self, didSelectRowAt: path)
    }
}
