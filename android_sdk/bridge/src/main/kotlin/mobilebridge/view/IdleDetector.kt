package mobilebridge.view

import android.os.SystemClock
import mobilebridge.core.tree.ElementTree

/** Detects pending framework work that the nodes of a tree do not reveal. UI thread only. */
internal class IdleDetector(private val activityTracker: ActivityTracker) {
    private var lastFocusUptimeMillis = 0L

    fun markPendingWork(tree: ElementTree, windowStack: WindowStack) {
        val nowMillis = SystemClock.uptimeMillis()
        val hasFocus = windowStack.focusedWindow?.root?.hasWindowFocus() == true
        if (windowStack.windows.any { it.root.hasWindowFocus() }) lastFocusUptimeMillis = nowMillis
        // An activity start or a focus change is pending. It may never complete if another app has come to the
        // foreground, so wait at most SYSTEM_TIMEOUT_MILLIS.
        val millisSinceChange = nowMillis - activityTracker.lastChangeUptimeMillis
        val isActivityPending = !activityTracker.isSettled && millisSinceChange < SYSTEM_TIMEOUT_MILLIS
        val millisSinceFocus = nowMillis - lastFocusUptimeMillis
        val isFocusPending = !hasFocus && minOf(millisSinceFocus, millisSinceChange) < SYSTEM_TIMEOUT_MILLIS
        tree.isActive = hasFocus &&
            activityTracker.entries.none { it.activity?.run { isFinishing && hasWindowFocus() } == true }
        val isLayoutPending = windowStack.hasPendingWindow || windowStack.windows.any { it.root.isLayoutRequested }
        if (isActivityPending || isFocusPending || isLayoutPending) tree.hasPendingWork = true
        // View.animate() sets the transient state as soon as it starts.
        if (windowStack.windows.any { it.root.hasTransientState() }) tree.mayAnimate = true
    }

    private companion object {
        const val SYSTEM_TIMEOUT_MILLIS = 1_500
    }
}
