package mobilebridge.core.methods

import mobilebridge.core.json.JsonObject
import mobilebridge.core.rpc.Params
import java.io.Closeable

/**
 * A tool that the app has registered.
 *
 * @property bindArguments validates the arguments, and returns the call to run on the UI thread
 */
internal class Tool(
    val name: String,
    val description: String,
    val schema: JsonObject,
    val bindArguments: (Params) -> () -> Any?,
)

/** The tools that the app has registered. Thread-safe. */
internal class ToolRegistry {
    private val toolsByName = LinkedHashMap<String, Tool>()

    val changeChannel = NotificationChannel<Unit>("tools_changed") { emptyMap() }

    /**
     * Adds [tool], replacing any tool with the same name: a recreated activity registers its tools before the old
     * instance is destroyed.
     *
     * @return a handle that removes [tool], unless it has been replaced
     */
    fun addTool(tool: Tool): Closeable {
        synchronized(this) { toolsByName[tool.name] = tool }
        changeChannel.send(Unit)
        return Closeable { if (synchronized(this) { toolsByName.values.remove(tool) }) changeChannel.send(Unit) }
    }

    @Synchronized
    fun getTools(): List<Tool> = toolsByName.values.toList()

    @Synchronized
    fun findTool(name: String): Tool? = toolsByName[name]
}
