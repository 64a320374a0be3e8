package mobilebridge.view

import android.app.Activity
import android.content.Context
import android.content.ContextWrapper
import android.hardware.display.DisplayManager
import android.os.Build
import android.view.Display
import android.view.View
import android.view.Window
import android.view.WindowInsets
import android.view.WindowManager.LayoutParams
import android.view.inputmethod.InputMethodManager
import android.view.inspector.WindowInspector
import android.widget.AbsListView
import mobilebridge.core.tree.Point
import mobilebridge.core.tree.Rect
import mobilebridge.core.tree.Role

/** One of the app's windows, with its position at the time when [windowStack] was created. */
internal class AppWindow(val root: View, val windowStack: WindowStack) {
    val params = root.layoutParams as LayoutParams

    val originPixels = IntArray(2).also(root::getLocationOnScreen)
    val bounds = windowStack.toDp(
        originPixels[0],
        originPixels[1],
        originPixels[0] + root.width,
        originPixels[1] + root.height,
    )

    val isActivity: Boolean get() = params.type == LayoutParams.TYPE_BASE_APPLICATION
    val isTouchable: Boolean get() = !hasFlag(LayoutParams.FLAG_NOT_TOUCHABLE)
    val isFocusable: Boolean get() = !hasFlag(LayoutParams.FLAG_NOT_FOCUSABLE)

    /** True if the window receives every touch, even outside its bounds. */
    val isModal: Boolean get() = isTouchable && isFocusable && !hasFlag(LayoutParams.FLAG_NOT_TOUCH_MODAL)

    /** The role of the element that represents the window. Null for an activity, a toast or a tooltip. */
    val role: Role?
        get() = when {
            isActivity || !isTouchable -> null
            params.type !in LayoutParams.FIRST_SUB_WINDOW..LayoutParams.LAST_SUB_WINDOW -> Role.DIALOG
            isFocusable || root.getVisibleSubtree().any { it is AbsListView } -> Role.MENU
            else -> Role.GROUP
        }

    /** Non-null for an activity or a dialog, and null for a popup. */
    val window: Window? get() = root.readField("mWindow") as? Window

    fun hasFlag(flag: Int): Boolean = params.flags and flag != 0
}

/** A snapshot of the app's windows. UI thread only. */
internal class WindowStack(
    private val context: Context,
    activityTracker: ActivityTracker,
    val embeddedToolkit: EmbeddedToolkit,
) {
    val density = context.resources.displayMetrics.density
    val screenBounds: Rect = getDisplaySize().let { toDp(0, 0, it.x, it.y) }

    private val roots = getRootViews()

    /** True if a window has been added but is not yet attached. */
    val hasPendingWindow = roots.any { !it.isAttachedToWindow && it.visibility == View.VISIBLE }

    /** The windows from back to front: each activity, followed by the windows that it opened. */
    val windows: List<AppWindow> = roots
        .filter { it.isAttachedToWindow && it.visibility == View.VISIBLE && it.windowVisibility == View.VISIBLE }
        .map { root -> root to activityTracker.entries.find { it.activity?.ownsRootView(root) == true } }
        .filter { (_, owner) -> owner?.isStarted != false }
        .map { (root, owner) ->
            AppWindow(root, this) to (owner?.let(activityTracker.entries::indexOf) ?: Int.MAX_VALUE)
        }
        .sortedWith(compareBy({ (_, activityIndex) -> activityIndex }, { (window, _) -> !window.isActivity }))
        .map { (window, _) -> window }

    /** The window that receives key events. */
    val focusedWindow: AppWindow? = windows.findLast { it.isFocusable }

    /** The window that back navigation would close. Popups such as caret handles and badges are skipped. */
    val frontWindow: AppWindow? get() = windows.findLast { it.isTouchable && it.role != Role.GROUP }

    /** The bounds of the soft keyboard, or null if it is hidden. */
    val keyboardBounds: Rect? = windows.findLast { it.isActivity }?.let(::getKeyboardTop)
        ?.let { screenBounds.copy(top = it / density) }
        ?.takeIf { it.height > MIN_KEYBOARD_HEIGHT_DP }

    /** Returns the window that would receive a touch at [point], ignoring the keyboard. */
    fun findWindowAt(point: Point): AppWindow? =
        windows.findLast { it.isModal || (it.isTouchable && point in it.bounds) }

    fun isUnderKeyboard(window: AppWindow, point: Point): Boolean =
        keyboardBounds != null && point in keyboardBounds && LayoutParams.mayUseInputMethod(window.params.flags)

    fun toDp(left: Int, top: Int, right: Int, bottom: Int) =
        Rect(left / density, top / density, right / density, bottom / density)

    @Suppress("DEPRECATION") // The replacement measures a single window, and requires API 30.
    private fun getDisplaySize() = android.graphics.Point().also {
        context.getSystemService(DisplayManager::class.java)?.getDisplay(Display.DEFAULT_DISPLAY)?.getRealSize(it)
    }

    private fun getKeyboardTop(activityWindow: AppWindow): Int? {
        if (Build.VERSION.SDK_INT >= 30) return getKeyboardTopFromInsets(activityWindow)
        if (context.getSystemService(InputMethodManager::class.java)?.isAcceptingText != true) return null
        val frame = android.graphics.Rect().also(activityWindow.root::getWindowVisibleDisplayFrame)
        return if (frame.isEmpty) null else frame.bottom
    }

    @NewerApi(30)
    private fun getKeyboardTopFromInsets(activityWindow: AppWindow): Int? {
        val height = activityWindow.root.rootWindowInsets?.getInsets(WindowInsets.Type.ime())?.bottom ?: 0
        return if (height > 0) activityWindow.originPixels[1] + activityWindow.root.height - height else null
    }

    private fun Activity.ownsRootView(root: View) = window?.peekDecorView() === root ||
        generateSequence(root.context) { (it as? ContextWrapper)?.baseContext }.any { it === this }

    private fun getRootViews(): List<View> {
        if (Build.VERSION.SDK_INT >= 29) return getRootViewsFromInspector()
        val windowManager = Class.forName("android.view.WindowManagerGlobal").getMethod("getInstance").invoke(null)
        return (windowManager?.readField("mViews") as List<*>).filterIsInstance<View>()
    }

    @NewerApi(29)
    private fun getRootViewsFromInspector(): List<View> = WindowInspector.getGlobalWindowViews()

    private companion object {
        /** More than the height of any navigation bar, and less than that of any keyboard. */
        const val MIN_KEYBOARD_HEIGHT_DP = 100
    }
}
