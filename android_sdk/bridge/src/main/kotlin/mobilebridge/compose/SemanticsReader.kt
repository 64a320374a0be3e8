package mobilebridge.compose

import android.view.ViewGroup
import androidx.compose.ui.platform.ViewRootForTest
import androidx.compose.ui.semantics.SemanticsActions
import androidx.compose.ui.semantics.SemanticsNode
import androidx.compose.ui.semantics.SemanticsProperties
import androidx.compose.ui.semantics.getOrNull
import mobilebridge.core.tree.Rect
import mobilebridge.core.tree.Role
import mobilebridge.core.tree.TreeNode
import mobilebridge.view.TreeReader
import mobilebridge.view.ViewGeometry
import mobilebridge.view.children

/**
 * Adds the content of one Compose view to a tree. It traverses the unmerged semantics tree, which preserves every test
 * tag and the bounds of each text, and derives a control's name from its descendants.
 */
internal class SemanticsReader(private val viewGeometry: ViewGeometry, private val reader: TreeReader) {
    private val tree = reader.tree
    private val root = viewGeometry.view as ViewRootForTest
    private val fields = ArrayList<Pair<SemanticsNode, TreeNode>>()

    private class Child(val node: SemanticsNode, val geometry: ComposeGeometry) {
        val isTappable: Boolean get() = SemanticsActions.OnClick in node.config
        val children: List<Child>
            get() = node.children.mapNotNull { child ->
                geometry.getDescendantGeometry(child)?.let { Child(child, it) }
            }

        fun isDrawnOver(other: Child) = isTappable && !other.isTappable && other.node.config.key == null &&
            (other.geometry.bounds intersect geometry.bounds) == other.geometry.bounds && children.isNotEmpty()
    }

    fun readNodes(parent: TreeNode?) {
        val rootNode = root.semanticsOwner.unmergedRootSemanticsNode
        if (rootNode.layoutInfo.isPlaced) {
            val rootGeometry = ComposeGeometry(viewGeometry, rootNode.layoutInfo)
            readChildren(Child(rootNode, rootGeometry), parent, isCleared = false)
        }
        for ((node, field) in fields) ComposeTextFields.assignLabel(node, field, tree)
        ComposeIdleDetector.markPendingWork(tree, root)
    }

    /** With [isCleared], inside `clearAndSetSemantics`, only controls and nodes with a test tag are added. */
    private fun readChild(
        child: Child,
        parent: TreeNode?,
        childKind: ChildKind,
        isCleared: Boolean,
        linkText: String? = null,
    ) {
        val node = child.node
        val config = node.config
        if (isClosedPane(child, parent)) return
        val holder = ComposeReflection.getViewHolder(node.layoutInfo) as ViewGroup?
        if (holder != null && !child.isTappable && SemanticsProperties.ContentDescription !in config) {
            return readHostedView(holder, child.geometry, parent, config.key)
        }
        val treeNode = mapSemanticsToNode(node, child.geometry, parent, childKind)
            ?.takeIf { !isCleared || it.key != null || it.actions.isNotEmpty() }
            ?.apply { if (role == Role.LINK) text = linkText }
        val childParent = treeNode?.takeUnless { copyNameToOwner(it, tree) && it.key == null }?.let(tree::add) ?: parent
        if (holder != null) return readHostedView(holder, child.geometry, childParent, key = null)
        val isControl = treeNode?.actions?.isNotEmpty() == true
        readChildren(child, childParent, config.isClearingSemantics || (isCleared && !isControl))
        if (treeNode?.role == Role.FIELD) fields += node to treeNode
    }

    /** A closed drawer or sheet is laid out beyond the screen's edge, where scrolling cannot reveal it. */
    private fun isClosedPane(child: Child, parent: TreeNode?) = SemanticsProperties.PaneTitle in child.node.config &&
        (child.geometry.bounds intersect tree.screenBounds).isEmpty &&
        parent?.selfAndAncestors.orEmpty().none { it.role == Role.LIST }

