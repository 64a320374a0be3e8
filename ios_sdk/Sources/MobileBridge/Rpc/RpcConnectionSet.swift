#if MOBILE_BRIDGE
import Foundation

/// The connections of all hosts.
final class RpcConnectionSet: Sendable {
    private let connections = Locked([RpcConnection]())

    /// Blocks until the host disconnects.
    func serve(_ webSocket: WebSocket, with dispatcher: Dispatcher) {
        let connection = RpcConnection(webSocket)
        connections.withLock { $0.append(connection) }
        connection.serve(with: dispatcher)
        connections.withLock { $0.removeAll { $0 === connection } }
    }

    /// Sends a notification to every host without blocking. Each write stays in `pendingWrites` until it completes.
    func broadcast(_ method: String, _ params: Json, pendingWrites: DispatchGroup?) {
        let message = Dispatcher.encodeNotification(method, params)
        for connection in connections.withLock({ $0 }) {
            pendingWrites?.enter()
            connection.send(message) { pendingWrites?.leave() }
        }
    }
}
#endif
