package mobilebridge.view

import android.graphics.Rect
import android.view.View
import mobilebridge.core.tree.Action
import mobilebridge.core.tree.ElementTree
import mobilebridge.core.tree.Role
import mobilebridge.core.tree.TreeNode
import java.io.Closeable

/** The elements from `MobileBridge.register`. They are stored in a tag of their view, so they are collected with it. */
internal object ElementRegistry {
    /** A tag key must look like an app's resource ID. No package uses this value, and the AAR needs no resources. */
    private const val TAG_KEY = 0x4D42_0001

    val ROLES = listOf(Role.BUTTON, Role.LINK, Role.TAB, Role.ITEM, Role.TEXT, Role.IMAGE, Role.GROUP)
    private val NON_INTERACTIVE_ROLES = setOf(Role.TEXT, Role.IMAGE, Role.GROUP)

    class Entry(
        val key: String?,
        val text: String?,
        val label: String?,
        val role: Role,
        val bounds: Rect?,
        val onTap: Runnable?,
    )

    /** Adds [entry], replacing any entry with the same key, as happens when a row is bound again. */
    fun addEntry(view: View, entry: Entry): Closeable {
        view.setTag(TAG_KEY, getEntries(view).filter { it.key == null || it.key != entry.key } + entry)
        return Closeable { view.setTag(TAG_KEY, getEntries(view) - entry) }
    }

    fun readEntries(geometry: ViewGeometry, parent: TreeNode?, tree: ElementTree) {
        for (entry in getEntries(geometry.view)) {
            val pixelBounds = entry.bounds ?: Rect(0, 0, geometry.view.width, geometry.view.height)
            val node = VirtualElements.createNode(geometry, parent, entry, entry.role, pixelBounds, entry.onTap)
            node.key = entry.key
            node.text = entry.text
            node.label = entry.label
            if (entry.onTap != null || entry.role !in NON_INTERACTIVE_ROLES) node.actions = listOf(Action.TAP)
            tree.add(node)
        }
    }

    fun hasEntries(view: View) = getEntries(view).isNotEmpty()

    private fun getEntries(view: View): List<Entry> =
        (view.getTag(TAG_KEY) as List<*>?)?.filterIsInstance<Entry>().orEmpty()
}
