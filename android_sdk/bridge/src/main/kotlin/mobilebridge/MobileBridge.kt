package mobilebridge

import android.content.Context
import android.graphics.Rect
import android.view.View
import mobilebridge.core.json.wireName
import mobilebridge.core.methods.Tool
import mobilebridge.system.BridgeLifecycle
import mobilebridge.view.ElementRegistry
import java.io.Closeable

/** The severity of a line that is passed to [MobileBridge.log]. */
public enum class LogLevel { DEBUG, INFO, WARN, ERROR }

/** Supplies the route stack of an app that implements its own navigation. See [MobileBridge.routes]. */
public fun interface RouteSource {
    /** Returns the route names, from the root to the current screen. Called on the UI thread. */
    public fun stack(): List<String>
}

/**
 * Lets an agent or a test drive this app. The bridge starts automatically in a debuggable build, so calling these
 * functions is optional.
 *
 * [register] must be called on the UI thread. The other functions may be called on any thread.
 */
public object MobileBridge {
    internal var lifecycle = BridgeLifecycle()
    private val TOOL_NAME_PATTERN = Regex("[A-Za-z0-9_-]{1,48}")

    /**
     * Listens on a loopback TCP port instead of the abstract socket. Requires the `INTERNET` permission. May be called
     * on any thread, and blocks until the socket is bound.
     *
     * @param context any context of the app
     * @param port the TCP port, or 0 for any free port. The default is the first free port from 18118 to 18128.
     * @param token the bearer token that hosts must send. The default is `MOBILE_BRIDGE_TOKEN`, or else a random token
     *   that is written to logcat.
     * @return the address, or null if the API level is below 24, the app is not debuggable or the port cannot be bound.
     *   The reason is written to logcat, and a server on another address keeps running.
     */
    @JvmStatic
    @JvmOverloads
    public fun start(context: Context, port: Int? = null, token: String? = null): String? =
        lifecycle.startTcpServer(context, port, token)

    /**
     * Registers an element that [view] draws itself. The element is listed while the view is visible. Call this
     * function, and close its result, on the UI thread.
     *
     * @param view the view that draws the element
     * @param key the element's key. It replaces any element of [view] with the same key.
     * @param text the element's visible text
     * @param label the element's accessibility label
     * @param role `button`, `link`, `tab`, `item`, `text`, `image` or `group`
     * @param bounds the bounds in the view's pixels, or null for the whole view. They are read on each request, so the
     *   app may update them.
     * @param onTap runs on the UI thread instead of a tap. If null, [view] receives touch events inside [bounds].
     * @return a handle that unregisters the element when closed
     * @throws IllegalArgumentException if [role] is unknown, or if [key], [text] and [label] are all null or empty
     */
    @JvmStatic
    @JvmOverloads
    public fun register(
        view: View,
        key: String? = null,
        text: String? = null,
        label: String? = null,
        role: String = "button",
        bounds: Rect? = null,
        onTap: Runnable? = null,
    ): Closeable {
        val parsedRole = requireNotNull(ElementRegistry.ROLES.find { it.wireName == role }) {
            "role must be one of ${ElementRegistry.ROLES.joinToString { it.wireName }}, got \"$role\""
        }
        val (entryKey, entryText, entryLabel) = listOf(key, text, label).map { it?.ifEmpty { null } }
        require((entryKey ?: entryText ?: entryLabel) != null) { "One of key, text or label is required" }
        val entry = ElementRegistry.Entry(entryKey, entryText, entryLabel, parsedRole, bounds, onTap)
        return ElementRegistry.addEntry(view, entry)
    }

    /**
     * Registers a function of the app as a tool that hosts can call. May be called on any thread.
     *
     * ```
     * val count = ToolParam.integer("count", "How many rows")
     * MobileBridge.tool("seed_items", "Fill the list.", count) { args -> repository.seed(args[count]) }
     * ```
     *
     * @param name 1 to 48 ASCII letters, digits, `_` or `-`. It replaces any tool with the same name.
     * @param description what the tool does, as shown to an agent
     * @param params the tool's parameters
     * @param handler runs on the UI thread for each call
     * @return a handle that unregisters the tool when closed
     * @throws IllegalArgumentException if [name] is invalid, or two of [params] have the same name
     */
    @JvmStatic
    public fun tool(name: String, description: String, vararg params: ToolParam<*>, handler: ToolHandler): Closeable {
        require(TOOL_NAME_PATTERN.matches(name)) { "name must be 1 to 48 letters, digits, '_' or '-', got \"$name\"" }
        require(params.distinctBy { it.name }.size == params.size) { "Two parameters of $name have the same name" }
        val schema = mapOf(
            "type" to "object",
            "properties" to params.associate { it.name to it.schema },
            "required" to params.filter { it.isRequired }.map { it.name },
        )
        val tool = Tool(name, description, schema) { rawArguments ->
            val arguments = ToolArguments(params.associateWith { it.parseArgument(rawArguments) })
            return@Tool { handler.call(arguments) }
        }
        return lifecycle.state.toolRegistry.addTool(tool)
    }

    /**
     * Adds a line to `get_logs` immediately, whereas a line written to logcat arrives after a short delay. May be
     * called on any thread.
     *
     * @param message the text of the line
     * @param level the severity. A line with [LogLevel.ERROR] is also added to `get_errors`.
     * @param error supplies the stack trace in `get_errors`
     */
    @JvmStatic
    @JvmOverloads
    public fun log(message: String, level: LogLevel = LogLevel.INFO, error: Throwable? = null): Unit =
        lifecycle.state.logStore.addLine(level.wireName, message, error?.stackTraceToString())

    /**
     * Overrides the route stack, for an app that implements its own navigation. May be called on any thread.
     *
     * @param source supplies the routes, or null to derive them from activities and fragments again
     */
    @JvmStatic
    public fun routes(source: RouteSource?) {
        lifecycle.getCustomRoutes = { source?.stack() }
    }
}
