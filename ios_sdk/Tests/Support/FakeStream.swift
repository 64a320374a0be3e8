import Foundation

@testable import MobileBridge

/// A client that sends `input`, `chunkSize` bytes at a time, and then disconnects.
final class FakeStream: ByteStream {
    static let handshake = Data(
        """
        GET /ws HTTP/1.1\r
        Host: 127.0.0.1:18118\r
        Upgrade: websocket\r
        Connection: keep-alive, Upgrade\r
        Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r
        Sec-WebSocket-Version: 13\r
        \r

        """.utf8)

    private let remainingInput: Locked<Data>
    private let output = Locked(Data())
    private let chunkSize: Int
    private let disconnectSignal: DispatchSemaphore?

    /// With a `disconnectSignal`, the client stays connected after its input until that is signaled.
    init(_ input: Data, chunkSize: Int = .max, disconnectSignal: DispatchSemaphore? = nil) {
        remainingInput = Locked(input)
        self.chunkSize = chunkSize
        self.disconnectSignal = disconnectSignal
    }

    var writtenData: Data { output.withLock { $0 } }

    /// Encodes a frame with a mask, as a client must.
    static func makeClientFrame(_ opcode: Frame.Opcode, _ payload: some Sequence<UInt8>, isFinal: Bool = true) -> Data {
        let (key, payload): ([UInt8], Data) = ([0x37, 0xFA, 0x21, 0x3D], Data(payload))
        var header = Array(Frame(opcode: opcode, payload: payload, isFinal: isFinal).bytes.dropLast(payload.count))
        header[1] |= 0x80
        return Data(header + key + payload.enumerated().map { $1 ^ key[$0 % 4] })
    }

    func read(upTo limit: Int, by deadline: Deadline?) throws -> Data {
        try remainingInput.withLock { input in
            guard !input.isEmpty else {
                disconnectSignal?.wait()
                throw StreamError.closed
            }
            defer { input = input.dropFirst(min(limit, chunkSize)) }
            return input.prefix(min(limit, chunkSize))
        }
    }

    func write(_ data: Data) {
        output.withLock { $0.append(data) }
    }

    /// Serves this stream with an echo server, and returns all that the server wrote.
    func runEchoServer(token: String? = nil) -> Data {
        let connection = HttpConnection(validator: RequestValidator(token: token), health: ["app_name": "Test"]) {
            webSocket in
            while let message = webSocket.receive() { webSocket.send(message) }
        }
        connection.serve(stream: self)
        return writtenData
    }
}
