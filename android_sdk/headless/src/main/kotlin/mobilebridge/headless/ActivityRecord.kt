package mobilebridge.headless

import android.app.Activity
import android.content.Intent
import android.content.pm.ActivityInfo
import android.os.Bundle
import android.view.View
import android.view.WindowManager
import android.view.WindowManagerGlobal
import org.robolectric.Robolectric
import org.robolectric.Shadows.shadowOf
import org.robolectric.android.controller.ActivityController
import org.robolectric.util.ReflectionHelpers
import java.util.Collections
import java.util.WeakHashMap

/**
 * One entry of the activity stack, and the lifecycle of its activity.
 *
 * As on a device, the activity is created when it first becomes visible, and new intents and results are queued until
 * it next resumes. A transition to a state that the activity has already reached does nothing.
 */
internal class ActivityRecord(private val intent: Intent, val info: ActivityInfo, var resultTarget: ResultTarget?) {
    private enum class LifecycleState { NOT_CREATED, CREATED, STOPPED, STARTED, RESUMED }

    private var state = LifecycleState.NOT_CREATED
    private var controller: ActivityController<out Activity>? = null
    private val instances: MutableSet<Activity> = Collections.newSetFromMap(WeakHashMap())
    private val pendingDeliveries = ArrayDeque<(ActivityController<out Activity>) -> Unit>()
    private var savedState: Bundle? = null
    private var nonConfigurationInstances: Any? = null

    val activity: Activity? get() = controller?.get()

    val isNoHistory: Boolean
        get() = info.flags and ActivityInfo.FLAG_NO_HISTORY != 0 ||
            intent.flags and Intent.FLAG_ACTIVITY_NO_HISTORY != 0

    /** Whether the activity's window hides the activities below it. */
    val isOpaque: Boolean
        get() {
            val window = activity?.window ?: return false
            val translucentAttribute = android.R.styleable.Window_windowIsTranslucent
            return !window.isFloating && !window.windowStyle.getBoolean(translucentAttribute, false)
        }

    /** Returns whether [activity] is this record's current instance, or one from before a recreation. */
    fun hasInstance(activity: Activity) = activity in instances

    fun deliverIntent(newIntent: Intent) = enqueueDelivery { it.newIntent(newIntent) }

    fun deliverResult(result: ActivityResult) = enqueueDelivery { controller ->
        val target = result.target
        shadowOf(controller.get())
            .internalCallDispatchActivityResult(target.fragmentId, target.requestCode, result.code, result.data)
    }

    private fun enqueueDelivery(delivery: (ActivityController<out Activity>) -> Unit) {
        pause()
        pendingDeliveries += delivery
    }

    fun show() {
        val controller = controller ?: createActivity()
        val activity = controller.get()
        if (state >= LifecycleState.STARTED || activity.isFinishing) return
        if (state == LifecycleState.STOPPED) {
            controller.restart()
        } else {
            controller.start()
            savedState?.let(controller::restoreInstanceState)
            controller.postCreate(savedState)
        }
        state = LifecycleState.STARTED
        setWindowsVisible(activity, true)
    }

    fun resume() {
        show()
        val controller = controller ?: return
        if (state != LifecycleState.STARTED || controller.get().isFinishing) return
        while (pendingDeliveries.isNotEmpty()) pendingDeliveries.removeFirst().invoke(controller)
        controller.resume().topActivityResumed(true)
        state = LifecycleState.RESUMED
    }

    fun pause() {
        if (state != LifecycleState.RESUMED) return
        controller?.topActivityResumed(false)?.pause()
        state = LifecycleState.STARTED
    }

    fun stop() {
        pause()
        val controller = controller?.takeIf { state == LifecycleState.STARTED } ?: return
        setWindowsVisible(controller.get(), false)
        controller.stop()
        state = LifecycleState.STOPPED
    }

    /** Marks the activity as finishing. Returns its result, or null if no activity requested one. */
    fun finish(): ActivityResult? {
        activity?.let { ReflectionHelpers.setField(it, "mFinished", true) }
        val shadow = activity?.let(::shadowOf)
        return resultTarget?.let { target ->
            ActivityResult(target, shadow?.resultCode ?: Activity.RESULT_CANCELED, shadow?.resultIntent)
        }
    }

    fun destroy() {
        stop()
        val activity = activity ?: return
        val windowTokens = getRootViews(activity).mapNotNull { it.windowToken } + activity.activityToken
        controller?.destroy()
        // Closes the popups and dialogs that the activity leaked.
        windowTokens.forEach { WindowManagerGlobal.getInstance().closeAll(it, null, null) }
        controller = null
        state = LifecycleState.NOT_CREATED
    }

    /** Saves the activity's state and destroys it, as `Activity.recreate` does. The next [show] recreates it. */
    fun destroyForRecreation() {
        val controller = controller ?: return
        ReflectionHelpers.setField(controller.get(), "mChangingConfigurations", true)
        stop()
        savedState = Bundle().also(controller::saveInstanceState)
        nonConfigurationInstances =
            ReflectionHelpers.callInstanceMethod(controller.get(), "retainNonConfigurationInstances")
        destroy()
    }

    private fun createActivity(): ActivityController<out Activity> {
        val type = Class.forName(info.targetActivity ?: info.name).asSubclass(Activity::class.java)
        val newController = Robolectric.buildActivity(type, intent)
        controller = newController
        instances += newController.get()
        ReflectionHelpers.setField(newController.get(), "mLastNonConfigurationInstances", nonConfigurationInstances)
        nonConfigurationInstances = null
        shadowOf(newController.get()).setCallingActivity(resultTarget?.activity?.componentName)
        state = LifecycleState.CREATED
        return newController.create(savedState)
    }

    /** Does not use `ActivityController.visible`, which runs the looper from inside a message. */
    private fun setWindowsVisible(activity: Activity, isVisible: Boolean) {
        val decorView = activity.window.decorView
        if (isVisible) {
            activity.window.attributes.type = WindowManager.LayoutParams.TYPE_BASE_APPLICATION
            ReflectionHelpers.setField(activity, "mDecor", decorView)
            ReflectionHelpers.callInstanceMethod<Unit>(activity, "makeVisible")
        } else {
            decorView.visibility = View.INVISIBLE
        }
        getRootViews(activity).forEach { it.viewRootImpl?.dispatchAppVisibility(isVisible) }
    }

    private fun getRootViews(activity: Activity): List<View> {
        val activityRoots = rootViews.filter { it.windowParams.token == activity.activityToken }
        return activityRoots +
            rootViews.filter { popup -> activityRoots.any { it.windowToken == popup.windowParams.token } }
    }
}
