package mobilebridge.view

import android.graphics.RectF
import android.view.View
import android.view.ViewGroup
import android.view.animation.Animation
import android.view.animation.AnimationUtils
import mobilebridge.core.tree.NodeHandle
import mobilebridge.core.tree.Rect
import mobilebridge.core.tree.Role
import mobilebridge.core.tree.TreeNode

/**
 * The screen bounds of a view, and the state that it inherits from its ancestors.
 *
 * It is computed top-down during traversal, because `getLocationOnScreen` walks all ancestors for each view.
 *
 * @property clip the region to which the ancestors clip the view
 */
internal class ViewGeometry private constructor(
    val view: View,
    val window: AppWindow,
    val bounds: Rect,
    val clip: Rect,
    val opacity: Float,
    val isAnimated: Boolean,
    val isCovered: Boolean,
) {
    constructor(window: AppWindow, isCovered: Boolean) : this(
        view = window.root,
        window = window,
        bounds = window.bounds,
        clip = window.bounds intersect window.windowStack.screenBounds,
        opacity = 1f,
        isAnimated = false,
        isCovered = isCovered,
    )

    /** Screen dp for each pixel of the view. */
    private val scaleX = if (view.width > 0) bounds.width / view.width else 1 / window.windowStack.density
    private val scaleY = if (view.height > 0) bounds.height / view.height else 1 / window.windowStack.density

    /** Converts a rectangle in the view's pixels to screen dp. */
    fun toScreenRect(left: Float, top: Float, right: Float, bottom: Float) = Rect(
        bounds.left + left * scaleX,
        bounds.top + top * scaleY,
        bounds.left + right * scaleX,
        bounds.top + bottom * scaleY,
    )

    fun toScreenRect(pixelBounds: android.graphics.Rect) = toScreenRect(
        pixelBounds.left.toFloat(),
        pixelBounds.top.toFloat(),
        pixelBounds.right.toFloat(),
        pixelBounds.bottom.toFloat(),
    )

    /** Creates a node for the view, or for a part of it with the given [bounds] and [clip]. */
    fun createNode(
        handle: NodeHandle,
        role: Role,
        parent: TreeNode?,
        bounds: Rect = this.bounds,
        clip: Rect = this.clip,
    ) = TreeNode(handle, role, parent, bounds, bounds intersect clip).also { node ->
        node.opacity = opacity
        node.isAnimated = isAnimated
        node.isCovered = isCovered
    }

    /** Returns the region to which the view's children are clipped. */
    fun getChildClip(): Rect {
        val group = view as ViewGroup
        val outerClip = if ((group.parent as? ViewGroup)?.clipChildren == false) clip else bounds intersect clip
        val isPadded = group.paddingLeft or group.paddingTop or group.paddingRight or group.paddingBottom != 0
        if (!isPadded || !group.clipToPadding) return outerClip
        return outerClip intersect toScreenRect(
            group.paddingLeft.toFloat(),
            group.paddingTop.toFloat(),
            (group.width - group.paddingRight).toFloat(),
            (group.height - group.paddingBottom).toFloat(),
        )
    }

    /** Returns the geometry of a direct [child], or null if it is invisible or fully transparent. */
    fun getChildGeometry(child: View, clip: Rect = getChildClip(), isCovered: Boolean = false): ViewGeometry? {
        if (child.visibility != View.VISIBLE) return null
        val alpha = child.alpha
        if (alpha <= 0f) return null
        val localBounds = RectF(0f, 0f, child.width.toFloat(), child.height.toFloat())
        child.matrix.let { if (!it.isIdentity) it.mapRect(localBounds) }
        val x = child.left - view.scrollX
        val y = child.top - view.scrollY
        val bounds = toScreenRect(
            localBounds.left + x,
            localBounds.top + y,
            localBounds.right + x,
            localBounds.bottom + y,
        )
        val isAnimated = isAnimated || child.animation?.isPlaying == true
        return ViewGeometry(child, window, bounds, clip, opacity * alpha, isAnimated, this.isCovered || isCovered)
    }

    /** Returns the geometry of a [descendant] whose bounds, clip and alpha are set by another toolkit. */
    fun createHostedGeometry(descendant: View, bounds: Rect, clip: Rect, alpha: Float) =
        ViewGeometry(descendant, window, bounds, clip, opacity * alpha, isAnimated, isCovered)

    /**
     * An `Animation` moves only the drawing. An infinite one is ignored: it is a spinner or a pulse that stays in
     * place.
     */
    private val Animation.isPlaying: Boolean
        get() = repeatCount != Animation.INFINITE &&
            startTime > 0 &&
            AnimationUtils.currentAnimationTimeMillis() < startTime + computeDurationHint()
}
