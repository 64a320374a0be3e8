package mobilebridge.core.methods

import mobilebridge.core.common.encodeBase64
import mobilebridge.core.json.JsonObject
import mobilebridge.core.json.jsonOf
import mobilebridge.core.logs.LogStore
import mobilebridge.core.rpc.MethodHandler
import mobilebridge.core.rpc.Params
import mobilebridge.core.rpc.requireSelector
import mobilebridge.core.tree.Action
import mobilebridge.core.tree.SnapshotCache
import mobilebridge.core.ui.UiServices
import java.util.concurrent.ConcurrentHashMap

/** The methods that read the screen. Only the read runs on the UI thread; filtering and encoding do not. */
internal class QueryMethods(private val ui: UiServices, private val logStore: LogStore) : MethodGroup {
    /** The last `inspect` result in each format. The key is true for flutter-skill's. */
    private val lastSnapshots = ConcurrentHashMap<Boolean, SnapshotCache>()

    override val methods = mapOf(
        "inspect" to MethodHandler { params, _ -> inspectScreen(params) },
        "inspect_interactive" to MethodHandler { _, _ -> inspectInteractive() },
        "find_element" to MethodHandler { params, _ -> findElement(params) },
        "get_text" to MethodHandler { params, _ -> getText(params) },
        "screenshot" to MethodHandler { params, _ -> takeScreenshot(params) },
    )

    private fun inspectScreen(params: Params): JsonObject {
        val includesOffScreen = params.getBoolean("off_screen") ?: false
        val isLegacy = params.getBoolean("includePositions") ?: false
        val sinceRevision = params.getInteger("since")
        val isChangesOnly = params.getBoolean("changes_only") ?: false
        val (tree, route) = ui.uiThread.runTask { ui.screenReader.readTree() to ui.toolkit.routeStack.lastOrNull() }
        val elements = tree.nodes.filter { includesOffScreen || it.isVisible }.map { it.toElement() }
        val previous = lastSnapshots[isLegacy]
        val snapshot = SnapshotCache(elements, isLegacy, previous).also { lastSnapshots[isLegacy] = it }
        return jsonOf(
            "route" to route,
            "width" to Math.round(tree.screenBounds.width),
            "height" to Math.round(tree.screenBounds.height),
            "revision" to snapshot.revision,
            "error_count" to logStore.errorCount,
            "active" to false.takeUnless { tree.isActive },
        ) + when {
            snapshot.revision == sinceRevision -> mapOf("unchanged" to true)

            isChangesOnly && previous != null && previous.revision == sinceRevision -> snapshot.getChangesSince(
                previous,
            )

            else -> mapOf("elements" to snapshot.encodedElements)
        }
    }

    private fun inspectInteractive(): JsonObject {
        val tree = ui.uiThread.runTask { ui.screenReader.readTree() }
        val nodes = tree.nodes.filter { it.isVisible && it.actions.isNotEmpty() }
        return mapOf(
            "elements" to nodes.map { it.toElement().toLegacyJson() },
            "summary" to "${nodes.size} interactive elements",
        )
    }

    private fun findElement(params: Params): JsonObject {
        val selector = params.requireSelector()
        val action = params.getEnum("action", Action.entries)
        return ui.uiThread.runTask { ui.screenReader.locateNode(selector, action) }.toJson()
    }

    private fun getText(params: Params): JsonObject {
        val selector = params.requireSelector()
        val node = ui.uiThread.runTask { ui.screenReader.locateNode(selector) }.result.getOrThrow()
        return mapOf("text" to node.content, "element" to node.toJson())
    }

    private fun takeScreenshot(params: Params): JsonObject {
        val scale = params.getPositiveNumber("scale", max = 4) ?: 1.0
        val maxWidth = params.getPositiveNumber("maxWidth") ?: Double.MAX_VALUE
        // The displayed pixels lag one frame behind the views.
        val currentFrame = ui.uiThread.runTask { ui.uiThread.frame.also { ui.uiThread.countFrames() } }
        ui.uiThread.awaitFrameAfter(currentFrame)
        val completeScreenshot = ui.uiThread.runTask {
            val tree = ui.screenReader.readTree()
            ui.toolkit.startScreenshot(tree, minOf(scale, Math.floor(maxWidth) / tree.screenBounds.width).toFloat())
        }
        val screenshot = completeScreenshot()
        return mapOf(
            "image" to encodeBase64(screenshot.png),
            "format" to "png",
            "width" to screenshot.width,
            "height" to screenshot.height,
        )
    }
}
