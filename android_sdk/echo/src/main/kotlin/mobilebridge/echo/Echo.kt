package mobilebridge.echo

import mobilebridge.core.transport.RequestValidator
import mobilebridge.core.transport.Server
import mobilebridge.core.transport.Service
import mobilebridge.core.transport.TcpListener
import mobilebridge.core.transport.WebSocket
import kotlin.system.exitProcess

private object EchoService : Service {
    override fun getHealthJson(requiresToken: Boolean) = "{}"

    override fun serveWebSocket(socket: WebSocket, requiresToken: Boolean) {
        for (message in generateSequence(socket::receive)) {
            when (message) {
                is WebSocket.Message.Text -> socket.send(message.text)
                is WebSocket.Message.Binary -> socket.send(message.bytes)
            }
        }
    }
}

/** Serves the SDK's transport with an echo service instead of JSON-RPC, as the Autobahn test suite requires. */
fun main(arguments: Array<String>) {
    val port = arguments.takeIf { it.size == 2 && it[0] == "--port" }?.last()?.toIntOrNull()
    if (port == null) {
        System.err.println("Usage: echo-server --port N")
        exitProcess(2)
    }
    val listener = TcpListener(port..port)
    Server(listener, RequestValidator(null), EchoService)
    println(listener.address)
    Thread.currentThread().join()
}
