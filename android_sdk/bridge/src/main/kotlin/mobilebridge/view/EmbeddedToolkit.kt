package mobilebridge.view

import android.app.Activity
import android.view.View
import mobilebridge.core.tree.ElementTree
import mobilebridge.core.tree.Point
import mobilebridge.core.tree.TreeNode

/**
 * A UI toolkit that draws inside a host view of the kind [ViewKind.COMPOSE]. The interface keeps this package
 * independent of the `compose` package. UI thread only.
 */
internal interface EmbeddedToolkit {
    /** Adds the content of the host view of [geometry] to the tree of [reader], in reading order, under [parent]. */
    fun readNodes(geometry: ViewGeometry, parent: TreeNode?, reader: TreeReader)

    /**
     * Returns the receiver of a touch at the pixel ([x], [y]) of [hostView]: the holder of a nested view, [hostView]
     * itself, or null if the touch passes through.
     */
    fun findTouchReceiver(hostView: View, x: Float, y: Float): View?

    /** Returns the node inside [hostView] that would receive a touch at [point]. */
    fun findNodeAt(hostView: View, point: Point, tree: ElementTree): TreeNode?

    /** Returns the toolkit's routes inside [activity], from the root to the current one. */
    fun getRoutes(activity: Activity?): List<String>
}
