package mobilebridge.core.methods

import mobilebridge.core.common.Limits
import mobilebridge.core.json.JsonObject
import mobilebridge.core.json.jsonOf
import mobilebridge.core.rpc.ActionHandler
import mobilebridge.core.rpc.Params
import mobilebridge.core.rpc.getNestedSelector
import mobilebridge.core.rpc.getSelector
import mobilebridge.core.rpc.requireSelector
import mobilebridge.core.tree.Action
import mobilebridge.core.tree.Direction
import mobilebridge.core.tree.Point
import mobilebridge.core.tree.Selector
import mobilebridge.core.ui.ActionContext
import mobilebridge.core.ui.GesturePlan
import mobilebridge.core.ui.UiServices

/** Makes the checks of a gesture on the UI thread, and returns its plan. */
private typealias GesturePlanner = ActionContext.() -> GesturePlan

/** The methods that send touch events. */
internal class GestureMethods(private val ui: UiServices) : MethodGroup {
    override val methods = mapOf(
        "tap" to createHandler { parseTap(it, count = 1) },
        "double_tap" to createHandler { parseTap(it, count = 2) },
        "long_press" to createHandler(::parseLongPress),
        "tap_at" to createHandler(::parseTapAt),
        "swipe" to createHandler(::parseSwipe),
        "drag" to createHandler(::parseDrag),
    )

    /** [parseParams] runs first, so that invalid params are rejected before the action is queued. */
    private fun createHandler(parseParams: (Params) -> GesturePlanner) = ActionHandler { params, context ->
        val planGesture = parseParams(params)
        ui.actionRunner.runExclusively(context) { performGesture(planGesture) }
    }

    private fun performGesture(planGesture: GesturePlanner): JsonObject {
        val (plan, delayMillis) = ui.actionRunner.startAction {
            val plan = planGesture()
            plan to ui.gesturePerformer.startGesture(plan)
        }
        ui.actionRunner.finishAction(delayMillis)
        repeat(plan.count - 1) {
            val millis = ui.uiThread.runAfterInput(DOUBLE_TAP_GAP_MILLIS) { ui.gesturePerformer.startGesture(plan) }
            ui.actionRunner.finishAction(millis ?: 0)
        }
        return jsonOf("element" to plan.node?.toJson())
    }

    private fun parseTap(params: Params, count: Int): GesturePlanner {
        val selector = params.requireSelector()
        return {
            val node = requireNode(selector, Action.TAP)
            GesturePlan(node, requireTouchPoint(node, prefersName = true), count = count)
        }
    }

    private fun parseLongPress(params: Params): GesturePlanner {
        val selector = params.requireSelector()
        val durationMillis = params.getDurationMillis()
        return {
            val node = requireNode(selector, Action.TAP)
            val point = requireTouchPoint(node, prefersName = true)
            GesturePlan(node, point, durationMillis = durationMillis ?: ui.toolkit.longPressMillis)
        }
    }

    private fun parseTapAt(params: Params): GesturePlanner {
        val point = Point(params.requireCoordinate("x"), params.requireCoordinate("y"))
        val count = params.getInteger("count", 1L..2L)?.toInt() ?: 1
        val durationMillis = params.getDurationMillis() ?: 0
        if (count > 1 && durationMillis > 0) {
            params.throwInvalid("count=$count cannot be combined with duration=$durationMillis")
        }
        return {
            checker.requireOnScreen(point)
            GesturePlan(checker.findNodeAt(point), point, durationMillis = durationMillis, count = count)
        }
    }

    private fun parseSwipe(params: Params): GesturePlanner {
        val selector = params.getSelector()
        val direction = params.getEnum("direction", Direction.entries) ?: Direction.UP
        val distance =
            params.getPositiveNumber("distance")?.toFloat()?.coerceAtMost(Float.MAX_VALUE) ?: DEFAULT_SWIPE_DP
        return {
            val node = selector?.let { requireNode(it, Action.TAP) }
            val start = node?.let { requireTouchPoint(it) } ?: tree.screenBounds.center
            val end = Point(
                (start.x + direction.dx * distance).coerceIn(0f, tree.screenBounds.right - 1),
                (start.y + direction.dy * distance).coerceIn(0f, tree.screenBounds.bottom - 1),
            )
            GesturePlan(node, start, end, SWIPE_MILLIS)
        }
    }

    private fun parseDrag(params: Params): GesturePlanner {
        val sourceKey = params.getString(params.resolveAlias("key", "testID", "from_key"))
        val source = params.withParam("key", sourceKey).getSelector()
        val destination = params.getNestedSelector("to")
            ?: params.getString("to_key")?.ifEmpty { null }?.let { Selector(key = it) }
        val startPoint = if (source == null) params.requirePoint("start", alternative = "target") else null
        val endPoint = if (destination == null) params.requirePoint("end", alternative = "to") else null
        val durationMillis = params.getDurationMillis() ?: DEFAULT_DRAG_MILLIS
        return {
            val node = source?.let { requireNode(it, Action.TAP) }
            val start = startPoint?.also(checker::requireOnScreen) ?: requireTouchPoint(checkNotNull(node))
            val end = endPoint?.also(checker::requireOnScreen)
                ?: requireNode(checkNotNull(destination), null).also(checker::requireVisible).visibleBounds.center
            GesturePlan(node, start, end, durationMillis)
        }
    }

    private fun Params.getDurationMillis() = getMillis("duration", Limits.MAX_GESTURE_MILLIS)

    private fun Params.requireCoordinate(name: String) = (getNumber(name) ?: throwMissing(name)).toFloat()

    private fun Params.requirePoint(prefix: String, alternative: String): Point {
        val xName = resolveAlias("${prefix}_x", "${prefix}X")
        val yName = resolveAlias("${prefix}_y", "${prefix}Y")
        if (get(xName) == null && get(yName) == null) {
            throwInvalid("Either $alternative or $xName and $yName is required")
        }
        return Point(requireCoordinate(xName), requireCoordinate(yName))
    }

    private companion object {
        const val DEFAULT_SWIPE_DP = 300f
        const val SWIPE_MILLIS = 160L
        const val DEFAULT_DRAG_MILLIS = 300L

        /** Android recognizes a double tap when the taps are 40 to 300 ms apart. */
        const val DOUBLE_TAP_GAP_MILLIS = 60L
    }
}
