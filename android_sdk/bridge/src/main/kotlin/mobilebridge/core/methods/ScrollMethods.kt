package mobilebridge.core.methods

import mobilebridge.core.common.Deadline
import mobilebridge.core.common.Limits
import mobilebridge.core.json.JsonObject
import mobilebridge.core.json.wireName
import mobilebridge.core.rpc.ActionHandler
import mobilebridge.core.rpc.Params
import mobilebridge.core.rpc.RequestContext
import mobilebridge.core.rpc.getSelector
import mobilebridge.core.tree.Action
import mobilebridge.core.tree.Direction
import mobilebridge.core.tree.Refusal
import mobilebridge.core.tree.RefusalCode
import mobilebridge.core.tree.Selector
import mobilebridge.core.tree.TreeNode
import mobilebridge.core.ui.ActionContext
import mobilebridge.core.ui.UiServices

/** The `scroll` method. */
internal class ScrollMethods(private val ui: UiServices) : MethodGroup {
    override val methods = mapOf("scroll" to ActionHandler(::scrollContainer))

    private fun scrollContainer(params: Params, context: RequestContext): JsonObject {
        val selector = params.getSelector()
        val direction = params.getEnum("direction", Direction.entries) ?: Direction.DOWN
        val distance = params.getPositiveNumber(params.resolveAlias("distance", "amount"))?.toFloat()
        return ui.actionRunner.runExclusively(context) {
            val operation = ui.actionRunner.startAction {
                val scroller = requireScroller(selector, direction).also { requireTouchPoint(it) }
                val defaultDistance = scroller.visibleBounds.getLength(direction) * 3 / 4
                ScrollOperation(scroller, direction, distance ?: defaultDistance).apply { scrollOneStep() }
            }
            val deadline = Deadline(Limits.MAX_GESTURE_MILLIS)
            while (!operation.isComplete && !deadline.hasExpired) {
                ui.uiThread.runAfterInput(task = operation::scrollOneStep) ?: break
            }
            ui.actionRunner.finishAction()
            mapOf(
                "element" to operation.scroller.toJson(),
                "moved" to Math.round(operation.movedDistance),
                // Read in a later task, because a pager reports its last page only after that page is laid out.
                "at_end" to (ui.uiThread.runAfterInput(task = operation::isAtEnd) ?: false),
            )
        }
    }

    /** Returns the closest scroller around the node for [selector], or the largest uncovered one if it is null. */
    private fun ActionContext.requireScroller(selector: Selector?, direction: Direction): TreeNode {
        fun isScroller(node: TreeNode) = Action.SCROLL in node.actions && node.handle.scrollsOnAxis(direction)
        val target = selector?.let { requireNode(it, Action.SCROLL) }
        val candidates = target?.selfAndAncestors?.filter(::isScroller)?.toList()
            ?: tree.nodes.filter { isScroller(it) && it.isVisible && !checker.isCovered(it) }
                .asReversed()
                .sortedByDescending { it.visibleBounds.area }
        if (candidates.isEmpty()) {
            val scope = if (target == null) "on the screen" else "around $target"
            throw Refusal(RefusalCode.UNSUPPORTED, "nothing $scope scrolls ${direction.wireName}", target)
        }
        // Skip a list whose content fits: an enclosing scroller moves it.
        return candidates.find { node -> node.scrollableDirections.any { it.isVertical == direction.isVertical } }
            ?: candidates.first()
    }

    /**
     * Scrolls at most half a viewport in each UI task. A long distance then never blocks the app, and a row stays
     * visible throughout each step, which is how the distance is measured.
     */
    private class ScrollOperation(
        val scroller: TreeNode,
        private val direction: Direction,
        private val distance: Float,
    ) {
        var movedDistance = 0f
        var isComplete = false

        fun isAtEnd() = !scroller.handle.canScroll(direction)

        fun scrollOneStep() {
            val requestedStep = minOf(distance - movedDistance, maxOf(scroller.bounds.getLength(direction) / 2, 1f))
            val actualStep = if (isAtEnd()) 0f else scroller.handle.scroll(direction, requestedStep)
            movedDistance += actualStep
            isComplete = isAtEnd() || scroller.handle.isPager || actualStep <= 0 || distance - movedDistance < 0.5f
        }
    }
}
