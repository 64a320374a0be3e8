package mobilebridge.core.ui

import mobilebridge.core.common.Limits
import mobilebridge.core.rpc.RpcError
import mobilebridge.core.tree.RefAllocator
import mobilebridge.core.tree.Refusal
import mobilebridge.core.tree.RefusalCode
import java.util.concurrent.CountDownLatch
import java.util.concurrent.TimeUnit.MILLISECONDS
import java.util.concurrent.atomic.AtomicBoolean

/** Runs tasks on the UI thread for request threads, and counts the frames between them. */
internal class UiThread(private val mainLoop: MainLoop) {
    @Volatile private var nextFrameLatch = CountDownLatch(1)
    private var remainingFrames = 0

    /**
     * The frame counter. It advances only briefly after [countFrames], so an app that is not driven has no overhead.
     */
    @Volatile var frame = 0L
        private set

    val isCurrentThread: Boolean get() = mainLoop.isCurrentThread

    /**
     * Runs [task] on the UI thread, and returns its result or rethrows its exception.
     *
     * @throws Refusal `busy` if [task] has not started within [startTimeoutMillis]. It then never runs.
     */
    fun <T> runTask(startTimeoutMillis: Long = Limits.BUSY_TIMEOUT_MILLIS, task: () -> T): T {
        val isClaimed = AtomicBoolean()
        val finished = CountDownLatch(1)
        var result: Result<T>? = null
        mainLoop.post(0) {
            if (isClaimed.compareAndSet(false, true)) result = runCatching(task)
            finished.countDown()
        }
        if (!finished.await(startTimeoutMillis, MILLISECONDS) && isClaimed.compareAndSet(false, true)) {
            throw Refusal(RefusalCode.BUSY, "the UI thread has been blocked for $startTimeoutMillis ms")
        }
        if (!finished.await(Limits.UI_TASK_TIMEOUT_MILLIS, MILLISECONDS)) {
            val message = "The request has been running on the UI thread for ${Limits.UI_TASK_TIMEOUT_MILLIS} ms"
            throw RpcError(RpcError.INTERNAL_ERROR, message)
        }
        return checkNotNull(result).getOrThrow()
    }

    /** Schedules [task] unconditionally, as the remaining events of a started gesture require. */
    fun postTask(delayMillis: Long, task: () -> Unit) = mainLoop.post(delayMillis, task)

    /**
     * Runs [task] after the tasks that an input has posted, and returns its result. The request can no longer be
     * refused, so this returns null if [task] throws or the UI thread stays blocked.
     */
    fun <T> runAfterInput(delayMillis: Long = 0, task: () -> T): T? {
        val finished = CountDownLatch(1)
        var result: T? = null
        val runnable = Runnable {
            result = runCatching(task).getOrNull()
            finished.countDown()
        }
        // A gesture's up event is due at about the same time, and posts the click. Posting twice runs after that click.
        mainLoop.post(delayMillis, if (delayMillis == 0L) runnable else Runnable { mainLoop.post(0, runnable) })
        return if (finished.await(delayMillis + Limits.UI_TASK_TIMEOUT_MILLIS, MILLISECONDS)) result else null
    }

    /** Keeps [frame] advancing for the next [COUNTED_FRAMES] frames. UI thread only. */
    fun countFrames() {
        if (remainingFrames == 0) mainLoop.postFrameCallback(::onFrame)
        remainingFrames = COUNTED_FRAMES
    }

    /** Blocks until [frame] differs from [lastFrame], for at most [FRAME_TIMEOUT_MILLIS]. */
    fun awaitFrameAfter(lastFrame: Long) {
        val latch = nextFrameLatch
        if (frame == lastFrame) latch.await(FRAME_TIMEOUT_MILLIS, MILLISECONDS)
    }

    private fun onFrame() {
        frame++
        if (--remainingFrames > 0) mainLoop.postFrameCallback(::onFrame)
        nextFrameLatch.also { nextFrameLatch = CountDownLatch(1) }.countDown()
    }

    private companion object {
        /** Enough frames for every node of the last read to become stable. */
        const val COUNTED_FRAMES = RefAllocator.DECELERATION_FRAMES + ScreenReader.ANIMATION_HINT_FRAMES
        const val FRAME_TIMEOUT_MILLIS = 250L
    }
}
