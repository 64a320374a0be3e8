package mobilebridge.headless

import android.app.Activity
import android.app.Application
import android.content.Intent
import android.os.Looper
import org.robolectric.RuntimeEnvironment
import org.robolectric.Shadows.shadowOf
import org.robolectric.shadow.api.Shadow
import org.robolectric.shadows.ShadowPausedLooper
import org.robolectric.shadows.ShadowView
import java.util.concurrent.TimeUnit
import java.util.concurrent.TimeoutException

/**
 * Provides Android's system behaviour to an app under Robolectric: advances the clock in real time, starts and finishes
 * activities, and focuses, positions and draws windows.
 *
 * Create it with [install]. Call it only on the main thread, which is the thread of a Robolectric test.
 */
class HeadlessSystem private constructor() : AutoCloseable {
    private val looper: ShadowPausedLooper = Shadow.extract(Looper.getMainLooper())
    private val clock = RealTimeClock()
    private val windowController = WindowController()
    internal val stack = ActivityStack()

    /** The activities that have been created and not destroyed, from the root of the task to the top. */
    val activities: List<Activity> get() = stack.activities

    /** Starts the enabled content providers of the app's manifest, in descending `initOrder`. */
    fun startProviders() = AppInstaller(application).startProviders()

    /**
     * Starts an activity and runs the main loop until it is drawn and focused.
     *
     * @param type the activity's class. It does not have to be in the manifest.
     * @return the started activity.
     * @throws ClassCastException if an activity of another class is on top after the launch.
     * @throws IllegalStateException if no activity remains after the launch.
     * @throws TimeoutException if no window has the focus within 120 s.
     */
    fun <T : Activity> launch(type: Class<T>): T {
        val intent = Intent(application, type)
        shadowOf(application.packageManager).addActivityIfNotPresent(intent.component)
        return type.cast(launch(intent))
    }

    /**
     * Starts an activity and runs the main loop until the top activity is drawn and focused.
     *
     * @param intent the intent to resolve against the app's manifest.
     * @return the top activity, which is not the started one if that started another or finished.
     * @throws android.content.ActivityNotFoundException if [intent] targets this app and matches no activity.
     * @throws IllegalStateException if no activity remains after the launch.
     * @throws TimeoutException if no window has the focus within 120 s.
     */
    fun launch(intent: Intent): Activity {
        stack.startActivity(ActivityRequest(intent))
        runUntil(LAUNCH_TIMEOUT_MILLIS) {
            stack.isIdle && (activities.isEmpty() || windowController.hasFocusedWindow)
        }
        return checkNotNull(activities.lastOrNull()) { "No activity remains after launching $intent" }
    }

    /**
     * Runs the main loop in real time until [condition] returns true. An exception from app code propagates.
     *
     * @param timeoutMillis the maximum real time to wait.
     * @param condition evaluated on the main thread between messages.
     * @throws TimeoutException if [condition] is still false after [timeoutMillis].
     */
    fun runUntil(timeoutMillis: Long = 30_000, condition: () -> Boolean) {
        val startNanos = System.nanoTime()
        while (!condition()) {
            if (TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos) > timeoutMillis) {
                throw TimeoutException("condition was still false after timeoutMillis=$timeoutMillis")
            }
            runNextMessage(CONDITION_POLL_MILLIS)
        }
    }

    /** Runs the main loop until the app has finished its last activity. */
    internal fun runUntilAppFinishes() {
        while (activities.isNotEmpty() || !stack.isIdle) runNextMessage(IDLE_POLL_MILLIS)
    }

    /** Updates the windows, then runs one message. If none is due, waits for one for at most [timeoutMillis]. */
    private fun runNextMessage(timeoutMillis: Long) {
        windowController.update()
        if (looper.isIdle) looper.poll(timeoutMillis) else looper.runOneTask()
    }

    /** Destroys all activities and stops the clock. [install] can then be called again. */
    override fun close() {
        try {
            stack.destroyAll()
        } finally {
            clock.close()
            current = null
        }
    }

    companion object {
        private const val LAUNCH_TIMEOUT_MILLIS = 120_000L
        private const val CONDITION_POLL_MILLIS = 2L
        private const val IDLE_POLL_MILLIS = 100L

        /** The installed instance, or null. The shadows read it on any thread. */
        @Volatile
        internal var current: HeadlessSystem? = null
            private set

        /**
         * Installs the system into the current Robolectric test.
         *
         * @return the system, which the caller must [close].
         * @throws IllegalStateException if a system is already installed.
         */
        @JvmStatic
        fun install(): HeadlessSystem {
            check(current == null) { "A HeadlessSystem is already installed. Call close() on it first" }
            // Robolectric disables each of these by default, for compatibility with existing tests.
            System.setProperty("robolectric.createActivityContexts", "true")
            System.setProperty("robolectric.useRealSpinnerSelection", "true")
            System.setProperty("robolectric.windowManager.useRequestedSize", "true")
            System.setProperty("robolectric.areWindowsMarkedVisible", "true")
            ShadowView.setUseRealViewAnimations(true)
            return HeadlessSystem().also { current = it }
        }
    }
}

internal const val LOG_TAG = "Headless"

internal val application: Application get() = RuntimeEnvironment.getApplication()
