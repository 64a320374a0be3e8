package mobilebridge.core.transport

import mobilebridge.core.common.Limits
import mobilebridge.core.transport.Frame.Opcode
import java.io.ByteArrayOutputStream
import java.io.DataInputStream
import java.io.DataOutputStream
import java.io.InputStream
import java.io.OutputStream
import java.nio.ByteBuffer
import java.nio.charset.CharacterCodingException

/** The status codes of RFC 6455, section 7.4. */
internal object CloseCode {
    const val PROTOCOL_ERROR = 1002
    const val UNSUPPORTED_DATA = 1003
    const val INVALID_DATA = 1007
    const val TOO_BIG = 1009

    fun isValid(code: Int): Boolean = code in 1000..1003 || code in 1007..1014 || code in 3000..4999
}

/** A protocol violation by the peer. The socket is closed with [code]. */
internal class WebSocketError(val code: Int, override val message: String) : Exception()

/** The server side of an open WebSocket (RFC 6455). One thread receives; any thread may send. */
internal class WebSocket(input: InputStream, output: OutputStream) {
    sealed interface Message {
        class Text(val text: String) : Message

        class Binary(val bytes: ByteArray) : Message
    }

    private val input = DataInputStream(input)
    private val output = DataOutputStream(output)
    private var isClosed = false

    /**
     * Blocks until a complete message arrives, responding to pings meanwhile. Returns null once the socket has closed.
     */
    fun receive(): Message? = try {
        readMessage()
    } catch (error: WebSocketError) {
        close(error.code, error.message)
        null
    }

    fun send(text: String) = writeFrame(Opcode.TEXT, text.toByteArray())

    fun send(bytes: ByteArray) = writeFrame(Opcode.BINARY, bytes)

    fun close(code: Int, reason: String) =
        writeFrame(Opcode.CLOSE, ByteBuffer.allocate(2).putShort(code.toShort()).array() + reason.toByteArray())

    private fun readMessage(): Message? {
        val payload = ByteArrayOutputStream()
        var messageOpcode: Opcode? = null
        while (true) {
            val frame = Frame.read(input)
            if (frame.opcode.isControl) {
                handleControlFrame(frame)
                if (frame.opcode == Opcode.CLOSE) return null else continue
            }
            if ((frame.opcode == Opcode.CONTINUATION) != (messageOpcode != null)) {
                throw WebSocketError(CloseCode.PROTOCOL_ERROR, "The fragments of a message are out of order")
            }
            if (frame.length > Limits.MAX_MESSAGE_BYTES - payload.size()) {
                throw WebSocketError(CloseCode.TOO_BIG, "The message exceeds ${Limits.MAX_MESSAGE_BYTES} bytes")
            }
            messageOpcode = messageOpcode ?: frame.opcode
            frame.readPayload(input, payload)
            if (frame.isFinal) break
        }
        val bytes = payload.toByteArray()
        return if (messageOpcode == Opcode.TEXT) Message.Text(decodeUtf8(bytes)) else Message.Binary(bytes)
    }

    private fun handleControlFrame(frame: Frame) {
        val payload = ByteArrayOutputStream().also { frame.readPayload(input, it) }.toByteArray()
        if (frame.opcode == Opcode.PING) writeFrame(Opcode.PONG, payload)
        if (frame.opcode == Opcode.CLOSE) writeFrame(Opcode.CLOSE, parseCloseStatus(payload))
    }

    /** A close frame's payload is empty, or a status code followed by a UTF-8 reason (section 5.5.1). */
    private fun parseCloseStatus(payload: ByteArray): ByteArray {
        if (payload.isEmpty()) return payload
        if (payload.size < 2 || !CloseCode.isValid(ByteBuffer.wrap(payload).short.toInt())) {
            throw WebSocketError(CloseCode.PROTOCOL_ERROR, "The close frame has no valid status")
        }
        decodeUtf8(payload.copyOfRange(2, payload.size))
        return payload.copyOf(2)
    }

    private fun decodeUtf8(bytes: ByteArray): String = try {
        bytes.decodeToString(throwOnInvalidSequence = true)
    } catch (_: CharacterCodingException) {
        throw WebSocketError(CloseCode.INVALID_DATA, "The text is not UTF-8")
    }

    @Synchronized
    private fun writeFrame(opcode: Opcode, payload: ByteArray) {
        if (isClosed) return
        isClosed = opcode == Opcode.CLOSE
        Frame.write(output, opcode, payload)
    }
}
