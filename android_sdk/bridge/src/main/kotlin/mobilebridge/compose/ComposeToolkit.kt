package mobilebridge.compose

import android.app.Activity
import android.view.View
import mobilebridge.core.tree.ElementTree
import mobilebridge.core.tree.OpaqueInfo
import mobilebridge.core.tree.Point
import mobilebridge.core.tree.Refusal
import mobilebridge.core.tree.Role
import mobilebridge.core.tree.TreeNode
import mobilebridge.view.ElementRegistry
import mobilebridge.view.EmbeddedToolkit
import mobilebridge.view.TreeReader
import mobilebridge.view.ViewGeometry
import mobilebridge.view.ViewHandle

/**
 * Reads Jetpack Compose. UI thread only.
 *
 * This object references no Compose class, so an app without Compose never loads the classes that do. The content of
 * an incompatible Compose version is reported as opaque.
 */
internal object ComposeToolkit : EmbeddedToolkit {
    override fun readNodes(geometry: ViewGeometry, parent: TreeNode?, reader: TreeReader) {
        catchComposeErrors { SemanticsReader(geometry, reader).readNodes(parent) }.onFailure { error ->
            val cause = generateSequence(error) { it.cause }.last()
            val remedy = "its semantics cannot be read ($cause); tap by coordinates, or call MobileBridge.register"
            val region = geometry.createNode(ViewHandle(geometry), Role.OPAQUE, parent)
            reader.tree.add(region.apply { opaque = OpaqueInfo("Compose", remedy) })
        }
        ElementRegistry.readEntries(geometry, parent, reader.tree)
    }

    override fun findTouchReceiver(hostView: View, x: Float, y: Float): View? = catchComposeErrors {
        val hits = ComposeReflection.hitTestLayouts(hostView, x, y)
        if (hits.isEmpty()) null else hits.firstNotNullOfOrNull(ComposeReflection::getViewHolder) ?: hostView
    }.getOrDefault(hostView)

    override fun findNodeAt(hostView: View, point: Point, tree: ElementTree): TreeNode? = catchComposeErrors {
        val handle = tree.nodes.mapNotNull { it.handle as? ComposeHandle }.find { it.view === hostView }
        handle?.findLayoutsAt(point)?.lastOrNull()?.selfAndAncestors?.firstNotNullOfOrNull(tree::get)
    }.getOrNull()

    override fun getRoutes(activity: Activity?): List<String> = getComposeRoutes(activity)

    private inline fun <T> catchComposeErrors(block: () -> T): Result<T> =
        runCatching(block).onFailure { if (it is Refusal) throw it }
}
