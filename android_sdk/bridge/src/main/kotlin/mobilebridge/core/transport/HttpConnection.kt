package mobilebridge.core.transport

import mobilebridge.core.common.BridgeThreads
import mobilebridge.core.common.Limits
import mobilebridge.core.common.encodeBase64
import java.io.OutputStream
import java.security.MessageDigest
import java.util.concurrent.ScheduledThreadPoolExecutor
import java.util.concurrent.Semaphore
import java.util.concurrent.TimeUnit

/** Serves one peer: reads a request, then responds or upgrades to a WebSocket. A peer that stalls is disconnected. */
internal class HttpConnection(private val peer: Peer) {
    private val input = peer.input.buffered()
    private val output = TimeoutOutputStream(peer.output).buffered()

    fun serveRequest(validator: RequestValidator, service: Service, socketPermits: Semaphore) {
        try {
            val request = withTimeout(Limits.REQUEST_TIMEOUT_MILLIS) { HttpRequest.read(input) }
            validator.checkOriginAndHost(request)
            if (request.path != HEALTH_PATH && request.path != SOCKET_PATH) {
                throw HttpError("404 Not Found", "The path must be $HEALTH_PATH or $SOCKET_PATH.")
            }
            if (request.method != "GET") throw HttpError("405 Method Not Allowed", "Use GET.", listOf("Allow: GET"))
            if (request.path == HEALTH_PATH) {
                sendResponse("200 OK", "application/json", service.getHealthJson(validator.requiresToken))
            } else {
                validator.checkToken(request)
                withSocketPermit(socketPermits) {
                    service.serveWebSocket(upgradeToWebSocket(request), validator.requiresToken)
                }
            }
        } catch (error: HttpError) {
            sendResponse(error.status, "text/plain; charset=utf-8", error.message + "\n", error.headers)
        }
        drainInput()
    }

    private fun withSocketPermit(socketPermits: Semaphore, task: () -> Unit) {
        // A client that closes one socket and opens another can arrive before the first permit is released.
        if (!socketPermits.tryAcquire(PERMIT_TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)) {
            throw HttpError("503 Service Unavailable", "${Limits.MAX_CONNECTION_COUNT} WebSockets are already open.")
        }
        try {
            task()
        } finally {
            socketPermits.release()
        }
    }

    /** Performs the opening handshake (RFC 6455, section 4.2). */
    private fun upgradeToWebSocket(request: HttpRequest): WebSocket {
        val key = request["sec-websocket-key"].orEmpty()
        val isUpgrade =
            request.hasHeaderToken("upgrade", "websocket") && request.hasHeaderToken("connection", "upgrade")
        if (!isUpgrade || !KEY_PATTERN.matches(key)) {
            throw HttpError("400 Bad Request", "$SOCKET_PATH requires a WebSocket handshake.")
        }
        if (request["sec-websocket-version"] != "13") {
            throw HttpError("426 Upgrade Required", "Use WebSocket version 13.", listOf("Sec-WebSocket-Version: 13"))
        }
        val acceptKey = encodeBase64(MessageDigest.getInstance("SHA-1").digest((key + KEY_SUFFIX).toByteArray()))
        writeResponse(
            "101 Switching Protocols",
            listOf("Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Accept: $acceptKey"),
        )
        return WebSocket(input, output)
    }

    private fun sendResponse(status: String, contentType: String, body: String, headers: List<String> = emptyList()) {
        val length = body.toByteArray().size
        writeResponse(
            status,
            headers + "Content-Type: $contentType" + "Content-Length: $length" + "Connection: close",
            body,
        )
    }

    private fun writeResponse(status: String, headers: List<String>, body: String = "") {
        output.write(headers.joinToString("\r\n", "HTTP/1.1 $status\r\n", "\r\n\r\n$body").toByteArray())
        output.flush()
    }

    /**
     * Closing a socket with unread input resets the connection, which can discard the response (RFC 9112, section 9.6).
     */
    private fun drainInput() = withTimeout(DRAIN_TIMEOUT_MILLIS) {
        peer.shutdownOutput()
        val discarded = ByteArray(DEFAULT_BUFFER_SIZE)
        while (input.read(discarded) >= 0) continue
    }

    private fun <T> withTimeout(timeoutMillis: Long, task: () -> T): T {
        val closeTask = timeoutScheduler.schedule(peer::close, timeoutMillis, TimeUnit.MILLISECONDS)
        try {
            return task()
        } finally {
            closeTask.cancel(false)
        }
    }

    private inner class TimeoutOutputStream(private val sink: OutputStream) : OutputStream() {
        override fun write(byte: Int) = write(byteArrayOf(byte.toByte()))

        override fun write(bytes: ByteArray, offset: Int, length: Int) =
            withTimeout(Limits.WRITE_TIMEOUT_MILLIS) { sink.write(bytes, offset, length) }
    }

    private companion object {
        const val HEALTH_PATH = "/.flutter-skill"
        const val SOCKET_PATH = "/ws"
        const val KEY_SUFFIX = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
        const val PERMIT_TIMEOUT_MILLIS = 100L
        const val DRAIN_TIMEOUT_MILLIS = 2_000L
        val KEY_PATTERN = Regex("[A-Za-z0-9+/]{22}==")
        val timeoutScheduler = ScheduledThreadPoolExecutor(1, BridgeThreads).apply { removeOnCancelPolicy = true }
    }
}
