#if MOBILE_BRIDGE
import Foundation

/// Serves one HTTP request per connection: the health document, a WebSocket upgrade, or an error response.
struct HttpConnection: Sendable {
    private let validator: RequestValidator
    private let health: Json
    private let handleWebSocket: @Sendable (WebSocket) -> Void
    private let freeSlotCount = Locked(Limits.maxConnectionCount)

    /// `handleWebSocket` runs on the connection's thread. The connection closes when it returns.
    init(validator: RequestValidator, health: Json, handleWebSocket: @escaping @Sendable (WebSocket) -> Void) {
        self.validator = validator
        self.health = health
        self.handleWebSocket = handleWebSocket
    }

    func serve(_ socket: Socket) {
        serve(stream: socket)
        socket.closeGracefully()
    }

    func serve(stream: any ByteStream) {
        do {
            try routeRequest(HttpRequest(from: stream), on: stream)
        } catch let response as HttpResponse {
            try? stream.write(response.bytes)
        } catch {
            // The peer disconnected or timed out, so no response can be sent.
        }
    }

    private func routeRequest(_ request: HttpRequest, on stream: any ByteStream) throws {
        try validator.validateSource(of: request)
        switch (request.method, request.path) {
        case ("GET", "/.flutter-skill"):
            try stream.write(HttpResponse(status: .ok, body: health).bytes)
        case ("GET", "/ws"):
            try validator.validateToken(of: request)
            let handshakeResponse = try WebSocket.makeHandshakeResponse(for: request)
            try freeSlotCount.withLock { freeSlotCount in
                guard freeSlotCount > 0 else { throw HttpResponse.tooManyClients }
                freeSlotCount -= 1
            }
            defer { freeSlotCount.withLock { $0 += 1 } }
            try stream.write(handshakeResponse)
            handleWebSocket(WebSocket(over: stream))
        case (_, "/.flutter-skill"), (_, "/ws"):
            throw HttpResponse(.methodNotAllowed, error: "The HTTP method must be GET.")
        default:
            throw HttpResponse(.notFound, error: "The path must be /.flutter-skill or /ws.")
        }
    }
}
#endif