    private fun readChildren(container: Child, parent: TreeNode?, isCleared: Boolean) {
        val children = container.children.ifEmpty { return }
        val config = container.node.config
        val links = config.getOrNull(SemanticsProperties.Text).orEmpty().flatMap(ComposeReflection::getLinkTexts)
        val isLazyList = SemanticsProperties.IndexForKey in config && parent?.handle?.isPager != true
        when {
            isLazyList -> readRows(children, container.geometry, parent, isCleared)

            links.isNotEmpty() && links.size == children.count { it.isTappable } -> {
                val linkIterator = links.iterator()
                for (child in children) {
                    val linkText = if (child.isTappable) linkIterator.next() else null
                    readChild(child, parent, ChildKind.LINK, isCleared, linkText)
                }
            }

            else -> readInOrder(children, parent, isCleared)
        }
    }

    private fun readInOrder(children: List<Child>, parent: TreeNode?, isCleared: Boolean) {
        val sortedChildren = children.sortInReadingOrder { it.geometry.bounds }
        for (child in sortedChildren) readChild(child, parent, ChildKind.OTHER, isCleared)
    }

    /** A row with several nodes becomes an item even if it has no semantics, so that `within` can select them. */
    private fun readRows(children: List<Child>, listGeometry: ComposeGeometry, parent: TreeNode?, isCleared: Boolean) {
        val rows = children.groupBy { child ->
            child.geometry.layout.selfAndAncestors.first { it.parentInfo === listGeometry.layout }
        }
        for ((layout, rowChildren) in rows.entries.sortInReadingOrder { it.value.first().geometry.bounds }) {
            val parts = rowChildren.flatMap(::unwrapChild)
            // Omit the caption that a swipe-to-dismiss row draws behind its content.
            val content = parts.filterIndexed { index, child -> parts.drop(index + 1).none { it.isDrawnOver(child) } }
            if (content.size > 1) {
                val row = listGeometry.getDescendantGeometry(layout)
                    ?.let { tree.add(ComposeHandle(it).createNode(Role.ITEM, parent)) }
                readInOrder(content, row ?: parent, isCleared)
            } else {
                for (child in content) readChild(child, parent, ChildKind.ROW, isCleared)
            }
        }
    }

    /** Returns [child], or its descendants if it would not be listed itself. */
    private fun unwrapChild(child: Child): List<Child> = child.run {
        val isWrapper = !node.config.isClearingSemantics &&
            ComposeReflection.getViewHolder(geometry.layout) == null &&
            mapSemanticsToNode(node, geometry, null, ChildKind.OTHER) == null
        if (isWrapper) children.flatMap(::unwrapChild) else listOf(this)
    }

    /**
     * Reads the view of an `AndroidView` like any other view. It gets the test tag as [key] if Compose adds nothing
     * else.
     */
    private fun readHostedView(holder: ViewGroup, geometry: ComposeGeometry, parent: TreeNode?, key: String?) {
        val holderGeometry = viewGeometry.createHostedGeometry(
            holder,
            geometry.bounds,
            geometry.visibleBounds,
            geometry.opacity,
        )
        for (view in holder.children) reader.readView(holderGeometry.getChildGeometry(view) ?: continue, parent, key)
    }
}

/** Compose orders siblings from back to front, so a `Scaffold`'s top bar would follow the content below it. */
private inline fun <T> Collection<T>.sortInReadingOrder(getBounds: (T) -> Rect): List<T> {
    val sorted = ArrayList<T>(size)
    for (item in this) {
        var index = sorted.size
        while (index > 0 && getBounds(item).isAbove(getBounds(sorted[index - 1]))) index--
        sorted.add(index, item)
    }
    return sorted
}

private fun Rect.isAbove(other: Rect) = bottom <= other.top && left < other.right && other.left < right
