#if MOBILE_BRIDGE
import Foundation

/// A `NotificationChannel` with its payload type erased.
protocol NotificationSource: Sendable {
    typealias Subscriber = @Sendable (_ method: String, _ params: Json, _ pendingWrites: DispatchGroup?) -> Void

    func subscribe(_ subscriber: @escaping Subscriber)
}

/// Sends one kind of JSON-RPC notification. It is thread-safe.
final class NotificationChannel<Payload>: NotificationSource {
    private let name: String
    private let encode: @Sendable (Payload) -> Json
    private let subscribers = Locked([Subscriber]())

    /// `encode` converts a payload to the `params` of the notification `name`.
    init(name: String, encode: @escaping @Sendable (Payload) -> Json) {
        self.name = name
        self.encode = encode
    }

    func subscribe(_ subscriber: @escaping Subscriber) {
        subscribers.withLock { $0.append(subscriber) }
    }

    /// Does not block. To wait until every host has been written to, pass `pendingWrites` and wait on it.
    func send(_ payload: Payload, pendingWrites: DispatchGroup? = nil) {
        let params = encode(payload)
        for subscriber in subscribers.withLock({ $0 }) { subscriber(name, params, pendingWrites) }
    }
}
#endif
