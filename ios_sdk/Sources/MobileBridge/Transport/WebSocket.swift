#if MOBILE_BRIDGE
import Foundation

/// The server side of a WebSocket (RFC 6455), without extensions. One thread receives; any thread may send.
final class WebSocket: Sendable {
    enum Message: Equatable {
        case text(String)
        case binary(Data)
    }

    private let stream: any ByteStream
    private let isOpen = Locked(true)

    init(over stream: any ByteStream) {
        self.stream = stream
    }

    /// Builds the response to an opening handshake (RFC 6455, 4.2).
    static func makeHandshakeResponse(for request: HttpRequest) throws -> Data {
        guard request.hasHeader("upgrade", containing: "websocket"),
            request.hasHeader("connection", containing: "upgrade"),
            request["sec-websocket-version"] == "13"
        else { throw HttpResponse(.upgradeRequired, error: "This path requires a WebSocket upgrade with version 13.") }
        guard let key = request["sec-websocket-key"], Data(base64Encoded: key)?.count == 16 else {
            throw HttpResponse(.badRequest, error: "Sec-WebSocket-Key must be 16 bytes in Base64.")
        }
        let acceptKey = Sha1.computeDigest(key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11").base64EncodedString()
        let head = "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        return Data("\(head)Sec-WebSocket-Accept: \(acceptKey)\r\n\r\n".utf8)
    }

    /// Returns the next message, or nil once the connection has ended. It replies to ping and close frames itself.
    func receive() -> Message? {
        guard isOpen.withLock({ $0 }) else { return nil }
        do {
            return try assembleMessage()
        } catch let error as WebSocketError {
            close(error)
        } catch {
            isOpen.withLock { $0 = false }
        }
        return nil
    }

    func send(_ message: Message) {
        switch message {
        case .text(let text): send(Frame(opcode: .text, payload: Data(text.utf8)))
        case .binary(let data): send(Frame(opcode: .binary, payload: data))
        }
    }

    func close(_ error: WebSocketError) {
        send(Frame(opcode: .close, payload: Data(error.code.bigEndianBytes + error.reason.utf8)))
    }

    private func send(_ frame: Frame) {
        let bytes = frame.bytes
        isOpen.withLock { isOpen in
            guard isOpen else { return }
            isOpen = (try? stream.write(bytes)) != nil && frame.opcode != .close
        }
    }

    private func assembleMessage() throws -> Message {
        var messageOpcode: Frame.Opcode?
        var payload = Data()
        // A connection may be idle between messages, but not between the fragments of one message.
        var deadline: Deadline?
        while true {
            let frame = try Frame(from: stream, maxPayloadLength: Limits.maxMessageBytes - payload.count, by: deadline)
            switch (frame.opcode, messageOpcode) {
            case (.ping, _): send(Frame(opcode: .pong, payload: frame.payload))
            case (.pong, _): break
            case (.close, _): throw try Self.makeCloseReply(to: frame.payload)
            case (.text, nil), (.binary, nil), (.continuation, .some):
                messageOpcode = messageOpcode ?? frame.opcode
                deadline = deadline ?? Deadline(seconds: Limits.transferTimeoutSeconds)
                payload.append(frame.payload)
                if frame.isFinal {
                    return messageOpcode == .text ? .text(try Self.decodeText(payload)) : .binary(payload)
                }
            default: throw WebSocketError.protocolError("A fragment is out of order.")
            }
        }
    }

    private static func makeCloseReply(to payload: Data) throws -> WebSocketError {
        guard !payload.isEmpty else { return WebSocketError(code: 1000) }
        let code = UInt16(bigEndianBytes: payload.prefix(2))
        switch code {
        case 1000...1003, 1007...1014, 3000...4999:
            _ = try decodeText(payload.dropFirst(2))
            return WebSocketError(code: code)
        default:
            return .protocolError("The close code \(code) is not allowed.")
        }
    }

    /// Decoding replaces invalid UTF-8, so only valid UTF-8 survives the round trip unchanged.
    private static func decodeText(_ payload: Data) throws -> String {
        let text = payload.withUnsafeBytes { String(decoding: $0, as: UTF8.self) }
        guard Data(text.utf8) == payload else { throw WebSocketError.invalidUtf8 }
        return text
    }
}
#endif
