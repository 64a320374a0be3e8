package mobilebridge.view

import android.text.method.PasswordTransformationMethod
import android.view.MotionEvent
import android.widget.EditText
import mobilebridge.ExternalClockMethods
import mobilebridge.core.common.BridgeThreads
import mobilebridge.core.json.Json
import mobilebridge.core.methods.MethodGroup
import mobilebridge.core.methods.NotificationChannel
import mobilebridge.core.rpc.MethodHandler
import mobilebridge.core.rpc.RpcError
import mobilebridge.core.transport.WebSocket
import org.junit.After
import org.junit.Test
import org.robolectric.annotation.Config
import java.io.DataInputStream
import java.io.DataOutputStream
import java.net.InetAddress
import java.net.ServerSocket
import java.net.Socket
import java.util.concurrent.CopyOnWriteArrayList
import kotlin.test.assertContains
import kotlin.test.assertEquals
import kotlin.test.assertFailsWith
import kotlin.test.assertFalse

/** Tests of what needs a real connection: notifications, and the order of concurrent requests. */
@Config(sdk = [36])
class ConnectionTest : AdapterTest() {
    private val socket = Socket()
    private val messages = CopyOnWriteArrayList<JsonResponse>()

    private class CounterMethods : MethodGroup {
        private val countChannel = NotificationChannel<Long>("count_changed") { mapOf("count" to it) }

        override val notifications = listOf(countChannel)

        override val methods = mapOf(
            "set_count" to MethodHandler { params, _ ->
                countChannel.send(checkNotNull(params.getInteger("count")))
                mapOf("accepted" to true)
            },
        )
    }

    @After
    fun closeSocket() = socket.close()

    @Test
    fun `added group provides its method, capability and notification`() {
        assertEquals(RpcError.METHOD_NOT_FOUND.toLong(), sendRequest("set_count")["code"])
        bridge.addMethodGroup(CounterMethods())
        openConnection()

        writeRequest(1, "set_count", "count" to 7)

        assertEquals(true, waitForMessage("id", 1L)["result.accepted"])
        assertEquals(7L, waitForMessage("method", "count_changed")["params.count"])
        assertContains(sendRequest("initialize")["capabilities"] as List<*>, "set_count")
    }

    @Test
    fun `group with a duplicate method is rejected`() {
        bridge.addMethodGroup(CounterMethods())

        assertFailsWith<IllegalArgumentException> { bridge.addMethodGroup(CounterMethods()) }
    }

    @Test
    fun `external group provides its method, errors and notification`() {
        bridge.addExternalGroup(ExternalClockMethods::class.java.name)
        openConnection()

        writeRequest(1, "advance_clock", "millis" to 5)

        assertEquals(5L, waitForMessage("id", 1L)["result.now"])
        assertEquals(5L, waitForMessage("method", "clock_changed")["params.now"])
        assertEquals(RpcError.INVALID_PARAMS.toLong(), sendRequest("advance_clock")["code"])
        assertEquals("unsupported", getRefusalCode("advance_clock", "millis" to -1L))
    }

    @Test
    fun `concurrent gestures run in arrival order without interleaving`() {
        setContent(createLabel("Pad")).setOnTouchListener { _, event -> events.add(event.action to event.rawX.toInt()) }
        openConnection()
        val xCoordinates = (10..80 step 10).toList()

        for (x in xCoordinates) writeRequest(x, "tap_at", "x" to x, "y" to 100, "duration" to 80)
        for (x in xCoordinates) assertEquals(true, waitForMessage("id", x.toLong())["result.success"])

        val expected = xCoordinates.flatMap { x ->
            val pixelX = (x * activity.resources.displayMetrics.density).toInt()
            listOf(MotionEvent.ACTION_DOWN to pixelX, MotionEvent.ACTION_UP to pixelX)
        }
        assertEquals<Any>(expected, events)
    }

    @Test
    fun `crash notification redacts a password that the bridge did not type`() {
        openConnection()
        writeRequest(1, "initialize")
        waitForMessage("id", 1L)
        val field = setContent(EditText(activity))
        field.transformationMethod = PasswordTransformationMethod.getInstance()
        field.setText("hunter2")

        bridge.reportCrash(IllegalStateException("Rejected hunter2"))

        val crash = waitForMessage("method", "crash")
        assertEquals("java.lang.IllegalStateException: Rejected •••", crash["params.message"])
        assertFalse("hunter2" in crash.toString())
    }

    private fun openConnection() {
        val peer = ServerSocket(0, 1, InetAddress.getLoopbackAddress()).use { server ->
            socket.connect(server.localSocketAddress)
            server.accept()
        }
        BridgeThreads.pool.execute {
            peer.use { bridge.serveWebSocket(WebSocket(it.inputStream, it.outputStream), requiresToken = false) }
        }
        BridgeThreads.pool.execute {
            val input = DataInputStream(socket.inputStream)
            while (true) messages += JsonResponse(Json.parse(readFrame(input)))
        }
    }

    private fun readFrame(input: DataInputStream): String {
        val shortLength = input.readUnsignedShort() and 0x7F
        val length = if (shortLength == 126) input.readUnsignedShort() else shortLength
        return ByteArray(length).also(input::readFully).decodeToString()
    }

    /** Writes a text frame with a 16-bit length and an all-zero mask. */
    private fun writeRequest(id: Int, method: String, vararg params: Pair<String, Any?>) {
        val request = mapOf("jsonrpc" to "2.0", "id" to id, "method" to method, "params" to params.toMap())
        val payload = Json.write(request).toByteArray()
        DataOutputStream(socket.outputStream.buffered()).apply {
            writeShort(0x81FE)
            writeShort(payload.size)
            writeInt(0)
            write(payload)
            flush()
        }
    }

    private fun waitForMessage(field: String, value: Any): JsonResponse {
        headlessSystem.runUntil(TIMEOUT_MILLIS) { messages.any { it[field] == value } }
        return messages.first { it[field] == value }
    }
}
