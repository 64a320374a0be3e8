package mobilebridge.core.methods

import mobilebridge.core.common.quoteText
import mobilebridge.core.json.Json
import mobilebridge.core.json.JsonObject
import mobilebridge.core.logs.SecretRedactor
import mobilebridge.core.rpc.MethodHandler
import mobilebridge.core.rpc.Params
import mobilebridge.core.tree.Refusal
import mobilebridge.core.tree.RefusalCode
import mobilebridge.core.ui.UiServices

/** The methods that list and call the app's tools, and the `tools_changed` notification. */
internal class ToolMethods(
    private val ui: UiServices,
    private val toolRegistry: ToolRegistry,
    private val redactor: SecretRedactor,
) : MethodGroup {
    override val notifications = listOf(toolRegistry.changeChannel)

    override val methods = mapOf(
        "get_registered_tools" to MethodHandler { _, _ -> getRegisteredTools() },
        "call_tool" to MethodHandler { params, _ -> callTool(params) },
    )

    private fun getRegisteredTools(): JsonObject {
        val tools = toolRegistry.getTools()
            .map { mapOf("name" to it.name, "description" to it.description, "params" to it.schema) }
        return mapOf("count" to tools.size, "tools" to tools)
    }

    private fun callTool(params: Params): JsonObject {
        val name = params.requireString("name")
        val arguments = params.getObject(params.resolveAlias("args", "params")) ?: Params(emptyMap<String, Any>())
        val tool = toolRegistry.findTool(name)
            ?: throw Refusal(RefusalCode.UNKNOWN_TOOL, "the app has no tool ${quoteText(name)}")
        val runTool = tool.bindArguments(arguments)
        return ui.actionRunner.runWithoutChecks {
            val result = runCatching(runTool)
            ui.secureFieldTracker.refreshFromAnyThread()
            // Encoded in the same UI task, before the app can modify the returned object.
            val encoded = result.mapCatching { value -> Json.Encoded(redactor.redactJson(value.takeIf { it != Unit })) }
                .getOrElse { throw Refusal(RefusalCode.TOOL_FAILED, "$name failed: ${redactor.redactText("$it")}") }
            mapOf("result" to encoded)
        }
    }
}
