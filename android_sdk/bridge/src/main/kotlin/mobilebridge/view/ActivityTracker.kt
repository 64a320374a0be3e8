package mobilebridge.view

import android.app.Activity
import android.app.Application
import android.os.Bundle
import android.os.SystemClock
import java.lang.ref.WeakReference

/** Tracks the app's back stack through activity lifecycle callbacks. UI thread only. */
internal class ActivityTracker : Application.ActivityLifecycleCallbacks {
    /** A back stack entry. It persists while the system destroys and recreates its activity. */
    class Entry(val activityClass: Class<*>) {
        var reference = WeakReference<Activity>(null)
        var isStarted = false
        var isResumed = false
        val activity: Activity? get() = reference.get()
    }

    private val mutableEntries = ArrayList<Entry>()

    /** The entries from the root to the top, excluding finishing activities. */
    val backStack: List<Entry> get() = mutableEntries.filter { it.activity?.isFinishing != true }
    val entries: List<Entry> get() = mutableEntries
    val topActivity: Activity? get() = backStack.lastOrNull()?.activity

    /** The uptime of the last lifecycle callback or call of [expectResume]. */
    var lastChangeUptimeMillis = 0L
        private set
    private var isResumePending = false

    /** True when the top activity is resumed and no other is visible, which marks the end of a transition. */
    val isSettled: Boolean
        get() = !isResumePending && backStack.lastOrNull()?.isResumed == true && entries.count { it.isStarted } == 1

    /** Call this after `startActivity`. The system responds with a delay, and nothing else shows the pending start. */
    fun expectResume() {
        isResumePending = true
        lastChangeUptimeMillis = SystemClock.uptimeMillis()
    }

    override fun onActivityCreated(activity: Activity, savedInstanceState: Bundle?) {
        val restored = mutableEntries.findLast { it.activityClass == activity.javaClass && it.activity == null }
            ?.takeIf { savedInstanceState != null }
        (restored ?: Entry(activity.javaClass).also(mutableEntries::add)).reference = WeakReference(activity)
    }

    override fun onActivityStarted(activity: Activity) = updateEntry(activity) { isStarted = true }

    override fun onActivityResumed(activity: Activity) = updateEntry(activity) {
        isResumed = true
        isResumePending = false
        mutableEntries.remove(this)
        mutableEntries.add(this)
    }

    override fun onActivityPaused(activity: Activity) = updateEntry(activity) { isResumed = false }

    override fun onActivityStopped(activity: Activity) = updateEntry(activity) { isStarted = false }

    override fun onActivityDestroyed(activity: Activity) = updateEntry(activity) {
        reference.clear()
        if (activity.isFinishing) mutableEntries.remove(this)
    }

    override fun onActivitySaveInstanceState(activity: Activity, outState: Bundle) {}

    private fun updateEntry(activity: Activity, change: Entry.() -> Unit) {
        lastChangeUptimeMillis = SystemClock.uptimeMillis()
        // An activity that was created before the bridge started has no entry yet.
        if (mutableEntries.none { it.activity === activity }) onActivityCreated(activity, null)
        mutableEntries.first { it.activity === activity }.change()
    }
}
