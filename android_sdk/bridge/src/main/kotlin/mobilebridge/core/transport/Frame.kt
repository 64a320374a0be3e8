package mobilebridge.core.transport

import java.io.ByteArrayOutputStream
import java.io.DataInputStream
import java.io.DataOutputStream

/** The header of a WebSocket frame from a client (RFC 6455, section 5.2). */
internal class Frame private constructor(
    val isFinal: Boolean,
    val opcode: Opcode,
    val length: Long,
    private val mask: ByteArray,
) {
    enum class Opcode(val bits: Int) {
        CONTINUATION(0x0),
        TEXT(0x1),
        BINARY(0x2),
        CLOSE(0x8),
        PING(0x9),
        PONG(0xA),
        ;

        val isControl: Boolean get() = this >= CLOSE
    }

    /**
     * Unmasks the payload into [sink] in chunks, so memory use follows the bytes received, not the declared [length].
     */
    fun readPayload(input: DataInputStream, sink: ByteArrayOutputStream) {
        val chunk = ByteArray(minOf(length, CHUNK_BYTES).toInt())
        var remainingBytes = length
        while (remainingBytes > 0) {
            val count = minOf(remainingBytes, CHUNK_BYTES).toInt()
            input.readFully(chunk, 0, count)
            for (index in 0 until count) {
                chunk[index] = (chunk[index].toInt() xor mask[index % MASK_BYTES].toInt()).toByte()
            }
            sink.write(chunk, 0, count)
            remainingBytes -= count
        }
    }

    companion object {
        private const val FINAL_BIT = 0x80
        private const val RESERVED_BITS = 0x70
        private const val MASK_BIT = 0x80
        private const val MAX_SHORT_LENGTH = 125
        private const val LENGTH_IN_16_BITS = 126
        private const val LENGTH_IN_64_BITS = 127
        private const val MASK_BYTES = 4

        // A multiple of the mask's size, so each chunk starts at the mask's first byte.
        private const val CHUNK_BYTES = 16L * 1024

        /** Reads a frame header, leaving the payload in [input]. */
        fun read(input: DataInputStream): Frame {
            val firstByte = input.readUnsignedByte()
            val secondByte = input.readUnsignedByte()
            val isFinal = firstByte and FINAL_BIT != 0
            val opcode = Opcode.entries.find { it.bits == firstByte and 0x0F } ?: throwProtocolError("Unknown opcode")
            if (firstByte and RESERVED_BITS != 0) {
                throwProtocolError("A reserved bit is set, but no extension was negotiated")
            }
            if (secondByte and MASK_BIT == 0) throwProtocolError("A client must mask its frames")
            val length =
                when (val shortLength = secondByte and 0x7F) {
                    LENGTH_IN_16_BITS -> input.readUnsignedShort().toLong()
                    LENGTH_IN_64_BITS -> input.readLong()
                    else -> shortLength.toLong()
                }
            if (length < 0) throwProtocolError("The top bit of a length must be 0")
            if (opcode.isControl && !(isFinal && length <= MAX_SHORT_LENGTH)) {
                throwProtocolError("A control frame must be unfragmented and at most $MAX_SHORT_LENGTH bytes")
            }
            return Frame(isFinal, opcode, length, ByteArray(MASK_BYTES).also(input::readFully))
        }

        /** Writes one final, unmasked frame, as required of a server. */
        fun write(output: DataOutputStream, opcode: Opcode, payload: ByteArray) {
            output.writeByte(FINAL_BIT or opcode.bits)
            if (payload.size <= MAX_SHORT_LENGTH) {
                output.writeByte(payload.size)
            } else if (payload.size <= 0xFFFF) {
                output.writeByte(LENGTH_IN_16_BITS)
                output.writeShort(payload.size)
            } else {
                output.writeByte(LENGTH_IN_64_BITS)
                output.writeLong(payload.size.toLong())
            }
            output.write(payload)
            output.flush()
        }

        private fun throwProtocolError(reason: String): Nothing = throw WebSocketError(CloseCode.PROTOCOL_ERROR, reason)
    }
}
