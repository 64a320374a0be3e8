package mobilebridge.gradle

import java.net.URI
import java.net.http.HttpClient
import java.net.http.WebSocket
import java.util.concurrent.CompletionStage
import java.util.concurrent.LinkedBlockingQueue
import kotlin.concurrent.thread

/** Starts an app with `command` and connects to its bridge. Messages are returned as JSON text. */
class RunningApp(command: List<String>) : AutoCloseable {
    val process: Process = ProcessBuilder(command).redirectErrorStream(true).start()

    private val output = process.inputReader()
    private val messages = LinkedBlockingQueue<String>()
    private val socket: WebSocket

    init {
        val lines = mutableListOf<String>()
        val address = generateSequence(output::readLine).onEach(lines::add).find { it.startsWith("http://127.0.0.1:") }
        checkNotNull(address) { "The app did not start:\n" + lines.joinToString("\n") }
        thread(isDaemon = true) { runCatching { output.forEachLine(::println) } }
        socket = HttpClient.newHttpClient().newWebSocketBuilder()
            .buildAsync(URI(address.replace("http", "ws") + "/ws"), MessageListener())
            .join()
    }

    fun sendRequest(method: String, params: String = "{}") {
        socket.sendText("""{"jsonrpc": "2.0", "id": 1, "method": "$method", "params": $params}""", true).join()
    }

    /** Returns the next message that contains [expectedText], and discards those before it. */
    fun receiveMessage(expectedText: String): String = generateSequence(messages::take).first { expectedText in it }

    /**
     * Repeats the request until the response contains [expectedText], because the bridge may respond `busy` under load
     * and log lines arrive asynchronously. The test's timeout bounds the retries.
     */
    fun callUntil(expectedText: String, method: String, params: String = "{}"): String = generateSequence {
        sendRequest(method, params)
        receiveMessage("\"id\"")
    }.first { expectedText in it }

    override fun close() {
        (process.descendants().toList() + process.toHandle()).forEach { it.destroyForcibly() }
    }

    private inner class MessageListener : WebSocket.Listener {
        private val message = StringBuilder()

        override fun onText(socket: WebSocket, fragment: CharSequence, isLast: Boolean): CompletionStage<*>? {
            message.append(fragment)
            if (isLast) {
                messages += message.toString()
                message.clear()
            }
            socket.request(1)
            return null
        }
    }
}
