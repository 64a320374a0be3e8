#if MOBILE_BRIDGE
import Foundation

/// The WebSocket of one host. Its requests start in arrival order and then run concurrently.
final class RpcConnection: Sendable {
    /// Signaled when the current request has started. The connection reads its next message only after that.
    @TaskLocal private static var requestStarted: DispatchSemaphore?

    private let webSocket: WebSocket
    /// A write can block. A task must not block, because it shares its thread pool with the app's tasks.
    private let writeQueue = DispatchQueue(label: "mobile-bridge.write", qos: .userInitiated)
    private let requestSlots = DispatchSemaphore(value: Limits.maxInFlightRequestCount)
    private let runningTasks = Locked([UUID: Task<Void, Never>]())

    init(_ webSocket: WebSocket) {
        self.webSocket = webSocket
    }

    /// Lets the connection start its next request. A handler that waits must call this, or use `UiThread.run`, first.
    static func signalRequestStarted() {
        requestStarted?.signal()
    }

    /// Blocks until the host disconnects, and then cancels its running requests.
    func serve(with dispatcher: Dispatcher) {
        while let message = webSocket.receive() {
            switch message {
            case .text("ping"): webSocket.send(.text("pong"))
            case .text(let text): startRequest(text, with: dispatcher)
            case .binary: webSocket.close(WebSocketError(code: 1003, reason: "Only text messages are supported."))
            }
        }
        for task in runningTasks.withLock({ $0.values }) { task.cancel() }
    }

    /// `completion` runs when the write has succeeded or failed.
    func send(_ text: String, completion: @escaping @Sendable () -> Void) {
        writeQueue.async { [webSocket] in
            webSocket.send(.text(text))
            completion()
        }
    }

    private func startRequest(_ message: String, with dispatcher: Dispatcher) {
        requestSlots.wait()
        let taskId = UUID()
        let started = DispatchSemaphore(value: 0)
        runningTasks.withLock { tasks in
            tasks[taskId] = Task.detached(priority: .userInitiated) { [self] in
                let reply = await Self.$requestStarted.withValue(started) { await dispatcher.dispatch(message) }
                started.signal()
                runningTasks.withLock { $0[taskId] = nil }
                guard let reply else { return releaseRequestSlot() }
                send(reply) { self.releaseRequestSlot() }
            }
        }
        started.wait()
    }

    private func releaseRequestSlot() {
        requestSlots.signal()
    }
}
#endif
