package mobilebridge.core.ui

import mobilebridge.core.tree.Action
import mobilebridge.core.tree.ActionabilityChecker
import mobilebridge.core.tree.ElementTree
import mobilebridge.core.tree.MatchResult
import mobilebridge.core.tree.RefAllocator
import mobilebridge.core.tree.Selector
import mobilebridge.core.tree.TreeNode

/**
 * Reads the tree, and compares successive reads to detect which nodes are stable. UI thread only.
 *
 * Android does not report whether an animation is running. A node is stable if its bounds are unchanged since a read
 * some frames earlier, so a request on a static screen proceeds without waiting for a frame.
 */
internal class ScreenReader(
    private val toolkit: Toolkit,
    private val uiThread: UiThread,
    private val secureFieldTracker: SecureFieldTracker,
) {
    private val refAllocator = RefAllocator()
    private var lastInputFrame = Long.MIN_VALUE / 2

    fun readTree(): ElementTree = toolkit.readTree().also { tree ->
        refAllocator.assignRefs(tree.trackedNodes, uiThread.frame)
        secureFieldTracker.observeFields(tree)
        uiThread.countFrames()
    }

    /** Reads the tree and resolves [selector], with an exact `isCovered` on the match or the candidates. */
    fun locateNode(selector: Selector, action: Action? = null): MatchResult {
        val tree = readTree()
        val checker = ActionabilityChecker(tree)
        val match = checker.locator.locateNode(selector, action)
        val reportedNodes = match.refusal?.candidates ?: listOf(match.result.getOrThrow())
        for (node in reportedNodes) node.isCovered = checker.isCovered(node)
        return MatchResult(match.result, match.visibleCount, tree.isActive)
    }

    fun recordInput() {
        lastInputFrame = uiThread.frame
        uiThread.countFrames()
    }

    fun isStable(node: TreeNode): Boolean =
        uiThread.frame - maxOf(node.lastMoveFrame, lastInputFrame) >= ANIMATION_START_FRAMES

    /** Returns the visible nodes of [tree] that moved or changed too recently to be stable. */
    fun findChangingNodes(tree: ElementTree): List<TreeNode> = tree.nodes.filter { node ->
        val hasMovedRecently = uiThread.frame - node.lastMoveFrame < getRequiredStableFrames(tree)
        node.isVisible && (hasMovedRecently || node.lastChangeFrame == uiThread.frame)
    }

    /** A node that was removed in this frame counts: a drawer that has just closed has not yet called its listeners. */
    fun hasPendingWork(tree: ElementTree): Boolean = tree.hasPendingWork ||
        refAllocator.lastRemovalFrame == uiThread.frame ||
        uiThread.frame - lastInputFrame < getRequiredStableFrames(tree)

    private fun getRequiredStableFrames(tree: ElementTree) =
        if (tree.mayAnimate) ANIMATION_HINT_FRAMES else ANIMATION_START_FRAMES

    companion object {
        /** An animator stays at its start value in its first frame, so movement is detectable only in the second. */
        private const val ANIMATION_START_FRAMES = 2

        /** The frames to wait for movement when [ElementTree.mayAnimate] is set. */
        const val ANIMATION_HINT_FRAMES = 4
    }
}
