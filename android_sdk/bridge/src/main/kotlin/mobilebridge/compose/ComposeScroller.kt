package mobilebridge.compose

import androidx.compose.foundation.gestures.ScrollableState
import androidx.compose.ui.semantics.ScrollAxisRange
import androidx.compose.ui.semantics.SemanticsActions
import androidx.compose.ui.semantics.SemanticsNode
import androidx.compose.ui.semantics.SemanticsProperties
import androidx.compose.ui.semantics.getOrNull
import androidx.compose.ui.unit.LayoutDirection
import mobilebridge.core.tree.Direction

/**
 * Scrolls a column, a row, a lazy list or grid, or a pager. It uses the `ScrollableState`, because the semantics action
 * only starts an animation and does not report the distance.
 *
 * @property forwardDirection the direction in which the viewport moves as the state's offset increases
 */
internal class ComposeScroller private constructor(
    private val state: ScrollableState,
    private val range: ScrollAxisRange,
    private val forwardDirection: Direction,
) {
    val isPager: Boolean get() = ComposeReflection.getPageStride(state) != null

    val canScrollAtAll: Boolean get() = Direction.entries.any(::canScroll)

    fun scrollsOnAxis(direction: Direction) = direction.isVertical == forwardDirection.isVertical

    fun canScroll(direction: Direction) = when {
        !scrollsOnAxis(direction) -> false
        direction == forwardDirection -> range.value() < range.maxValue()
        else -> range.value() > 0
    }

    /** Returns the distance scrolled in pixels. */
    fun scroll(direction: Direction, pixels: Int): Float {
        val sign = if (direction == forwardDirection) 1f else -1f
        return sign * state.dispatchRawDelta(sign * (ComposeReflection.getPageStride(state) ?: pixels))
    }

    companion object {
        /** Returns null if a user cannot scroll [node]. */
        fun fromNode(node: SemanticsNode): ComposeScroller? {
            val config = node.config
            if (SemanticsActions.ScrollBy !in config) return null
            val verticalRange = config.getOrNull(SemanticsProperties.VerticalScrollAxisRange)
            val range = verticalRange ?: config.getOrNull(SemanticsProperties.HorizontalScrollAxisRange) ?: return null
            val isMirrored = node.layoutInfo.layoutDirection == LayoutDirection.Rtl
            val forwardDirection = when {
                verticalRange != null -> if (range.reverseScrolling) Direction.UP else Direction.DOWN
                else -> if (range.reverseScrolling != isMirrored) Direction.LEFT else Direction.RIGHT
            }
            return ComposeScroller(ComposeReflection.getScrollState(node) ?: return null, range, forwardDirection)
        }
    }
}
