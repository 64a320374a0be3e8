package mobilebridge.compose

import android.os.SystemClock
import androidx.compose.runtime.Recomposer
import androidx.compose.runtime.snapshots.Snapshot
import androidx.compose.ui.platform.ViewRootForTest
import mobilebridge.core.tree.ElementTree
import kotlin.coroutines.jvm.internal.CoroutineStackFrame

/** Detects pending Compose work that the nodes of a tree do not reveal. UI thread only. */
internal object ComposeIdleDetector {
    /**
     * Matches the coroutines that never finish: spinners, shimmers, carets, marquees, popups (which poll their position
     * in every frame), and the runtime loops that resume for each of their frames.
     */
    private val INFINITE_LOOP_PATTERN = Regex(
        "^androidx\\.compose\\..*\\.(InfiniteTransition|TextFieldCursorKt|MarqueeModifierNode|AndroidPopup_androidKt|" +
            "Recomposer|GlobalSnapshotManager|SnapshotStateKt__SnapshotFlowKt)\\b",
    )
    private val isInfiniteByClass = HashMap<Class<*>, Boolean>()

    /** After this time, any other animation prevents the idle state only while it moves or fades a node. */
    private const val ANIMATION_TIMEOUT_MILLIS = 1_000

    /** The timeout also requires this many reads, because a single slow frame can exceed it. */
    private const val MIN_ANIMATION_READ_COUNT = 30

    private var animationStartMillis = 0L
    private var animationReadCount = 0

    fun markPendingWork(tree: ElementTree, root: ViewRootForTest) {
        val busyRecomposers = Recomposer.runningRecomposers.value.filter { it.hasPendingWork }
        val nowMillis = SystemClock.uptimeMillis()
        val frameAwaiters = busyRecomposers.flatMap(ComposeReflection::getFrameAwaiters)
        val isAnimating = (frameAwaiters + ComposeReflection.getDispatchedCoroutines()).any(::isFiniteAnimation)
        animationReadCount = if (isAnimating) animationReadCount + 1 else 0
        if (animationReadCount == 1) animationStartMillis = nowMillis
        val hasAnimationTimedOut = nowMillis - animationStartMillis >= ANIMATION_TIMEOUT_MILLIS &&
            animationReadCount >= MIN_ANIMATION_READ_COUNT
        val hasPendingWork = Snapshot.current.hasPendingChanges() ||
            busyRecomposers.any(ComposeReflection::hasPendingRecomposition) ||
            root.hasPendingMeasureOrLayout ||
            ComposeTextFields.pendingInputCount > 0 ||
            (isAnimating && !hasAnimationTimedOut)
        if (hasPendingWork) tree.hasPendingWork = true
        if (isAnimating) tree.mayAnimate = true
    }

    private fun isFiniteAnimation(coroutine: Any?): Boolean = coroutine is CoroutineStackFrame &&
        generateSequence(coroutine) { it.callerFrame }.none { isInfiniteLoop(it.javaClass) }

    private fun isInfiniteLoop(frameClass: Class<*>) = isInfiniteByClass.getOrPut(frameClass) {
        INFINITE_LOOP_PATTERN.containsMatchIn(frameClass.name)
    }
}
