package mobilebridge.core.methods

import mobilebridge.core.json.JsonObject
import mobilebridge.core.rpc.ActionHandler
import mobilebridge.core.rpc.MethodHandler
import mobilebridge.core.rpc.Params
import mobilebridge.core.rpc.RequestContext
import mobilebridge.core.tree.Role
import mobilebridge.core.ui.Key
import mobilebridge.core.ui.UiServices

/** The methods that read or change the route. */
internal class NavigationMethods(private val ui: UiServices) : MethodGroup {
    override val methods = mapOf(
        "get_route" to MethodHandler { _, _ -> mapOf("route" to readRouteStack().lastOrNull()) },
        "get_navigation_stack" to MethodHandler { _, _ -> getNavigationStack() },
        "go_back" to ActionHandler { _, context -> goBack(context) },
        "open_link" to MethodHandler { params, _ -> openLink(params) },
    )

    private fun readRouteStack() = ui.uiThread.runTask { ui.toolkit.routeStack }

    private fun getNavigationStack(): JsonObject = readRouteStack().let { mapOf("stack" to it, "length" to it.size) }

    /** Dismisses an open keyboard first, because it would consume the back key. */
    private fun goBack(context: RequestContext): JsonObject = ui.actionRunner.runExclusively(context) {
        val hadKeyboard = ui.actionRunner.startAction {
            ui.toolkit.requireBackTarget()
            val hasKeyboard = tree.nodes.any { it.role == Role.KEYBOARD }
            if (hasKeyboard) ui.toolkit.pressKey(Key.ESCAPE) else ui.toolkit.goBack()
            hasKeyboard
        }
        if (hadKeyboard) ui.uiThread.runAfterInput(KEYBOARD_DISMISS_MILLIS, ui.toolkit::goBack)
        ui.actionRunner.finishAction()
        emptyMap()
    }

    private fun openLink(params: Params): JsonObject {
        val url = params.requireString("url")
        ui.actionRunner.runWithoutChecks { ui.toolkit.openLink(url) }
        return emptyMap()
    }

    private companion object {
        const val KEYBOARD_DISMISS_MILLIS = 350L
    }
}
