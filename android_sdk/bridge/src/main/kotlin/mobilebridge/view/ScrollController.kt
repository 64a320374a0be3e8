package mobilebridge.view

import android.view.View
import android.view.ViewGroup
import android.widget.AbsListView
import android.widget.HorizontalScrollView
import mobilebridge.core.tree.Direction

/** Scrolls any scroll container by an exact number of pixels, without a fling. */
internal object ScrollController {
    fun scrollsOnAxis(view: View, direction: Direction): Boolean = when (ViewKind.fromView(view)) {
        ViewKind.SCROLL_VIEW, ViewKind.LIST_VIEW -> direction.isVertical != (view is HorizontalScrollView)

        ViewKind.PAGER -> direction.isVertical == (view.invokeGetter("getOrientation") == 1)

        ViewKind.RECYCLER_VIEW -> view.invokeGetter("getLayoutManager")
            ?.invokeGetter(if (direction.isVertical) "canScrollVertically" else "canScrollHorizontally") == true

        else -> Direction.entries.any { it.isVertical == direction.isVertical && canScrollContent(view, it) }
    }

    fun canScroll(view: View, direction: Direction): Boolean {
        if (canScrollContent(view, direction)) return true
        val appBar = findCollapsibleAppBar(view, direction) ?: return false
        val collapsedPixels = (appBar.parent as View).paddingTop - appBar.top
        if (direction == Direction.UP) return collapsedPixels > 0
        return collapsedPixels < (appBar.invokeGetter("getTotalScrollRange") as? Int ?: 0)
    }

    /** Returns the distance scrolled in pixels. For a recycling list, [pixels] must be at most half of its length. */
    fun scroll(view: View, direction: Direction, pixels: Int): Int {
        if (ViewKind.fromView(view) == ViewKind.PAGER) return scrollPage(view, direction)
        val appBar = findCollapsibleAppBar(view, direction)
        if (appBar == null || !view.startNestedScroll(View.SCROLL_AXIS_VERTICAL)) {
            return scrollContent(view, direction, pixels)
        }
        // The toolbar collapses before the content moves, and expands after the content has reached its top.
        val sign = direction.sign
        val initialAppBarTop = appBar.top
        val consumed = IntArray(2).also { view.dispatchNestedPreScroll(0, sign * pixels, it, null) }
        val remainingPixels = pixels - sign * consumed[1]
        val movedPixels = scrollContent(view, direction, remainingPixels)
        view.dispatchNestedScroll(0, sign * movedPixels, 0, sign * (remainingPixels - movedPixels), null)
        view.stopNestedScroll()
        return movedPixels + sign * (initialAppBarTop - appBar.top)
    }

    private fun canScrollContent(view: View, direction: Direction) = when {
        view is AbsListView -> direction.isVertical && view.childCount > 0 && view.canScrollList(direction.sign)
        direction.isVertical -> view.canScrollVertically(direction.sign)
        else -> view.canScrollHorizontally(direction.sign)
    }

    /** A list's scroll offset is an estimate, so the distance is measured on the row that stays visible longest. */
    private fun scrollContent(view: View, direction: Direction, pixels: Int): Int {
        fun getOffset(row: View) = if (direction.isVertical) row.top - view.scrollY else row.left - view.scrollX
        val anchorRow = (view as ViewGroup).children.maxByOrNull { direction.sign * getOffset(it) } ?: return 0
        val initialOffset = getOffset(anchorRow)
        if (view is AbsListView) {
            view.scrollListBy(direction.dy * pixels)
        } else {
            view.scrollBy(direction.dx * pixels, direction.dy * pixels)
        }
        return direction.sign * (initialOffset - getOffset(anchorRow))
    }

    private fun scrollPage(pager: View, direction: Direction): Int {
        val isMirrored = !direction.isVertical &&
            pager.isInstanceOf(AndroidXClasses.VIEW_PAGER_2) &&
            pager.layoutDirection == View.LAYOUT_DIRECTION_RTL
        val page = pager.invokeGetter("getCurrentItem") as Int + if (isMirrored) -direction.sign else direction.sign
        pager.invokeMethod("setCurrentItem", page, false)
        return if (direction.isVertical) pager.height else pager.width
    }

    /** Returns the `AppBarLayout` that a drag on [view] would collapse. */
    private fun findCollapsibleAppBar(view: View, direction: Direction): View? {
        if (!direction.isVertical || !view.isNestedScrollingEnabled || !scrollsOnAxis(view, direction)) return null
        val coordinator = view.selfAndAncestors.find { it.isInstanceOf(AndroidXClasses.COORDINATOR_LAYOUT) }
        return (coordinator as ViewGroup?)?.children
            ?.find { it.isInstanceOf(MaterialClasses.APP_BAR) && it.visibility == View.VISIBLE }
    }
}
