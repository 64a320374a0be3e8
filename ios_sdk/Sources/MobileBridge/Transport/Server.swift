#if MOBILE_BRIDGE
import Foundation

/// Listens on loopback and serves each connection on its own thread. Nothing here runs on the UI thread.
final class Server: Sendable {
    private struct State {
        var listener: Listener?
        var sockets: [ObjectIdentifier: Socket] = [:]
    }

    private let connection: HttpConnection
    private let state = Locked(State())

    init(_ connection: HttpConnection) {
        self.connection = connection
    }

    /// Listens on the first free port in `ports` and returns it. A second call releases the previous port first.
    func listen(on ports: [UInt16]) throws -> UInt16 {
        stopListening()
        let listener = try Listener(ports: ports) { [weak self] in self?.acceptConnection($0) }
        state.withLock { $0.listener = listener }
        return listener.port
    }

    func stop() {
        stopListening()
        for socket in state.withLock({ $0.sockets.values }) { socket.closeConnection() }
    }

    private func stopListening() {
        let listener = state.withLock { state in
            defer { state.listener = nil }
            return state.listener
        }
        listener?.stop()
    }

    private func acceptConnection(_ socket: Socket) {
        let isBelowLimit = state.withLock { state in
            guard state.sockets.count < Limits.maxSocketCount else { return false }
            state.sockets[ObjectIdentifier(socket)] = socket
            return true
        }
        guard isBelowLimit else { return rejectConnection(socket) }
        let thread = Thread { [self] in
            connection.serve(socket)
            state.withLock { $0.sockets[ObjectIdentifier(socket)] = nil }
        }
        thread.name = "mobile-bridge.connection"
        thread.qualityOfService = .userInitiated
        thread.start()
    }

    /// Starts no thread, and blocks the listener for at most the 50 ms that a local client needs to send its request.
    private func rejectConnection(_ socket: Socket) {
        _ = try? socket.read(upTo: .max, by: Deadline(seconds: 0.05))
        try? socket.write(HttpResponse.tooManyClients.bytes)
    }
}
#endif
