#if MOBILE_BRIDGE
import Foundation

/// One snapshot of the screen. Queries and actions use the same tree.
@MainActor
final class ElementTree {
    /// In reading order.
    let nodes: [TreeNode]
    private(set) lazy var elements = nodes.map { $0.element }
    /// The frontmost visible node that blocks touches on the nodes beneath it.
    let modalNode: TreeNode?
    private lazy var nodesByRef = Dictionary(nodes.map { ($0.element.ref, $0) }) { first, _ in first }

    /// `nodes` must have refs. Those beneath the modal node are marked as covered.
    init(nodes: [TreeNode]) {
        self.nodes = nodes
        modalNode = nodes.last { $0.isModal && $0.element.visible }
        if let modalNode {
            for node in nodes.prefix(while: { $0 !== modalNode }) { node.element.covered = true }
            for node in modalNode.selfAndAncestors { node.element.covered = false }
        }
    }

    var visibleElements: [Element] { nodes.filter { $0.element.visible }.map { $0.element } }
    var focusedNode: TreeNode? { nodes.last { $0.element.focused } }

    /// `element` must be one of `elements`.
    func getNode(of element: Element) -> TreeNode {
        nodesByRef[element.ref].unsafelyUnwrapped
    }

    /// Finds the node with the same handle as `oldNode` from an earlier snapshot, even if its ref has become stale.
    func findNode(matching oldNode: TreeNode) -> TreeNode? {
        nodes.first { $0.handle === oldNode.handle && $0.partIndex == oldNode.partIndex }
    }
}
#endif
