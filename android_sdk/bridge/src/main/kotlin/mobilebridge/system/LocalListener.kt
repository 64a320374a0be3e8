package mobilebridge.system

import android.net.LocalServerSocket
import android.net.LocalSocket
import android.os.Process
import android.system.ErrnoException
import android.system.Os
import android.system.OsConstants
import mobilebridge.core.transport.Listener
import mobilebridge.core.transport.Peer
import java.io.InputStream
import java.io.OutputStream

/** Listens on an abstract Unix socket, which requires no permission and which adb can forward. */
internal class LocalListener(name: String) : Listener {
    private val socket = LocalServerSocket(name)

    override val address = "localabstract:$name"

    override fun accept(): Peer = LocalPeer(socket.accept())

    /** Shuts the socket down first, because `close` alone does not interrupt a blocked `accept`. */
    override fun close() {
        try {
            Os.shutdown(socket.fileDescriptor, OsConstants.SHUT_RDWR)
        } catch (_: ErrnoException) {
            // The socket is already shut down.
        }
        socket.close()
    }

    private class LocalPeer(private val socket: LocalSocket) : Peer {
        override val input: InputStream get() = socket.inputStream
        override val output: OutputStream get() = socket.outputStream
        override val uid: Int get() = socket.peerCredentials.uid

        override fun shutdownOutput() = socket.shutdownOutput()

        /** Shuts the socket down first, because `close` alone does not interrupt a blocked read or write. */
        override fun close() {
            runCatching(socket::shutdownInput)
            runCatching(socket::shutdownOutput)
            socket.close()
        }
    }

    companion object {
        private const val ROOT_UID = 0
        private const val ADB_UID = 2000

        /** Any app on the device can connect to an abstract socket, so the peer's user ID is checked against these. */
        val trustedUids: Set<Int> get() = setOf(ROOT_UID, ADB_UID, Process.myUid())
    }
}
