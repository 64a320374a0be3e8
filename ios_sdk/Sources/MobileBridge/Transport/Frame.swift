#if MOBILE_BRIDGE
import Foundation

/// One WebSocket frame (RFC 6455, 5.2).
struct Frame {
    enum Opcode: UInt8 {
        case continuation = 0
        case text = 1
        case binary = 2
        case close = 8
        case ping = 9
        case pong = 10

        var isControl: Bool { rawValue >= 8 }
    }

    let opcode: Opcode
    let payload: Data
    var isFinal = true

    /// The encoded frame. A server does not mask its frames (RFC 6455, 5.1).
    var bytes: Data {
        var header = [(isFinal ? 0x80 : 0) | opcode.rawValue]
        switch payload.count {
        case ..<126: header += [UInt8(payload.count)]
        case ..<65536: header += [126] + UInt16(payload.count).bigEndianBytes
        default: header += [127] + UInt64(payload.count).bigEndianBytes
        }
        return Data(header) + payload
    }
}

extension Frame {
    /// Reads a client's frame. A data frame longer than `maxPayloadLength` is rejected before its payload is read.
    init(from stream: any ByteStream, maxPayloadLength: Int, by messageDeadline: Deadline?) throws {
        let firstByte = UInt8(bigEndianBytes: try stream.read(exactly: 1, by: messageDeadline))
        let deadline = messageDeadline ?? Deadline(seconds: Limits.transferTimeoutSeconds)
        let secondByte = UInt8(bigEndianBytes: try stream.read(exactly: 1, by: deadline))
        guard firstByte & 0x70 == 0, let opcode = Opcode(rawValue: firstByte & 0x0F) else {
            throw WebSocketError.protocolError("The frame uses a reserved bit or opcode.")
        }
        guard secondByte & 0x80 != 0 else { throw WebSocketError.protocolError("A client must mask its frames.") }

        let isFinal = firstByte & 0x80 != 0
        var length = UInt64(secondByte & 0x7F)
        if opcode.isControl, length > 125 || !isFinal {
            throw WebSocketError.protocolError("A control frame must be unfragmented and at most 125 bytes.")
        }
        if length > 125 {
            length = UInt64(bigEndianBytes: try stream.read(exactly: length == 126 ? 2 : 8, by: deadline))
        }
        guard opcode.isControl || length <= maxPayloadLength else { throw WebSocketError.messageTooLarge }

        let key = try stream.read(exactly: 4, by: deadline)
        var payload = try stream.read(exactly: Int(length), by: deadline)
        Self.unmask(&payload, key: key)
        self.init(opcode: opcode, payload: payload, isFinal: isFinal)
    }

    /// Unmasks 8 bytes at a time in a `while` loop, because the bridge is always compiled without optimization.
    static func unmask(_ payload: inout Data, key: Data) {
        let length = payload.count
        guard length > 0 else { return }
        let mask = (key + key).withUnsafeBytes { $0.loadUnaligned(as: UInt64.self) }
        var words = [UInt64](repeating: 0, count: (length + 7) / 8)
        words.withUnsafeMutableBufferPointer { buffer in
            guard var word = buffer.baseAddress else { return }
            _ = payload.copyBytes(to: buffer)
            var remainingWordCount = buffer.count
            while remainingWordCount > 0 {
                word.pointee ^= mask
                word = word.advanced(by: 1)
                remainingWordCount -= 1
            }
            payload = Data(buffer: buffer).prefix(length)
        }
    }
}

extension FixedWidthInteger {
    init(bigEndianBytes bytes: some Sequence<UInt8>) {
        self = bytes.reduce(0) { $0 << 8 | Self($1) }
    }

    var bigEndianBytes: [UInt8] { withUnsafeBytes(of: bigEndian) { Array($0) } }
}
#endif
