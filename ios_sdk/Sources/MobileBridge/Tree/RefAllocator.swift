#if MOBILE_BRIDGE
import Foundation

/// Assigns refs to elements. A ref stays valid while its element keeps its meaning, and is never reused.
@MainActor
final class RefAllocator {
    /// The identifying fields of a node, without a strong reference to the UI.
    @MainActor
    private final class Entry {
        let identity: TreeNode.Identity
        let ref: String
        var rowPosition: TreeNode.RowPosition?
        // A weak reference detects a new view that is allocated at the address of a deallocated one.
        private weak var handle: NodeHandle?
        private let role: String
        private let parent: String
        private let key: String
        private let text: String
        private let label: String

        init(_ node: TreeNode, ref: String) {
            (identity, self.ref, handle, role) = (node.identity, ref, node.handle, node.element.role.rawValue)
            (parent, key) = (node.element.parent ?? "", node.element.key ?? "")
            (text, label) = (node.element.text ?? "", node.element.label ?? "")
        }

        func isValid(for node: TreeNode) -> Bool {
            // Insertions and deletions shift rows. If the index changed but the row count did not, the cell was reused.
            if let old = rowPosition, let new = node.rowPosition, old.rowCount == new.rowCount,
                old.indexPath != new.indexPath
            {
                return false
            }
            return handle === node.handle && role == node.element.role.rawValue
                && parent.matches(node.element.parent) && key.matches(node.element.key)
                && text.matches(node.element.text) && label.matches(node.element.label)
        }
    }

    private let prefix = "@" + String((0..<2).compactMap { _ in "abcdefghijklmnopqrstuvwxyz".randomElement() })
    private var issuedCount = 0
    /// In the order of the previous snapshot.
    private var entries: [Entry] = []

    /// Sets `ref` and `parent` on each node's element. Refs of elements that are not in `nodes` become stale.
    func assignRefs(to nodes: [TreeNode]) {
        let oldEntries = entries
        // Lazy, because most snapshots have the same order as the previous one and never need it.
        lazy var entriesByIdentity = Dictionary(oldEntries.map { ($0.identity, $0) }) { first, _ in first }
        var index = 0
        entries = nodes.map { node in
            defer { index += 1 }
            node.element.parent = node.parent?.element.ref
            let hasSameIndex = index < oldEntries.count && oldEntries[index].identity == node.identity
            let entry = resolveEntry(
                for: node, oldEntry: hasSameIndex ? oldEntries[index] : entriesByIdentity[node.identity])
            node.element.ref = entry.ref
            entry.rowPosition = node.rowPosition
            return entry
        }
    }

    private func resolveEntry(for node: TreeNode, oldEntry: Entry?) -> Entry {
        if let oldEntry, oldEntry.isValid(for: node) { return oldEntry }
        issuedCount += 1
        return Entry(node, ref: prefix + issuedCount.description)
    }
}

extension TreeNode {
    fileprivate struct Identity: Hashable {
        let handle: ObjectIdentifier
        let partIndex: Int
    }

    fileprivate var identity: Identity { Identity(handle: ObjectIdentifier(handle), partIndex: partIndex) }
}

extension String {
    /// Equivalent to `self == other ?? ""`. `??` and `Optional.==` are generic, and so are slow without optimization.
    fileprivate func matches(_ other: String?) -> Bool {
        if let other { self == other } else { isEmpty }
    }
}
#endif
