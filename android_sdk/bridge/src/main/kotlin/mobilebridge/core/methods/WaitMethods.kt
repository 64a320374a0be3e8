package mobilebridge.core.methods

import mobilebridge.core.common.Deadline
import mobilebridge.core.common.Limits
import mobilebridge.core.json.JsonObject
import mobilebridge.core.json.jsonOf
import mobilebridge.core.rpc.MethodHandler
import mobilebridge.core.rpc.Params
import mobilebridge.core.rpc.RequestContext
import mobilebridge.core.rpc.requireSelector
import mobilebridge.core.tree.MatchResult
import mobilebridge.core.tree.Refusal
import mobilebridge.core.tree.RefusalCode
import mobilebridge.core.tree.TreeNode
import mobilebridge.core.ui.UiServices

/** The methods that wait for a condition. Each checks once per frame, and does not block the UI thread in between. */
internal class WaitMethods(private val ui: UiServices) : MethodGroup {
    private class IdleStatus(val movingNodes: List<TreeNode>, hasPendingWork: Boolean) {
        val isIdle = movingNodes.isEmpty() && !hasPendingWork
    }

    override val methods = mapOf(
        "wait_for_element" to MethodHandler(::waitForElement),
        "wait_for_gone" to MethodHandler(::waitForGone),
        "wait_for_idle" to MethodHandler(::waitForIdle),
    )

    private fun waitForElement(params: Params, context: RequestContext): JsonObject {
        val selector = params.requireSelector()
        val lastRead = pollUntil(params, context, { it.visibleCount > 0 }) { ui.screenReader.locateNode(selector) }
        return lastRead.getOrElse { MatchResult(Result.failure(it)) }.toJson()
    }

    private fun waitForGone(params: Params, context: RequestContext): JsonObject {
        val selector = params.requireSelector()
        val lastRead = pollUntil(params, context, { it.visibleCount == 0 }) { ui.screenReader.locateNode(selector) }
        val match = lastRead.getOrElse { MatchResult(Result.failure(it)) }
        // A failed read, or a search in an opaque region, does not prove that the element is gone.
        val readFailure = match.refusal?.takeIf { lastRead.isFailure || it.code == RefusalCode.OPAQUE }
        return readFailure?.toResult().orEmpty() + ("gone" to (readFailure == null && match.visibleCount == 0))
    }

    private fun waitForIdle(params: Params, context: RequestContext): JsonObject {
        val ignoredRefs = params.getStringList("ignore").orEmpty().toSet()
        val status = pollUntil(params, context, IdleStatus::isIdle) {
            val tree = ui.screenReader.readTree()
            val movingNodes = ui.screenReader.findChangingNodes(tree)
                .filter { node -> node.selfAndAncestors.none { it.ref in ignoredRefs } }
            IdleStatus(movingNodes, ui.screenReader.hasPendingWork(tree))
        }.getOrThrow()
        val moving = status.movingNodes.take(Limits.MAX_CANDIDATE_COUNT).map(TreeNode::toJson)
        return jsonOf("idle" to status.isIdle, "moving" to moving.ifEmpty { null })
    }

    /**
     * Calls [readState] on the UI thread until [isSatisfied] or the `timeout` of [params], and returns the last state
     * or refusal. A blocked UI thread may recover, so `busy` is the only refusal that does not end the wait.
     */
    private fun <T> pollUntil(
        params: Params,
        context: RequestContext,
        isSatisfied: (T) -> Boolean,
        readState: () -> T,
    ): Result<T> {
        val deadline = Deadline(params.getMillis("timeout", Limits.MAX_WAIT_MILLIS) ?: DEFAULT_TIMEOUT_MILLIS)
        while (true) {
            val frame = ui.uiThread.frame
            val state = try {
                Result.success(ui.uiThread.runTask(task = readState))
            } catch (refusal: Refusal) {
                if (refusal.code == RefusalCode.BUSY) Result.failure(refusal) else return Result.failure(refusal)
            }
            if (state.fold(isSatisfied) { false } || deadline.hasExpired || context.isCancelled()) return state
            ui.uiThread.awaitFrameAfter(frame)
        }
    }

    private companion object {
        const val DEFAULT_TIMEOUT_MILLIS = 5_000L
    }
}
