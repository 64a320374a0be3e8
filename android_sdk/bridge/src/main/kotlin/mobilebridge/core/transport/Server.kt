package mobilebridge.core.transport

import mobilebridge.core.common.BridgeThreads
import mobilebridge.core.common.Limits
import java.io.Closeable
import java.io.IOException
import java.util.Collections
import java.util.concurrent.ConcurrentHashMap
import java.util.concurrent.Semaphore

/** The application layer behind a [Server]. Both functions run on the connection's thread. */
internal interface Service {
    /** Returns the body of `GET /.flutter-skill`. */
    fun getHealthJson(requiresToken: Boolean): String

    /** Handles messages on [socket] until it closes. */
    fun serveWebSocket(socket: WebSocket, requiresToken: Boolean)
}

/** Accepts connections from construction until [close], and serves each on its own thread. */
internal class Server(
    private val listener: Listener,
    private val validator: RequestValidator,
    private val service: Service,
) : Closeable {
    private val peers = Collections.newSetFromMap(ConcurrentHashMap<Peer, Boolean>())
    private val socketPermits = Semaphore(Limits.MAX_CONNECTION_COUNT)

    @Volatile private var isClosed = false

    init {
        BridgeThreads.pool.execute {
            while (!isClosed) {
                try {
                    acceptPeer(listener.accept())
                } catch (_: IOException) {
                    // The process may be out of file descriptors, and an immediate retry would busy-loop.
                    Thread.sleep(RETRY_DELAY_MILLIS)
                }
            }
        }
    }

    override fun close() {
        isClosed = true
        listener.close()
        peers.forEach(Peer::close)
    }

    private fun acceptPeer(peer: Peer) {
        if (!validator.isTrustedPeer(peer) || peers.size >= MAX_PEER_COUNT) return peer.close()
        peers += peer
        BridgeThreads.pool.execute {
            try {
                peer.use { if (!isClosed) HttpConnection(it).serveRequest(validator, service, socketPermits) }
            } finally {
                peers -= peer
            }
        }
    }

    private companion object {
        const val RETRY_DELAY_MILLIS = 100L

        /** Health checks and rejected requests also use threads. Further peers are closed without a response. */
        const val MAX_PEER_COUNT = 4 * Limits.MAX_CONNECTION_COUNT
    }
}
