package mobilebridge.view

import android.graphics.Rect
import android.view.View
import android.view.accessibility.AccessibilityNodeInfo
import android.view.accessibility.AccessibilityNodeInfo.AccessibilityAction
import android.view.accessibility.AccessibilityNodeProvider
import android.widget.RadioButton
import android.widget.Switch
import mobilebridge.core.tree.Action
import mobilebridge.core.tree.ElementTree
import mobilebridge.core.tree.Point
import mobilebridge.core.tree.Role
import mobilebridge.core.tree.TreeNode
import java.util.WeakHashMap

/** Reads the virtual nodes that a custom view exposes to accessibility services, as `ExploreByTouchHelper` does. */
internal object AccessibilityNodes {
    /** The virtual ID that denotes a real view. It is `Int.MAX_VALUE` before API 26. */
    private val REAL_VIEW_IDS = setOf(AccessibilityNodeProvider.HOST_VIEW_ID, Int.MAX_VALUE)

    /** For each view, the identity of each virtual ID in the last read. */
    private val identitiesByView = WeakHashMap<View, Map<Int, Any>>()

    fun readNodes(geometry: ViewGeometry, parent: TreeNode?, tree: ElementTree) {
        val view = geometry.view
        val provider = view.accessibilityNodeProvider ?: return
        // Registered elements describe the same controls, which would make each name ambiguous.
        if (ElementRegistry.hasEntries(view) || (geometry.bounds intersect geometry.clip).isEmpty) return
        val previousIdentities = identitiesByView[view].orEmpty()
        val identities = LinkedHashMap<Int, Any>().also { identitiesByView[view] = it }
        fun readChildren(info: AccessibilityNodeInfo, parentNode: TreeNode?) {
            for (id in getVirtualChildIds(info)) {
                if (id in identities) continue
                val identity = identities.getOrPut(id) { previousIdentities[id] ?: Any() }
                val childInfo = provider.findNodeInfo(id) ?: continue
                val node = createNode(geometry, parentNode, identity, childInfo)
                readChildren(childInfo, if (node == null) parentNode else tree.add(node))
            }
        }
        provider.findNodeInfo(AccessibilityNodeProvider.HOST_VIEW_ID)?.let { readChildren(it, parent) }
    }

    /** Returns the innermost tappable virtual node of [view] at [point]. */
    fun findControlAt(view: View, point: Point, tree: ElementTree): TreeNode? = identitiesByView[view]?.values
        ?.mapNotNull(tree::get)
        ?.findLast { Action.TAP in it.actions && point in it.visibleBounds }

    /** An app's provider rarely runs without an accessibility service, so its exceptions must not fail the read. */
    private fun AccessibilityNodeProvider.findNodeInfo(id: Int) =
        runCatching { createAccessibilityNodeInfo(id) }.getOrNull()

    /** `getChild` requires a connection to an accessibility service. A child's virtual ID is its upper 32 bits. */
    private fun getVirtualChildIds(info: AccessibilityNodeInfo): List<Int> {
        val childIds = info.readField("mChildNodeIds") ?: return emptyList()
        val getMethod = childIds.javaClass.getMethod("get", Int::class.java)
        return List(info.childCount) { ((getMethod.invoke(childIds, it) as Long) shr 32).toInt() } - REAL_VIEW_IDS
    }

    @Suppress("DEPRECATION") // The replacement of isChecked requires API 36.
    private fun createNode(
        geometry: ViewGeometry,
        parent: TreeNode?,
        identity: Any,
        info: AccessibilityNodeInfo,
    ): TreeNode? {
        val isTappable = info.isClickable || AccessibilityAction.ACTION_CLICK in info.actionList
        val text = info.text.takeUnless { info.isPassword }.toNonEmptyString()
        val label = info.contentDescription.toNonEmptyString()
        val role = when {
            info.isCheckable -> getCheckableRole(info)
            isTappable -> Role.BUTTON
            text != null -> Role.TEXT
            label != null -> Role.GROUP
            else -> return null
        }
        val (x, y) = IntArray(2).also(geometry.view::getLocationOnScreen)
        val pixelBounds = Rect().also(info::getBoundsInScreen).apply { offset(-x, -y) }
        return VirtualElements.createNode(geometry, parent, identity, role, pixelBounds).also { node ->
            node.text = text
            node.label = label
            node.actions = when {
                !isTappable -> emptyList()
                info.isCheckable -> listOf(Action.TAP, Action.SET_VALUE)
                else -> listOf(Action.TAP)
            }
            node.isEnabled = node.isEnabled && info.isEnabled
            node.isSelected = info.isSelected
            if (info.isCheckable) node.isChecked = info.isChecked
        }
    }

    private fun getCheckableRole(info: AccessibilityNodeInfo) = when (info.className?.toString()) {
        Switch::class.java.name -> Role.SWITCH
        RadioButton::class.java.name -> Role.RADIO
        else -> Role.CHECKBOX
    }
}
