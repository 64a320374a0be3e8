package mobilebridge.view

import android.view.ViewGroup
import android.view.WindowManager
import android.widget.EditText
import android.widget.TextView
import mobilebridge.core.tree.ElementTree
import mobilebridge.core.tree.NodeHandle
import mobilebridge.core.tree.Obstruction
import mobilebridge.core.tree.Point
import mobilebridge.core.tree.Rect
import mobilebridge.core.tree.Role
import mobilebridge.core.tree.TreeNode

/** Builds one [ElementTree] from all windows. UI thread only. */
internal class TreeReader(private val windowStack: WindowStack, private val keyResolver: KeyResolver) {
    val tree = ElementTree(windowStack.screenBounds)

    fun readTree(): ElementTree {
        val topModalIndex = windowStack.windows.indexOfLast { it.isModal }
        windowStack.windows.forEachIndexed { windowIndex, window ->
            tree.windowIndex = windowIndex
            val geometry = ViewGeometry(window, isCovered = windowIndex < topModalIndex)
            if (window === windowStack.focusedWindow) tree.hiddenFocusedField = readHiddenFocusedField(geometry)
            val role = window.role
            if (role == null) {
                readView(geometry, null)
            } else {
                val container = geometry.createNode(ViewHandle(geometry), role, null)
                container.text = findWindowTitle(window)
                // A window's root can be a single TextView, which is then both the container and its content.
                if (window.root is TextView) container.text = window.root.text.toString().ifEmpty { null }
                readChildren(geometry, tree.add(container))
                if (role == Role.GROUP && container.text == null) tree.removeIfEmpty(container)
            }
        }
        windowStack.keyboardBounds?.let { tree.add(TreeNode(KeyboardHandle, Role.KEYBOARD, null, it, it)) }
        return tree
    }

    /** Adds the view of [geometry] and its descendants. A non-null [key] overrides the view's own key. */
    fun readView(geometry: ViewGeometry, parent: TreeNode?, key: String? = null) {
        if (geometry.view.animation?.hasStarted() == false) tree.mayAnimate = true
        val kind = ViewKind.fromView(geometry.view)
        if (kind == ViewKind.COMPOSE) return windowStack.embeddedToolkit.readNodes(geometry, parent, this)
        val node = mapViewToNode(geometry, kind, parent, keyResolver, key)
        // A dialog's title is reported as the text of the dialog.
        if (node?.role == Role.TEXT && parent?.role == Role.DIALOG && keyResolver.isTitle(geometry.view)) return
        val childParent = if (node == null) parent else tree.add(node)
        if (kind.hasReadableChildren) {
            readChildren(geometry, childParent)
        } else {
            readVirtualElements(geometry, kind, childParent)
        }
    }

    /** A row of code digits is often drawn over a transparent field, which receives the keyboard's input. */
    private fun readHiddenFocusedField(rootGeometry: ViewGeometry): TreeNode? {
        val field = rootGeometry.view.findFocus() as? EditText ?: return null
        if (!field.isShown || field.selfAndAncestors.all { it.alpha > 0f }) return null
        val (x, y) = IntArray(2).also(field::getLocationOnScreen)
        val bounds = windowStack.toDp(x, y, x + field.width, y + field.height)
        val geometry = rootGeometry.createHostedGeometry(field, bounds, clip = Rect(0f, 0f, 0f, 0f), alpha = 0f)
        return mapViewToNode(geometry, ViewKind.FIELD, null, keyResolver, null)
    }

    private fun readChildren(geometry: ViewGeometry, parent: TreeNode?) {
        readVirtualElements(geometry, ViewKind.fromView(geometry.view), parent)
        val group = geometry.view as? ViewGroup ?: return
        val clip = geometry.getChildClip()
        val drawer = findOpenDrawer(group)
        for (index in 0 until group.childCount) {
            val child = group.getChildAt(index)
            val isCovered = drawer != null && child !== drawer
            readView(geometry.getChildGeometry(child, clip, isCovered) ?: continue, parent)
        }
    }

    private fun readVirtualElements(geometry: ViewGeometry, kind: ViewKind, parent: TreeNode?) {
        if (kind == ViewKind.MONTH) VirtualElements.readDays(geometry, parent, tree)
        if (geometry.view is TextView && kind != ViewKind.FIELD) VirtualElements.readLinks(geometry, parent, tree)
        if (kind == ViewKind.PLAIN || kind == ViewKind.GROUP || kind == ViewKind.IMAGE) {
            AccessibilityNodes.readNodes(geometry, parent, tree)
        }
        ElementRegistry.readEntries(geometry, parent, tree)
    }

    private fun findWindowTitle(window: AppWindow): String? {
        if (window.params.type != WindowManager.LayoutParams.TYPE_APPLICATION) return null
        val title = window.root.getVisibleSubtree().find { it is TextView && keyResolver.isTitle(it) } as TextView?
        return title?.text?.toString()?.ifEmpty { null }
    }
}

/** The soft keyboard. It belongs to another process, so touch events cannot be sent to it. */
internal object KeyboardHandle : NodeHandle {
    override val identity: Any get() = this

    override fun findObstruction(point: Point, tree: ElementTree) = Obstruction(null)
}
