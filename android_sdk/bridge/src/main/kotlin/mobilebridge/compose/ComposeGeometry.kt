package mobilebridge.compose

import androidx.compose.ui.layout.LayoutCoordinates
import androidx.compose.ui.layout.LayoutInfo
import androidx.compose.ui.semantics.SemanticsNode
import mobilebridge.core.tree.Rect
import mobilebridge.view.ViewGeometry

/**
 * The screen bounds and opacity of a Compose layout: the counterpart of [ViewGeometry].
 *
 * @property viewGeometry the geometry of the Compose view that draws the layout
 * @property opacity the opacity relative to that view
 */
internal class ComposeGeometry private constructor(
    val viewGeometry: ViewGeometry,
    val layout: LayoutInfo,
    private val coordinates: LayoutCoordinates,
    private val root: LayoutCoordinates,
    val opacity: Float,
) {
    constructor(viewGeometry: ViewGeometry, root: LayoutInfo) :
        this(viewGeometry, root, root.coordinates, root.coordinates, opacity = 1f)

    val bounds: Rect = computeBounds(isClipped = false)

    /** The part of [bounds] that is not clipped. */
    val visibleBounds: Rect get() = computeBounds(isClipped = true) intersect viewGeometry.clip

    /** Returns the geometry of the descendant [node], or null if it is not placed or is fully transparent. */
    fun getDescendantGeometry(node: SemanticsNode): ComposeGeometry? {
        if (!node.layoutInfo.isPlaced) return null
        return ComposeReflection.getCoordinates(node)?.let { getDescendantGeometry(node.layoutInfo, it) }
    }

    fun getDescendantGeometry(
        descendant: LayoutInfo,
        descendantCoordinates: LayoutCoordinates = descendant.coordinates,
    ): ComposeGeometry? {
        var alpha = opacity
        var current = descendantCoordinates.takeIf { it.isAttached } ?: return null
        while (current !== coordinates) {
            alpha *= ComposeReflection.getLayerAlpha(current)
            current = current.parentCoordinates ?: break
        }
        return if (alpha > 0f) ComposeGeometry(viewGeometry, descendant, descendantCoordinates, root, alpha) else null
    }

    private fun computeBounds(isClipped: Boolean): Rect {
        val box = root.localBoundingBoxOf(coordinates, isClipped)
        return viewGeometry.toScreenRect(box.left, box.top, box.right, box.bottom)
    }
}
