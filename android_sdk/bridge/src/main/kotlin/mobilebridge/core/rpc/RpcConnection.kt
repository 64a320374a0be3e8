package mobilebridge.core.rpc

import mobilebridge.core.common.BridgeThreads
import mobilebridge.core.common.Limits
import mobilebridge.core.json.Json
import mobilebridge.core.json.JsonParseError
import mobilebridge.core.transport.CloseCode
import mobilebridge.core.transport.WebSocket
import java.util.concurrent.CountDownLatch
import java.util.concurrent.Semaphore
import java.util.concurrent.TimeUnit

/** Serves JSON-RPC on one WebSocket. Each request runs on its own thread, so a blocking request delays no other. */
internal class RpcConnection(private val socket: WebSocket, private val dispatcher: Dispatcher) {
    // Backpressure: at the limit, the next message stays unread in the socket's buffers.
    private val requestPermits = Semaphore(Limits.MAX_IN_FLIGHT_REQUEST_COUNT)

    @Volatile private var isClosed = false

    /** Handles messages until the socket closes. */
    fun serveRequests() {
        try {
            while (true) {
                val message = socket.receive() ?: return
                if (message !is WebSocket.Message.Text) {
                    return socket.close(CloseCode.UNSUPPORTED_DATA, "Send JSON as text")
                }
                if (message.text == "ping") socket.send("pong") else handleMessage(message.text)
            }
        } finally {
            isClosed = true
        }
    }

    /**
     * Sends [text] on another thread, so that a stalled peer cannot block the app.
     *
     * @return a latch that is released when the write has ended
     */
    fun sendNotification(text: String): CountDownLatch = CountDownLatch(1).also { sent ->
        runInBackground(sent) { socket.send(text) }
    }

    private fun handleMessage(text: String) {
        val message = try {
            Json.parse(text)
        } catch (error: JsonParseError) {
            return socket.send(Dispatcher.encodeError(null, RpcError(RpcError.PARSE_ERROR, error.message)))
        }
        // The sender of a notification cannot wait for a response, so the next message waits for its completion.
        val isNotification = message is Map<*, *> && !message.containsKey("id")
        val mayReadNext = CountDownLatch(1)
        val context = object : RequestContext {
            override fun isCancelled() = isClosed

            override fun notifyQueued() {
                if (!isNotification) mayReadNext.countDown()
            }
        }
        requestPermits.acquire()
        runInBackground(mayReadNext) {
            try {
                dispatcher.dispatch(message, context)?.let(socket::send)
            } finally {
                requestPermits.release()
            }
        }
        if (isNotification || (message is Map<*, *> && dispatcher.isAction(message))) {
            mayReadNext.await(ORDERING_TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)
        }
    }

    private fun runInBackground(finished: CountDownLatch, task: () -> Unit) = BridgeThreads.pool.execute {
        try {
            task()
        } finally {
            finished.countDown()
        }
    }

    private companion object {
        const val ORDERING_TIMEOUT_MILLIS = 250L
    }
}
