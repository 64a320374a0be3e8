package mobilebridge.headless

import android.os.SystemClock
import org.robolectric.shadows.ShadowChoreographer
import org.robolectric.shadows.ShadowSystemClock
import java.time.Duration
import java.util.concurrent.locks.LockSupport
import kotlin.concurrent.thread

/**
 * Advances Robolectric's paused clock in real time, which also makes frames and delayed messages due.
 *
 * It runs on its own thread, so that time advances during a long message, as it does on a device.
 */
internal class RealTimeClock : AutoCloseable {
    @Volatile
    private var isRunning = true

    init {
        // Robolectric uses the uptime as the wall clock, so DateUtils and TextClock would otherwise report 1970.
        SystemClock.setCurrentTimeMillis(System.currentTimeMillis())
        ShadowChoreographer.setPaused(true)
        ShadowChoreographer.setFrameDelay(FRAME_DELAY)
    }

    private val tickThread = thread(name = "headless-clock", isDaemon = true) {
        var lastTickNanos = System.nanoTime()
        while (isRunning) {
            LockSupport.parkNanos(TICK_INTERVAL.toNanos())
            // Advances by whole milliseconds. A background looper subtracts whole milliseconds from its remaining
            // timeout, so with smaller steps it would never wake up.
            val elapsed = Duration.ofMillis(Duration.ofNanos(System.nanoTime() - lastTickNanos).toMillis())
            lastTickNanos += elapsed.toNanos()
            ShadowSystemClock.advanceBy(elapsed)
        }
    }

    override fun close() {
        isRunning = false
        tickThread.join()
    }

    private companion object {
        val TICK_INTERVAL: Duration = Duration.ofMillis(2)

        /** A frame starts at the first tick after this delay: about 120 frames a second, as on a recent phone. */
        val FRAME_DELAY: Duration = Duration.ofMillis(7)
    }
}
