package mobilebridge.core

import mobilebridge.core.transport.HttpError
import mobilebridge.core.transport.HttpRequest
import mobilebridge.core.transport.Listener
import mobilebridge.core.transport.Peer
import mobilebridge.core.transport.RequestValidator
import mobilebridge.core.transport.Server
import mobilebridge.core.transport.Service
import mobilebridge.core.transport.TcpListener
import mobilebridge.core.transport.WebSocket
import mobilebridge.runSeeded
import org.junit.After
import java.io.ByteArrayOutputStream
import java.io.EOFException
import java.net.BindException
import java.net.InetAddress
import java.net.Socket
import java.net.SocketException
import kotlin.random.Random
import kotlin.test.Test
import kotlin.test.assertContains
import kotlin.test.assertEquals
import kotlin.test.assertFailsWith
import kotlin.test.assertTrue

class TransportTest {
    private val tcpListener = TcpListener(0..0)
    private var server: Server? = null

    @Volatile private var peerUid = 0

    @After
    fun closeServer() {
        server?.close() ?: tcpListener.close()
    }

    @Test
    fun `fragmented message is reassembled`() {
        startServer(RequestValidator(null))

        val response =
            exchangeBytes(HANDSHAKE + encodeFrame(0x01, "he") + encodeFrame(0x89, "?") + encodeFrame(0x80, "llo"))

        assertTrue(response.endsWith("\r\n\r\n\u008A\u0001?\u0081\u0005hello"), response)
        assertContains(response, "Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=")
    }

    @Test
    fun `corrupted or truncated frames throw only EOFException`() = runSeeded(roundCount = 20_000) {
        val socket = WebSocket(corruptBytes(generateFrames()).inputStream(), ByteArrayOutputStream())

        val error = runCatching { generateSequence(socket::receive).count() }.exceptionOrNull()

        assertTrue(error == null || error is EOFException, "$error")
    }

    @Test
    fun `corrupted request throws only HttpError or EOFException`() = runSeeded(roundCount = 20_000) {
        val error = runCatching {
            HttpRequest.read(corruptBytes(HANDSHAKE + HEALTH_REQUEST).inputStream())
        }.exceptionOrNull()

        assertTrue(error == null || error is HttpError || error is EOFException, "$error")
    }

    @Test
    fun `server closes corrupted connections and keeps serving`() {
        startServer(RequestValidator(null))

        runSeeded(roundCount = 200) {
            exchangeBytes(nextBytes(nextInt(2_000)))
            exchangeBytes(corruptBytes(HANDSHAKE + generateFrames()))
            exchangeBytes(HANDSHAKE + corruptBytes(generateFrames()))
        }

        assertTrue(exchangeBytes(HEALTH_REQUEST).endsWith("healthy"))
    }

    @Test
    fun `peer with an untrusted uid is closed without a response`() {
        startServer(RequestValidator(null, trustedUids = setOf(0, 2000)))

        peerUid = 10_123
        assertEquals("", exchangeBytes(HEALTH_REQUEST))
        peerUid = 2000
        assertTrue(exchangeBytes(HEALTH_REQUEST).endsWith("healthy"))
    }

    @Test
    fun `token is required for the WebSocket but not for the health check`() {
        startServer(RequestValidator("sesame"))
        fun encodeHandshake(token: String) = encodeRequest("/ws", *UPGRADE_HEADERS, "Authorization: Bearer $token")

        val statuses = listOf(HEALTH_REQUEST, HANDSHAKE, encodeHandshake("sesam"), encodeHandshake("sesame")).map {
            exchangeBytes(it).split(' ')[1]
        }

        assertEquals(listOf("200", "401", "401", "101"), statuses)
    }

    @Test
    fun `bind failure names the port`() {
        val error = assertFailsWith<BindException> { TcpListener(tcpListener.port..tcpListener.port) }

        assertContains(error.message.orEmpty(), "${tcpListener.port}")
    }

    private fun startServer(validator: RequestValidator) {
        val listener = object : Listener by tcpListener {
            override fun accept(): Peer = object : Peer by tcpListener.accept() {
                override val uid: Int get() = peerUid
            }
        }
        server = Server(listener, validator, EchoService)
    }

    /** Sends [bytes], shuts down the output, and reads until the server closes. A read timeout fails the test. */
    private fun exchangeBytes(bytes: ByteArray): String =
        Socket(InetAddress.getByName("127.0.0.1"), tcpListener.port).use {
            it.soTimeout = 60_000
            try {
                it.getOutputStream().write(bytes)
                it.shutdownOutput()
                it.getInputStream().readBytes().toString(Charsets.ISO_8859_1)
            } catch (_: SocketException) {
                ""
            }
        }

    private fun Random.generateFrames() =
        encodeFrame(0x01, "é".repeat(nextInt(100))) + encodeFrame(0x89, "ping") + encodeFrame(0x80, "end") +
            encodeFrame(0x82, "binary") + encodeFrame(0x88, "")

    private fun Random.corruptBytes(bytes: ByteArray): ByteArray {
        repeat(nextInt(4)) { bytes[nextInt(bytes.size)] = nextInt().toByte() }
        return bytes.copyOf(nextInt(bytes.size + 1))
    }

    private fun encodeFrame(firstByte: Int, text: String): ByteArray {
        val payload = text.toByteArray()
        val mask = Random(firstByte).nextBytes(4)
        val length = if (payload.size < 126) listOf(0x80 + payload.size) else listOf(0xFE, 0, payload.size)
        val masked = payload.mapIndexed { index, byte -> (byte.toInt() xor mask[index % 4].toInt()).toByte() }
        return (listOf(firstByte) + length).map(Int::toByte).toByteArray() + mask + masked
    }

    private object EchoService : Service {
        override fun getHealthJson(requiresToken: Boolean) = "healthy"

        override fun serveWebSocket(socket: WebSocket, requiresToken: Boolean) =
            generateSequence(socket::receive).filterIsInstance<WebSocket.Message.Text>().forEach {
                socket.send(it.text)
            }
    }

    private companion object {
        // The key is the example in RFC 6455, section 1.3.
        val UPGRADE_HEADERS = arrayOf(
            "Upgrade: websocket",
            "Connection: Upgrade",
            "Sec-WebSocket-Version: 13",
            "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==",
        )
        val HEALTH_REQUEST = encodeRequest("/.flutter-skill")
        val HANDSHAKE = encodeRequest("/ws", *UPGRADE_HEADERS)

        fun encodeRequest(path: String, vararg headers: String) =
            listOf("GET $path HTTP/1.1", "Host: localhost", *headers, "", "").joinToString("\r\n").toByteArray()
    }
}
