#if MOBILE_BRIDGE && canImport(UIKit)
import UIKit

/// A cell of a table view or collection view. Selecting it in code calls no delegate, so the calls are made here.
@MainActor
enum ListRow {
    case table(UITableView, IndexPath)
    case collection(UICollectionView, IndexPath)

    init?(_ cell: UIView) {
        let list = cell.selfAndAncestors.first { $0 is UITableView || $0 is UICollectionView }
        if let table = list as? UITableView, let cell = cell as? UITableViewCell, let path = table.indexPath(for: cell)
        {
            self = .table(table, path)
        } else if let collection = list as? UICollectionView, let cell = cell as? UICollectionViewCell,
            let path = collection.indexPath(for: cell)
        {
            self = .collection(collection, path)
        } else {
            return nil
        }
    }

    /// The row that a touch on `hitView` would select. Returns nil if the touch could have any other effect: a custom
    /// view or a recognizer may handle it, an outline may expand or collapse, or a storyboard segue may run.
    init?(containing hitView: UIView) {
        let views = hitView.selfAndAncestors
        guard let cellIndex = views.firstIndex(where: { ViewKind.classify($0) == .cell }),
            !Self.isSystemCell(views[cellIndex]), !(views[cellIndex] is UICollectionViewListCell),
            views[..<cellIndex].allSatisfy({ [.container, .systemWrapper].contains(ViewKind.classify($0)) }),
            !views.contains(where: {
                $0.hasRecognizer(UITapGestureRecognizer.self) || ViewKind.classify($0) == .hostingView
            }),
            !views.contains(where: { ($0.next as? UIViewController)?.storyboard != nil })
        else { return nil }
        self.init(views[cellIndex])
    }

    /// A private UIKit cell, as in a menu, responds to the touch itself. Its list's delegate ignores a selection.
    static func isSystemCell(_ cell: UIView) -> Bool { String(describing: type(of: cell)).hasPrefix("_UI") }

    var isSelectable: Bool {
        switch self {
        case .table(let table, _): table.isEditing ? table.allowsSelectionDuringEditing : table.allowsSelection
        case .collection(let collection, _): collection.allowsSelection
        }
    }

    var rowPosition: TreeNode.RowPosition {
        switch self {
        case .table(let table, let path):
            TreeNode.RowPosition(indexPath: path, rowCount: table.numberOfRows(inSection: path.section))
        case .collection(let collection, let path):
            TreeNode.RowPosition(indexPath: path, rowCount: collection.numberOfItems(inSection: path.section))
        }
    }

    /// Returns false, without any effect, in the modes that need a synthesized touch.
    func select() -> Bool {
        switch self {
        case .table(let table, let path):
            guard table.allowsSelection, !table.isEditing, !table.allowsMultipleSelection else { return false }
            Self.select(path, in: table)
        case .collection(let collection, let path):
            guard collection.allowsSelection, !collection.isEditing, !collection.allowsMultipleSelection else {
                return false
            }
            Self.select(path, in: collection)
        }
        return true
    }

    private static func select(_ touchedPath: IndexPath, in table: UITableView) {
        let delegate = table.delegate
        guard delegate?.tableView?(table, shouldHighlightRowAt: touchedPath) ?? true else { return }
        // The delegate may return another index path, or nil. The touched row is the default only if it lacks the
        // method.
        var selectedPath: IndexPath? = touchedPath
        if let willSelect = delegate?.tableView(_:willSelectRowAt:) { selectedPath = willSelect(table, touchedPath) }
        if let selectedPath {
            let previousPath = table.indexPathForSelectedRow
            table.selectRow(at: selectedPath, animated: false, scrollPosition: .none)
            if let previousPath, previousPath != selectedPath {
                delegate?.tableView?(table, didDeselectRowAt: previousPath)
            }
            delegate?.tableView?(table, didSelectRowAt: selectedPath)
        }
        if #available(iOS 16, *), delegate?.tableView?(table, canPerformPrimaryActionForRowAt: touchedPath) ?? true {
            delegate?.tableView?(table, performPrimaryActionForRowAt: touchedPath)
        }
    }

    private static func select(_ path: IndexPath, in collection: UICollectionView) {
        let delegate = collection.delegate
        guard delegate?.collectionView?(collection, shouldHighlightItemAt: path) ?? true else { return }
        if delegate?.collectionView?(collection, shouldSelectItemAt: path) ?? true {
            let previousPath = collection.indexPathsForSelectedItems?.first
            collection.selectItem(at: path, animated: false, scrollPosition: [])
            if let previousPath, previousPath != path {
                delegate?.collectionView?(collection, didDeselectItemAt: previousPath)
            }
            delegate?.collectionView?(collection, didSelectItemAt: path)
        }
        if #available(iOS 16, *), delegate?.collectionView?(collection, canPerformPrimaryActionForItemAt: path) ?? true
        {
            delegate?.collectionView?(collection, performPrimaryActionForItemAt: path)
        }
    }
}
#endif
