package mobilebridge.headless

import android.animation.ValueAnimator
import android.os.Handler
import android.os.HandlerThread
import android.os.Looper
import android.os.SystemClock
import android.text.format.DateUtils
import org.junit.Test
import java.util.concurrent.CountDownLatch
import java.util.concurrent.TimeUnit
import kotlin.system.measureTimeMillis
import kotlin.test.assertEquals
import kotlin.test.assertFailsWith
import kotlin.test.assertTrue

class RealTimeClockTest : HeadlessSystemTestBase() {
    @Test
    fun `delayed message on a background looper runs while the main thread is blocked`() {
        val worker = HandlerThread("worker").apply { start() }
        val latch = CountDownLatch(1)

        Handler(worker.looper).postDelayed(latch::countDown, 50)

        assertTrue(latch.await(30, TimeUnit.SECONDS))
        worker.quit()
    }

    @Test
    fun `SystemClock sleep blocks in real time`() {
        assertTrue(measureTimeMillis { SystemClock.sleep(200) } >= 150)
    }

    @Test
    fun `DateUtils uses the current date`() {
        val pastMillis = System.currentTimeMillis() - 5 * DateUtils.HOUR_IN_MILLIS - 30 * DateUtils.MINUTE_IN_MILLIS

        assertEquals("5 hours ago", DateUtils.getRelativeTimeSpanString(pastMillis).toString())
    }

    @Test
    fun `infinite animation keeps running`() {
        val animator = ValueAnimator.ofInt(0, 1).setDuration(10).apply { repeatCount = ValueAnimator.INFINITE }
        var frameCount = 0
        animator.addUpdateListener { frameCount++ }

        animator.start()
        system.runUntil { frameCount > 10 }

        assertTrue(animator.isRunning)
        animator.cancel()
    }

    @Test
    fun `exception from a delayed message propagates from runUntil`() {
        Handler(Looper.getMainLooper()).postDelayed({ error("boom") }, 20)

        assertEquals("boom", assertFailsWith<IllegalStateException> { system.runUntil { false } }.message)
    }
}
