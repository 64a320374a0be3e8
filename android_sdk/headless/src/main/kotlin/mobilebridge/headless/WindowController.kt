package mobilebridge.headless

import android.graphics.Canvas
import android.graphics.Rect
import android.os.Handler
import android.os.Looper
import android.os.SystemClock
import android.view.Gravity
import android.view.View
import android.view.ViewTreeObserver
import android.view.WindowManager.LayoutParams
import android.view.WindowManagerGlobal
import org.robolectric.shadow.api.Shadow
import org.robolectric.shadows.ShadowDialog
import org.robolectric.shadows.ShadowView
import org.robolectric.shadows.ShadowViewRootImpl
import org.robolectric.util.ReflectionHelpers
import java.util.Collections
import java.util.WeakHashMap

/** The root view of each window, oldest first. This is the framework's own mutable list, not a copy. */
internal val rootViews: List<View> get() = ReflectionHelpers.getField(WindowManagerGlobal.getInstance(), "mViews")

internal val View.windowParams: LayoutParams get() = layoutParams as LayoutParams

/** Replaces the window manager and the renderer: assigns the focus, positions popups and draws windows. */
internal class WindowController {
    private val handler = Handler(Looper.getMainLooper())
    private val roots = rootViews
    private val registeredObservers: MutableSet<ViewTreeObserver> = Collections.newSetFromMap(WeakHashMap())
    private var focusedRoot: View? = null

    /** Whether the top focusable window has the focus, which implies that it has been laid out. */
    val hasFocusedWindow: Boolean get() = findTopFocusableRoot()?.hasWindowFocus() == true

    fun update() {
        for (root in roots) {
            if (root.isAttachedToWindow && registeredObservers.add(root.viewTreeObserver)) registerDrawListener(root)
        }
        val topRoot = findTopFocusableRoot()
        if (topRoot === focusedRoot) return
        focusedRoot?.setWindowFocus(false)
        topRoot?.setWindowFocus(true)
        focusedRoot = topRoot
        // Robolectric retains every dialog for test assertions, which would leak the dialog's activity.
        ShadowDialog.getShownDialogs().removeAll { !it.isShowing }
    }

    private fun findTopFocusableRoot(): View? = roots.lastOrNull { root ->
        root.isShown && root.windowVisibility == View.VISIBLE &&
            root.windowParams.flags and LayoutParams.FLAG_NOT_FOCUSABLE == 0
    }

    private fun View.setWindowFocus(hasFocus: Boolean) {
        viewRootImpl?.let { Shadow.extract<ShadowViewRootImpl>(it).callWindowFocusChanged(hasFocus) }
    }

    /** Also positions and draws [root] once, because a window is discovered only after its first traversal. */
    private fun registerDrawListener(root: View) {
        root.viewTreeObserver.addOnPreDrawListener {
            positionPopup(root)
            // Posted, because later pre-draw listeners may still move views.
            handler.postAtFrontOfQueue { drawWindow(root) }
            true
        }
        positionPopup(root)
        handler.postAtFrontOfQueue { drawWindow(root) }
    }

    /** Robolectric positions every window relative to the screen, but a popup's position is relative to its parent. */
    private fun positionPopup(root: View) {
        val params = root.windowParams
        val isPopup = params.type in LayoutParams.FIRST_SUB_WINDOW..LayoutParams.LAST_SUB_WINDOW
        if (!isPopup || params.flags and LayoutParams.FLAG_LAYOUT_IN_SCREEN != 0) return
        val parent = roots.find { it.windowToken == params.token } ?: return
        val (left, top) = IntArray(2).also(parent::getLocationOnScreen)
        val parentBounds = Rect(left, top, left + parent.width, top + parent.height)
        val frame = Rect()
        Gravity.apply(params.gravity, root.width, root.height, parentBounds, params.x, params.y, frame)
        if (params.flags and LayoutParams.FLAG_LAYOUT_NO_LIMITS == 0) {
            val displayMetrics = application.resources.displayMetrics
            val screenBounds = Rect(0, 0, displayMetrics.widthPixels, displayMetrics.heightPixels)
            Gravity.applyDisplay(params.gravity, screenBounds, frame)
        }
        root.setAttachInfo("mWindowLeft", frame.left)
        root.setAttachInfo("mWindowTop", frame.top)
    }

    /**
     * Runs the draw pass of [root].
     *
     * A window has no surface under Robolectric, so the framework skips that pass, which also drives flings, view
     * animations and Compose's layout. Recording the display list runs all of these for the invalidated views, without
     * rasterizing.
     */
    private fun drawWindow(root: View) {
        if (!root.isShown) return
        root.setAttachInfo("mDrawingTime", SystemClock.uptimeMillis())
        root.viewTreeObserver.dispatchOnDraw()
        if (ShadowView.useRealGraphics() && root.canHaveDisplayList()) {
            // Called by reflection, because its return type changed in API 29.
            ReflectionHelpers.callInstanceMethod<Any>(root, "updateDisplayListIfDirty")
        } else {
            root.draw(UnclippedCanvas())
        }
    }

    private fun View.setAttachInfo(field: String, value: Any) =
        ReflectionHelpers.setField(ReflectionHelpers.getField<Any>(this, "mAttachInfo"), field, value)

    /** A canvas without a bitmap that rejects nothing, so that no view skips drawing because of the empty clip. */
    @Suppress("OVERRIDE_DEPRECATION", "DEPRECATION")
    private class UnclippedCanvas : Canvas() {
        override fun quickReject(left: Float, top: Float, right: Float, bottom: Float) = false

        override fun quickReject(left: Float, top: Float, right: Float, bottom: Float, type: EdgeType) = false
    }
}
