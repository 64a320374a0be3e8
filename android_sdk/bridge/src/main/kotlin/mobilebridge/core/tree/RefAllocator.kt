package mobilebridge.core.tree

import java.util.WeakHashMap
import kotlin.random.Random

/** Tracks nodes across reads of the tree: assigns their refs, and records when each last changed. UI thread only. */
internal class RefAllocator(random: Random = Random) {
    private val prefix = "@" + ('a'..'z').random(random) + ('a'..'z').random(random)
    private val records = WeakHashMap<Any, RefRecord>()
    private var issuedCount = 0L
    private var readCount = 0L
    private var previousNodeCount = 0

    /** The last frame in which a node of the previous read was missing. */
    var lastRemovalFrame = -1L
        private set

    /** Sets [TreeNode.ref], [TreeNode.lastMoveFrame] and [TreeNode.lastChangeFrame] on each of [nodes]. */
    fun assignRefs(nodes: List<TreeNode>, frame: Long) {
        readCount++
        var retainedCount = 0
        for (node in nodes) {
            val previousRecord = records[node.handle.identity]?.takeIf { it.lastReadIndex == readCount - 1 }
            if (previousRecord != null) retainedCount++
            val record = previousRecord ?: RefRecord().also { records[node.handle.identity] = it }
            record.lastReadIndex = readCount
            if (record.ref.isEmpty() || !record.hasSameIdentity(node)) {
                record.resetIdentity(node, prefix + ++issuedCount)
                record.lastChangeFrame = frame
            }
            record.trackChanges(node, frame)
        }
        if (retainedCount < previousNodeCount) lastRemovalFrame = frame
        previousNodeCount = nodes.size
    }

    /** Holds no reference to the app's objects, so that a closed screen can be garbage collected. */
    private class RefRecord {
        var ref = ""
        var lastReadIndex = 0L
        var lastChangeFrame = 0L
        private var lastMoveFrame = 0L
        private var role: Role? = null
        private var key: String? = null
        private var text: String? = null
        private var label: String? = null
        private var parentRef: String? = null
        private var bindingId: Any? = null
        private var bounds: Rect? = null
        private var stateHash = 0

        fun hasSameIdentity(node: TreeNode) = role == node.role &&
            key == node.key &&
            text == node.text &&
            label == node.label &&
            parentRef == node.parent?.ref &&
            bindingId == node.handle.bindingId

        fun resetIdentity(node: TreeNode, newRef: String) {
            ref = newRef
            role = node.role
            key = node.key
            text = node.text
            label = node.label
            parentRef = node.parent?.ref
            bindingId = node.handle.bindingId
        }

        fun trackChanges(node: TreeNode, frame: Long) {
            val newStateHash =
                31 * (31 * node.value.hashCode() + node.opacity.hashCode()) + node.isChecked.hashCode()
            if (bounds != node.bounds || node.isAnimated) {
                val isDecelerating =
                    bounds?.let { it.center.distanceTo(node.bounds.center) in DECELERATION_STEP_DP } == true
                lastMoveFrame = if (isDecelerating) frame + DECELERATION_FRAMES else frame
            }
            if (stateHash != newStateHash || node.isChanging) lastChangeFrame = frame
            bounds = node.bounds
            stateHash = newStateHash
            node.ref = ref
            node.lastMoveFrame = lastMoveFrame
            node.lastChangeFrame = lastChangeFrame
        }
    }

    companion object {
        private val DECELERATION_STEP_DP = 0.001f..1.5f

        /**
         * At the end of a fling or a drawer animation, a view can stay on one pixel for this many frames. A touch
         * during that time only stops the animation, so a move within [DECELERATION_STEP_DP] counts as still in
         * progress.
         */
        const val DECELERATION_FRAMES = 6
    }
}
