package mobilebridge.core.ui

import mobilebridge.core.rpc.RequestContext
import mobilebridge.core.tree.ElementTree
import mobilebridge.core.tree.Refusal
import mobilebridge.core.tree.RefusalCode
import mobilebridge.core.tree.TreeNode

/**
 * Runs actions: one at a time, with the checks under "Acting" in `protocol/README.md` and the start of the input in a
 * single UI task. Call it on a request thread.
 */
internal class ActionRunner(private val uiThread: UiThread, private val screenReader: ScreenReader) {
    private val queue = ActionQueue(uiThread)

    /** See [ActionQueue.runExclusively]. [action] calls [startAction], then one of the `finish` functions. */
    fun <T> runExclusively(context: RequestContext, action: () -> T): T = queue.runExclusively(context, action)

    /**
     * Runs [start] on the UI thread, to make its checks and begin its input. A new node has not been observed long
     * enough to be stable, so a `moving` refusal is retried for [MOVING_RETRY_FRAMES] frames.
     */
    fun <T> startAction(start: ActionContext.() -> T): T {
        var firstFrame: Long? = null
        var retryCount = 0
        while (true) {
            var frame = 0L
            try {
                return uiThread.runTask {
                    frame = uiThread.frame
                    ActionContext(readActiveTree(), screenReader).start().also { screenReader.recordInput() }
                }
            } catch (refusal: Refusal) {
                firstFrame = firstFrame ?: frame
                val canRetry = frame - firstFrame < MOVING_RETRY_FRAMES && ++retryCount <= MAX_RETRY_COUNT
                if (refusal.code != RefusalCode.MOVING || !canRetry) throw refusal
                uiThread.awaitFrameAfter(frame)
            }
        }
    }

    /** Blocks for [delayMillis], and then until the app's handlers have run. */
    fun finishAction(delayMillis: Long = 0) {
        uiThread.runAfterInput(delayMillis, screenReader::recordInput)
    }

    /** Like [finishAction], and returns the new state of [node], or null if it has left the tree. */
    fun finishAndReadNode(node: TreeNode, delayMillis: Long = 0): TreeNode? {
        var tree = uiThread.runAfterInput(delayMillis, screenReader::readTree)
        // In Compose, the effect of an input is readable only after recomposition.
        var waitedFrames = 0
        while (tree?.hasPendingWork == true && waitedFrames++ < MAX_RECOMPOSITION_FRAMES) {
            uiThread.awaitFrameAfter(uiThread.frame)
            tree = uiThread.runAfterInput(task = screenReader::readTree)
        }
        return tree?.get(node.handle.identity)
    }

    /** Runs an action that is not user input, and so needs neither the queue, the focus nor a readable tree. */
    fun <T> runWithoutChecks(task: () -> T): T {
        val result = uiThread.runTask {
            screenReader.recordInput()
            task()
        }
        finishAction()
        return result
    }

    private fun readActiveTree(): ElementTree = screenReader.readTree().takeIf { it.isActive }
        ?: throw Refusal(RefusalCode.INACTIVE, "the app is in the background, or a system window has the focus")

    private companion object {
        const val MOVING_RETRY_FRAMES = 3

        /** Ends the retries if the app draws no frames. */
        const val MAX_RETRY_COUNT = 2 * MOVING_RETRY_FRAMES
        const val MAX_RECOMPOSITION_FRAMES = 10
    }
}
