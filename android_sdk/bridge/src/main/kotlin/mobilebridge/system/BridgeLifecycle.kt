package mobilebridge.system

import android.app.Application
import android.content.Context
import android.content.pm.ApplicationInfo
import android.os.Build
import android.os.Process
import android.util.Log
import mobilebridge.compose.ComposeToolkit
import mobilebridge.core.AppInfo
import mobilebridge.core.AppState
import mobilebridge.core.Bridge
import mobilebridge.core.common.BridgeThreads
import mobilebridge.core.transport.Listener
import mobilebridge.core.transport.RequestValidator
import mobilebridge.core.transport.Server
import mobilebridge.core.transport.TcpListener
import mobilebridge.view.MainLooper
import mobilebridge.view.ViewToolkit
import java.util.UUID
import java.util.concurrent.ExecutionException
import java.util.concurrent.FutureTask

/**
 * Creates the bridge of this process, and starts and stops its server.
 *
 * The headless runner communicates with it through system properties, which no other process can set:
 *
 * | Property | Direction | Value |
 * |---|---|---|
 * | `mobilebridge.port` | Input | A TCP port, or `auto` |
 * | `mobilebridge.logcat` | Input | The path of a pipe or file that replaces `logcat` |
 * | `mobilebridge.methodGroups` | Input | Comma-separated class names, as described by `ExternalMethods` |
 * | `mobilebridge.address` | Output | The address of the running server |
 * | `mobilebridge.failure` | Output | The reason why the server did not start |
 */
internal class BridgeLifecycle {
    val state = AppState()

    @Volatile var getCustomRoutes: () -> List<String>? = { null }

    private var bridge: Bridge? = null
    private var server: Server? = null
    private var tcpPort: Int? = null

    private val environmentToken: String? get() = System.getenv("MOBILE_BRIDGE_TOKEN")?.trim()?.ifEmpty { null }

    /** Listens on the abstract socket, or on TCP if `mobilebridge.port` is set. Returns the address, or null. */
    fun startDefaultServer(context: Context): String? = startServer(context) {
        when (val port = System.getProperty("mobilebridge.port")) {
            null -> LocalListener("mobile-bridge.${context.packageName}.${Process.myPid()}") to
                RequestValidator(environmentToken, LocalListener.trustedUids)

            else -> openTcpListener(if (port == "auto") null else port.toInt()) to RequestValidator(environmentToken)
        }
    }

    /** Always requires a token, because every app on a device can connect to a TCP port. */
    @Synchronized
    fun startTcpServer(context: Context, port: Int?, token: String?): String? {
        // The running server must release its port before the same port can be bound again.
        if (tcpPort != null && (port == null || port == tcpPort)) stopServer()
        return startServer(context) {
            val listener = openTcpListener(port)
            listener to RequestValidator(token?.trim()?.ifEmpty { null } ?: environmentToken ?: generateToken())
        }
    }

    @Synchronized
    fun stopServer() {
        server?.close()
        server = null
        tcpPort = null
    }

    @Synchronized
    private fun startServer(context: Context, openListener: () -> Pair<Listener, RequestValidator>): String? {
        if (Build.VERSION.SDK_INT < MIN_API_LEVEL) {
            return reportFailure("API level ${Build.VERSION.SDK_INT} is below the minimum of $MIN_API_LEVEL")
        }
        val isDebuggable = context.applicationInfo.flags and ApplicationInfo.FLAG_DEBUGGABLE != 0
        if (!isDebuggable) return reportFailure("the app is not debuggable")
        val service = bridge ?: installBridge(context.applicationContext as Application).also { bridge = it }
        val (listener, validator) = try {
            // StrictMode does not allow binding a socket on the UI thread.
            FutureTask(openListener).also(BridgeThreads.pool::execute).get()
        } catch (error: ExecutionException) {
            return reportFailure(error.cause?.message ?: error.toString())
        }
        // Stopped only after the bind has succeeded, so that a failure leaves the running server reachable.
        stopServer()
        server = Server(listener, validator, service)
        tcpPort = (listener as? TcpListener)?.port
        Log.i(LOG_TAG, "Listening on ${listener.address}")
        System.clearProperty("mobilebridge.failure")
        System.setProperty("mobilebridge.address", listener.address)
        return listener.address
    }

    private fun installBridge(app: Application): Bridge {
        val info = AppInfo(app.applicationInfo.loadLabel(app.packageManager).toString(), app.packageName, Build.MODEL)
        val bridge = Bridge(info, ViewToolkit(app, ComposeToolkit) { getCustomRoutes() }, MainLooper(), state)
        System.getProperty("mobilebridge.methodGroups")?.split(',')?.forEach(bridge::addExternalGroup)
        LogcatReader(state.logStore).startReading(System.getProperty("mobilebridge.logcat"))
        val previousHandler = Thread.getDefaultUncaughtExceptionHandler()
        Thread.setDefaultUncaughtExceptionHandler { thread, error ->
            runCatching { bridge.reportCrash(error) }
            previousHandler?.uncaughtException(thread, error) ?: error.printStackTrace()
        }
        return bridge
    }

    private fun generateToken() =
        UUID.randomUUID().toString().also { Log.i(LOG_TAG, "Set MOBILE_BRIDGE_TOKEN=$it for the host") }

    private fun openTcpListener(port: Int?) = TcpListener(port?.let { it..it } ?: TcpListener.DISCOVERY_PORTS)

    private fun reportFailure(reason: String): String? {
        Log.w(LOG_TAG, "Not started: $reason")
        if (server == null) System.clearProperty("mobilebridge.address")
        System.setProperty("mobilebridge.failure", reason)
        return null
    }

    private companion object {
        /** The AAR declares a lower `minSdk`, because the manifest merger rejects a library above the app's. */
        const val MIN_API_LEVEL = 24
    }
}
