package mobilebridge.core.ui

import mobilebridge.core.tree.Point
import mobilebridge.core.tree.TreeNode

/** A pointer goes down at [start] and lifts at [end] after [durationMillis], [count] times in total. */
internal class GesturePlan(
    val node: TreeNode?,
    val start: Point,
    val end: Point = start,
    val durationMillis: Long = 0,
    val count: Int = 1,
)

/** Turns a [GesturePlan] into pointer events. UI thread only. */
internal class GesturePerformer(private val toolkit: Toolkit, private val uiThread: UiThread) {
    /**
     * Sends the down event of one repetition of [plan], and schedules the remaining events.
     *
     * @return the milliseconds until the app's handlers have been called
     */
    fun startGesture(plan: GesturePlan): Long {
        val isTap = plan.durationMillis == 0L && plan.start == plan.end
        val tapHandler = plan.node?.handle?.onTap
        if (isTap && tapHandler != null) {
            uiThread.postTask(0, tapHandler::run)
            return 0
        }
        val pointer = toolkit.pressPointer(plan.start)
        if (plan.start != plan.end) scheduleMoves(pointer, plan)
        val lift = { pointer.liftAt(plan.end, plan.durationMillis) }
        if (isTap) lift() else uiThread.postTask(plan.durationMillis, lift)
        return plan.durationMillis + pointer.handlerDelayMillis
    }

    private fun scheduleMoves(pointer: Pointer, plan: GesturePlan) {
        val moveCount = maxOf(plan.durationMillis / MOVE_INTERVAL_MILLIS, MIN_MOVE_COUNT)
        for (move in 1..moveCount) {
            val elapsedMillis = plan.durationMillis * move / moveCount
            val point = plan.start.interpolate(plan.end, move.toFloat() / moveCount)
            uiThread.postTask(elapsedMillis) { pointer.moveTo(point, elapsedMillis) }
        }
    }

    private companion object {
        const val MOVE_INTERVAL_MILLIS = 16L
        const val MIN_MOVE_COUNT = 4L
    }
}
