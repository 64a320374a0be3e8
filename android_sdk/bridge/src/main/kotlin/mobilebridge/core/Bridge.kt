package mobilebridge.core

import mobilebridge.core.json.Json
import mobilebridge.core.json.JsonObject
import mobilebridge.core.logs.LogStore
import mobilebridge.core.logs.SecretRedactor
import mobilebridge.core.methods.ExternalMethods
import mobilebridge.core.methods.GestureMethods
import mobilebridge.core.methods.InputMethods
import mobilebridge.core.methods.LogMethods
import mobilebridge.core.methods.MethodGroup
import mobilebridge.core.methods.NavigationMethods
import mobilebridge.core.methods.QueryMethods
import mobilebridge.core.methods.ScrollMethods
import mobilebridge.core.methods.ToolMethods
import mobilebridge.core.methods.ToolRegistry
import mobilebridge.core.methods.WaitMethods
import mobilebridge.core.rpc.Dispatcher
import mobilebridge.core.rpc.MethodHandler
import mobilebridge.core.rpc.RpcConnection
import mobilebridge.core.transport.Service
import mobilebridge.core.transport.WebSocket
import mobilebridge.core.ui.MainLoop
import mobilebridge.core.ui.Toolkit
import mobilebridge.core.ui.UiServices
import java.util.UUID
import java.util.concurrent.CopyOnWriteArrayList

/** The app's identity in the health response. */
internal class AppInfo(val name: String, val id: String, val device: String)

/** The state that an app can use before a [Bridge] exists, and whether or not one is ever created. */
internal class AppState {
    val redactor = SecretRedactor()
    val logStore = LogStore(redactor)
    val toolRegistry = ToolRegistry()
}

/** Serves the protocol for one app, on any number of WebSockets. */
internal class Bridge(private val app: AppInfo, toolkit: Toolkit, mainLoop: MainLoop, state: AppState) : Service {
    private val instanceId = UUID.randomUUID().toString().replace("-", "")
    private val connections = CopyOnWriteArrayList<RpcConnection>()
    private val handlers = LinkedHashMap<String, MethodHandler>()
    private val ui = UiServices(toolkit, mainLoop, state.redactor)
    private val logMethods = LogMethods(ui, state.logStore)

    init {
        listOf(
            QueryMethods(ui, state.logStore),
            WaitMethods(ui),
            GestureMethods(ui),
            InputMethods(ui),
            ScrollMethods(ui),
            NavigationMethods(ui),
            logMethods,
            ToolMethods(ui, state.toolRegistry, state.redactor),
        ).forEach(::addMethodGroup)
    }

    /**
     * Adds the methods and notifications of [group]. Call it before the bridge is served.
     *
     * @throws IllegalArgumentException if another group has one of its methods
     */
    fun addMethodGroup(group: MethodGroup) {
        val duplicates = group.methods.keys.filter { it in handlers || it == INITIALIZE_METHOD }
        require(duplicates.isEmpty()) { "The methods $duplicates are already registered" }
        handlers += group.methods
        for (channel in group.notifications) channel.connectTo { params -> broadcastNotification(channel.name, params) }
    }

    /** Loads the class [className] as described by [ExternalMethods], and adds it like [addMethodGroup]. */
    fun addExternalGroup(className: String) =
        addMethodGroup(ExternalMethods(className) { method, params -> broadcastNotification(method, params) })

    override fun getHealthJson(requiresToken: Boolean): String = Json.write(buildHealth(requiresToken))

    override fun serveWebSocket(socket: WebSocket, requiresToken: Boolean) {
        val connection = RpcConnection(socket, createDispatcher(requiresToken))
        connections += connection
        try {
            connection.serveRequests()
        } finally {
            connections -= connection
        }
    }

    fun createDispatcher(requiresToken: Boolean) =
        Dispatcher(handlers + (INITIALIZE_METHOD to MethodHandler { _, _ -> buildHealth(requiresToken) }))

    /** See [LogMethods.reportCrash]. */
    fun reportCrash(error: Throwable) = logMethods.reportCrash(error)

    private fun buildHealth(requiresToken: Boolean): JsonObject = mapOf(
        "framework" to "android-native",
        "app_name" to app.name,
        "platform" to "android",
        "sdk_version" to SDK_VERSION,
        "capabilities" to listOf(INITIALIZE_METHOD) + handlers.keys,
        "protocol_version" to PROTOCOL_VERSION,
        "app_id" to app.id,
        "instance_id" to instanceId,
        "token_required" to requiresToken,
        "device" to app.device,
    )

    private fun broadcastNotification(method: String, params: JsonObject) =
        connections.map { it.sendNotification(Dispatcher.encodeNotification(method, params)) }

    companion object {
        const val SDK_VERSION = "0.1.0"
        private const val PROTOCOL_VERSION = "1.1"
        private const val INITIALIZE_METHOD = "initialize"
    }
}
