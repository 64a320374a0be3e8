package mobilebridge.core.tree

import mobilebridge.core.common.Limits

/** A snapshot of the screen. A toolkit calls [add] for each node, in reading order. */
internal class ElementTree(val screenBounds: Rect) {
    private val mutableNodes = ArrayList<TreeNode>()
    private val nodesByIdentity by lazy { trackedNodes.associateBy { it.handle.identity } }

    val nodes: List<TreeNode> get() = mutableNodes

    /** A fully transparent field that has the input focus. It receives keyboard input, but is not in [nodes]. */
    var hiddenFocusedField: TreeNode? = null

    /** [nodes] and [hiddenFocusedField]: the nodes that have a ref, and whose secure content is redacted. */
    val trackedNodes: List<TreeNode> get() = hiddenFocusedField?.let { nodes + it } ?: nodes

    /** False while the app is in the background or a system window has the focus. */
    var isActive = true

    /** True if a layout, a recomposition or a screen transition is pending. */
    var hasPendingWork = false

    /**
     * True if an animation may be about to start. This is a hint, and delays the idle state by a few frames at most.
     */
    var mayAnimate = false

    /** The [TreeNode.windowIndex] that [add] assigns. */
    var windowIndex = 0

    /**
     * Appends a populated [node], unless it only supplies the name of its enclosing control.
     *
     * @return the parent for the descendants of [node]
     * @throws Refusal `too_large` if the tree is full
     */
    fun add(node: TreeNode): TreeNode? {
        if (copyNameToControl(node) && node.key == null) return node.parent
        if (mutableNodes.size == Limits.MAX_ELEMENT_COUNT) {
            throw Refusal(RefusalCode.TOO_LARGE, "the screen has more than ${Limits.MAX_ELEMENT_COUNT} elements")
        }
        node.windowIndex = windowIndex
        mutableNodes += node
        return node
    }

    /** Removes [container] if no node was added after it. */
    fun removeIfEmpty(container: TreeNode) {
        if (mutableNodes.lastOrNull() === container) mutableNodes.removeAt(mutableNodes.lastIndex)
    }

    /** Returns the node whose [NodeHandle.identity] is [identity]. Call it only after the tree is complete. */
    operator fun get(identity: Any): TreeNode? = nodesByIdentity[identity]

    /** Copies the name of a text or an image to the enclosing control if that has none. Returns true if it did. */
    private fun copyNameToControl(node: TreeNode): Boolean {
        if ((node.role != Role.TEXT && node.role != Role.IMAGE) || node.actions.isNotEmpty()) return false
        val control = node.ancestors.find { it.role != Role.GROUP }?.takeIf { it.role in ROLES_NAMED_BY_CONTENT }
        when {
            control == null -> return false
            node.role == Role.TEXT && control.text == null -> control.text = node.text ?: return false
            node.role == Role.IMAGE && control.label == null -> control.label = node.label ?: return false
            else -> return false
        }
        if (node.role == Role.TEXT || control.text == null) control.nameBounds = node.visibleBounds
        return true
    }

    private companion object {
        val ROLES_NAMED_BY_CONTENT = setOf(Role.BUTTON, Role.ITEM, Role.TAB)
    }
}
