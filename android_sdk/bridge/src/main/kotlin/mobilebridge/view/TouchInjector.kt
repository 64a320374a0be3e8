package mobilebridge.view

import android.os.Handler
import android.os.Looper
import android.os.SystemClock
import android.view.InputDevice
import android.view.MotionEvent
import android.view.ViewConfiguration
import android.view.WindowManager.LayoutParams
import android.widget.AbsListView
import mobilebridge.core.tree.Point
import mobilebridge.core.tree.Refusal
import mobilebridge.core.tree.RefusalCode
import mobilebridge.core.ui.Pointer

/** Runs [sendInput]. If one of the app's handlers throws, the app crashes, as it would on real input. */
internal inline fun dispatchAsUser(sendInput: () -> Unit) {
    try {
        sendInput()
    } catch (error: Exception) {
        Handler(Looper.getMainLooper()).postAtFrontOfQueue { throw error }
    }
}

/**
 * Enters touch mode, as a real touch does. Outside touch mode, such as after a key press, a ListView jumps back to its
 * selected row. The only public way to enter it is an event injected at the window level, so this injects a zero
 * scroll, which views ignore.
 */
internal fun enterTouchMode(window: AppWindow) {
    if (window.root.isInTouchMode) return
    val nowMillis = SystemClock.uptimeMillis()
    val event = MotionEvent.obtain(nowMillis, nowMillis, MotionEvent.ACTION_SCROLL, -1f, -1f, 0)
    window.window?.injectInputEvent(event.apply { source = InputDevice.SOURCE_TOUCHSCREEN })
}

/** A pointer that goes down at `start`. As on a device, the window that receives the down event receives the rest. */
internal class TouchInjector(private val windowStack: WindowStack, start: Point) : Pointer {
    private val downTimeMillis = SystemClock.uptimeMillis()
    private val window =
        windowStack.findWindowAt(start) ?: throw Refusal(RefusalCode.OFF_SCREEN, "the app has no window at $start")

    /** A ListView displays a row's pressed state briefly before it calls the click listener. */
    override val handlerDelayMillis: Long = when (HitTester.findTouchReceiver(window, start)) {
        is AbsListView -> ViewConfiguration.getPressedStateDuration() + 1L
        else -> 0
    }

    init {
        if (windowStack.isUnderKeyboard(window, start)) {
            throw Refusal(RefusalCode.COVERED, "$start is on the keyboard; use enter_text or press_key")
        }
        windowStack.windows.takeLastWhile { it !== window }
            .filter { it.hasFlag(LayoutParams.FLAG_WATCH_OUTSIDE_TOUCH) }
            .forEach { sendEvent(it, MotionEvent.ACTION_OUTSIDE, start, 0) }
        enterTouchMode(window)
        sendEvent(window, MotionEvent.ACTION_DOWN, start, 0)
    }

    override fun moveTo(point: Point, elapsedMillis: Long) =
        sendEvent(window, MotionEvent.ACTION_MOVE, point, elapsedMillis)

    override fun liftAt(point: Point, elapsedMillis: Long) =
        sendEvent(window, MotionEvent.ACTION_UP, point, elapsedMillis)

    private fun sendEvent(target: AppWindow, action: Int, point: Point, elapsedMillis: Long) {
        if (!target.root.isAttachedToWindow) return
        val properties = MotionEvent.PointerProperties().apply {
            id = 0
            toolType = MotionEvent.TOOL_TYPE_FINGER
        }
        val coordinates = MotionEvent.PointerCoords().apply {
            x = point.x * windowStack.density
            y = point.y * windowStack.density
            pressure = 1f
            size = 1f
        }
        val event = MotionEvent.obtain(
            downTimeMillis, downTimeMillis + elapsedMillis, action, 1, arrayOf(properties), arrayOf(coordinates),
            0, 0, 1f, 1f, 0, 0, InputDevice.SOURCE_TOUCHSCREEN, 0,
        )
        // The event is created in screen coordinates and then offset, so that getRawX and getRawY are correct.
        event.offsetLocation(-target.originPixels[0].toFloat(), -target.originPixels[1].toFloat())
        dispatchAsUser { target.root.dispatchTouchEvent(event) }
        event.recycle()
    }
}
