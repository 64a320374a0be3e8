package mobilebridge.core.transport

import mobilebridge.core.common.Limits
import java.io.Closeable
import java.io.InputStream
import java.io.OutputStream
import java.net.BindException
import java.net.InetAddress
import java.net.ServerSocket
import java.net.Socket

/** A server socket. Closing it interrupts a blocked [accept]. */
internal interface Listener : Closeable {
    /** The address that a host connects to, as written to the log. */
    val address: String

    fun accept(): Peer
}

/** An accepted socket. Closing it from any thread interrupts a blocked read or write. */
internal interface Peer : Closeable {
    val input: InputStream
    val output: OutputStream

    /** The user ID of the remote process, or null if the socket type does not report one. */
    val uid: Int? get() = null

    fun shutdownOutput()
}

/** Listens on the loopback interface, on the first free port in [ports]. Port 0 selects any free port. */
internal class TcpListener(ports: IntRange) : Listener {
    private val socket = ports.firstNotNullOfOrNull(::tryBindPort)
        ?: throw BindException("Port ${setOf(ports.first, ports.last).joinToString(" to ")} is in use")

    val port: Int get() = socket.localPort
    override val address: String get() = "http://$LOOPBACK_ADDRESS:$port"

    override fun accept(): Peer = TcpPeer(socket.accept())

    override fun close() = socket.close()

    private fun tryBindPort(port: Int): ServerSocket? = try {
        ServerSocket(port, 2 * Limits.MAX_CONNECTION_COUNT, InetAddress.getByName(LOOPBACK_ADDRESS))
    } catch (_: BindException) {
        null
    }

    private class TcpPeer(private val socket: Socket) :
        Peer,
        Closeable by socket {
        override val input: InputStream get() = socket.getInputStream()
        override val output: OutputStream get() = socket.apply { tcpNoDelay = true }.getOutputStream()

        override fun shutdownOutput() = socket.shutdownOutput()
    }

    companion object {
        val DISCOVERY_PORTS = 18118..18128
        private const val LOOPBACK_ADDRESS = "127.0.0.1"
    }
}
