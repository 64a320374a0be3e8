package mobilebridge.view

import android.graphics.Rect
import android.os.Build
import android.text.Spanned
import android.text.style.ClickableSpan
import android.view.View
import android.view.accessibility.AccessibilityNodeProvider
import android.widget.TextView
import mobilebridge.core.tree.Action
import mobilebridge.core.tree.ElementTree
import mobilebridge.core.tree.NodeHandle
import mobilebridge.core.tree.Obstruction
import mobilebridge.core.tree.Point
import mobilebridge.core.tree.Role
import mobilebridge.core.tree.TreeNode
import java.util.WeakHashMap

/** An element that a view draws and handles itself. It receives a touch whenever its view does. */
private class VirtualHandle(
    private val geometry: ViewGeometry,
    override val identity: Any,
    override val onTap: Runnable?,
) : NodeHandle {
    override fun findObstruction(point: Point, tree: ElementTree): Obstruction? =
        HitTester.findObstruction(geometry, point, tree)
}

/** Reads the tappable parts of framework views that are not child views. */
internal object VirtualElements {
    private val dayIdentities = WeakHashMap<View, List<Any>>()

    /** Creates a node for the part of a view at [pixelBounds], which are relative to the view. */
    fun createNode(
        geometry: ViewGeometry,
        parent: TreeNode?,
        identity: Any,
        role: Role,
        pixelBounds: Rect,
        onTap: Runnable? = null,
    ): TreeNode {
        val handle = VirtualHandle(geometry, identity, onTap)
        val clip = geometry.bounds intersect geometry.clip
        return geometry.createNode(handle, role, parent, geometry.toScreenRect(pixelBounds), clip)
            .apply { isEnabled = geometry.view.isEnabled }
    }

    /** Adds the days of a DatePicker's month view, which exposes them as accessibility nodes with the day as ID. */
    @Suppress("DEPRECATION") // The month view sets no other bounds.
    fun readDays(geometry: ViewGeometry, parent: TreeNode?, tree: ElementTree) {
        val provider = geometry.view.accessibilityNodeProvider ?: return
        if ((geometry.bounds intersect geometry.clip).isEmpty) return
        val monthInfo = provider.createAccessibilityNodeInfo(AccessibilityNodeProvider.HOST_VIEW_ID) ?: return
        val identities = dayIdentities.getOrPut(geometry.view) { List(31) { Any() } }
        for ((index, identity) in identities.take(monthInfo.childCount).withIndex()) {
            val day = provider.createAccessibilityNodeInfo(index + 1) ?: continue
            val node = createNode(geometry, parent, identity, Role.BUTTON, Rect().also(day::getBoundsInParent))
            node.text = day.text.toNonEmptyString()
            node.label = day.contentDescription.toNonEmptyString()
            node.actions = listOf(Action.TAP)
            node.isEnabled = day.isEnabled
            node.isSelected = day.isChecked
            tree.add(node)
        }
    }

    /** Adds each link of a TextView, with the bounds of the link's first line. */
    fun readLinks(geometry: ViewGeometry, parent: TreeNode?, tree: ElementTree) {
        val view = geometry.view as TextView
        val text = getLinkedText(view) ?: return
        val layout = view.layout ?: return
        for (link in text.getSpans(0, text.length, ClickableSpan::class.java).sortedBy(text::getSpanStart)) {
            val start = text.getSpanStart(link)
            val end = text.getSpanEnd(link)
            val line = layout.getLineForOffset(start)
            val startX = layout.getPrimaryHorizontal(start)
            val endsOnFirstLine = end < layout.getLineEnd(line)
            val endX = if (endsOnFirstLine) layout.getPrimaryHorizontal(end) else layout.getLineRight(line)
            val pixelBounds = Rect(startX.toInt(), layout.getLineTop(line), endX.toInt(), layout.getLineBottom(line))
            pixelBounds.sort()
            pixelBounds.offset(view.totalPaddingLeft - view.scrollX, view.totalPaddingTop - view.scrollY)
            val node = createNode(geometry, parent, link, Role.LINK, pixelBounds)
            node.text = text.subSequence(start, end).toNonEmptyString()
            node.actions = listOf(Action.TAP)
            tree.add(node)
        }
    }

    /** Returns the link that `LinkMovementMethod` would open for a touch at [point], if the view is a TextView. */
    fun findLinkAt(geometry: ViewGeometry, point: Point): ClickableSpan? {
        val view = geometry.view as? TextView ?: return null
        val text = getLinkedText(view) ?: return null
        val layout = view.layout ?: return null
        val bounds = geometry.bounds
        val x = (point.x - bounds.left) * view.width / bounds.width - view.totalPaddingLeft + view.scrollX
        val y = (point.y - bounds.top) * view.height / bounds.height - view.totalPaddingTop + view.scrollY
        val line = layout.getLineForVertical(y.toInt())
        val isOnText = y >= 0 && y <= layout.height && x in layout.getLineLeft(line)..layout.getLineRight(line)
        // Before API 35, a touch outside the text opens the link at the nearest character.
        if (!isOnText && Build.VERSION.SDK_INT >= 35) return null
        val offset = layout.getOffsetForHorizontal(line, x)
        return text.getSpans(offset, offset, ClickableSpan::class.java).firstOrNull()
    }

    private fun getLinkedText(view: TextView): Spanned? =
        if (view.movementMethod == null || TextInput.isSecure(view)) null else view.text as? Spanned
}
