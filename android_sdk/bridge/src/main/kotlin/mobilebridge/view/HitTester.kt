package mobilebridge.view

import android.graphics.Matrix
import android.view.MotionEvent
import android.view.View
import android.view.ViewGroup
import android.widget.TextView
import mobilebridge.core.tree.ElementTree
import mobilebridge.core.tree.Obstruction
import mobilebridge.core.tree.Point

/** Predicts which view receives a touch, following the dispatch order of the window manager and `ViewGroup`. */
internal object HitTester {
    private val overridesTouchHandling = HashMap<Class<*>, Boolean>()

    /** These classes declare `onTouchEvent`, but consume a tap only if they are clickable. */
    private val PASS_THROUGH_CLASSES = setOf(
        View::class.java.name,
        TextView::class.java.name,
        AndroidXClasses.COORDINATOR_LAYOUT,
        AndroidXClasses.MOTION_LAYOUT,
    )

    /** Returns null if the view of [geometry] itself, and none of its children, would receive a touch at [point]. */
    fun findObstruction(geometry: ViewGeometry, point: Point, tree: ElementTree): Obstruction? {
        val windowStack = geometry.window.windowStack
        if (windowStack.isUnderKeyboard(geometry.window, point)) return Obstruction(tree[KeyboardHandle])
        val window = windowStack.findWindowAt(point)
        if (window !== geometry.window && window?.role != null) return Obstruction(tree[window.root])
        val receiver = window?.let { findTouchReceiver(it, point, geometry.view) }
        if (receiver === geometry.view) return null
        val embeddedNode = receiver?.takeIf { ViewKind.fromView(it) == ViewKind.COMPOSE }
            ?.let { windowStack.embeddedToolkit.findNodeAt(it, point, tree) }
        return Obstruction(embeddedNode ?: receiver?.selfAndAncestors?.firstNotNullOfOrNull(tree::get))
    }

    /** Returns the view that would consume a touch at [point], or [target] if dispatch reaches it first. */
    fun findTouchReceiver(window: AppWindow, point: Point, target: View? = null): View? {
        val density = window.windowStack.density
        val x = point.x * density - window.originPixels[0]
        val y = point.y * density - window.originPixels[1]
        return findReceiverInView(window.root, x, y, target, window.windowStack.embeddedToolkit)
    }

    private fun findReceiverInView(view: View, x: Float, y: Float, target: View?, toolkit: EmbeddedToolkit): View? {
        val pointerEvents = getPointerEvents(view)
        if (pointerEvents == "NONE") return findInertTarget(view, target)
        if (pointerEvents == "BOX_ONLY") return findInertTarget(view, target) ?: view
        if (ViewKind.fromView(view) == ViewKind.COMPOSE) {
            // Compose decides whether it consumes the touch, and whether a hosted view receives it.
            val delegate = if (view === target) view else toolkit.findTouchReceiver(view, x, y) ?: return null
            if (delegate === view) return view
            return findReceiverInView(delegate, x - delegate.left, y - delegate.top, target, toolkit) ?: view
        }
        if (view is ViewGroup) {
            val drawer = findOpenDrawer(view)
            val hitChildren = (drawer?.let(::listOf) ?: view.children).mapNotNull { child ->
                toChildCoordinates(child, x + view.scrollX, y + view.scrollY)?.let { child to it }
            }
            for ((child, localPoint) in hitChildren.sortedBy { (child, _) -> child.z }.asReversed()) {
                return findReceiverInView(child, localPoint[0], localPoint[1], target, toolkit) ?: continue
            }
            // The scrim consumes touches outside the drawer.
            if (drawer != null && view !== target) return drawer
        }
        if (pointerEvents == "BOX_NONE") return findInertTarget(view, target)?.takeIf { it === view }
        return view.takeIf { it === target || consumesTouches(it) }
    }

    /** Returns the name of a React Native view's `pointerEvents` value, or null for any other view. */
    private fun getPointerEvents(view: View) = (view.invokeGetter("getPointerEvents") as? Enum<*>)?.name

    /**
     * Returns [target] if it is in the subtree of [view] and is not a control. A caption that receives no pointer
     * events is not covered: it is what a user touches.
     */
    private fun findInertTarget(view: View, target: View?) =
        target?.takeIf { !it.isClickable && !it.isLongClickable && view in it.selfAndAncestors }

    /**
     * Converts a point to the pixels of [child], or returns null if it is outside. Alpha does not affect hit testing.
     */
    private fun toChildCoordinates(child: View, x: Float, y: Float): FloatArray? {
        if (child.visibility != View.VISIBLE) return null
        val localPoint = floatArrayOf(x - child.left, y - child.top)
        val matrix = child.matrix
        if (!matrix.isIdentity) (Matrix().takeIf(matrix::invert) ?: return null).mapPoints(localPoint)
        return localPoint.takeIf { (x, y) -> x >= 0 && y >= 0 && x < child.width && y < child.height }
    }

    private fun consumesTouches(view: View): Boolean = view.isClickable ||
        view.isLongClickable ||
        (view.isEnabled && view.readField("mListenerInfo")?.readField("mOnTouchListener") != null) ||
        overridesTouchHandling.getOrPut(view.javaClass) {
            val declaringClass = view.javaClass.getMethod("onTouchEvent", MotionEvent::class.java).declaringClass
            declaringClass.name !in PASS_THROUGH_CLASSES
        }
}
