#if MOBILE_BRIDGE
import Foundation

/// Records a crash and sends the `crash` notification.
final class CrashNotifier: Sendable {
    private static let deliveryTimeoutSeconds = 1.0

    let channel = NotificationChannel<ErrorRecord>(name: "crash") { $0.json }
    private let logStore: LogStore
    private let consoleLogger: ConsoleLogger

    init(logStore: LogStore, consoleLogger: ConsoleLogger) {
        self.logStore = logStore
        self.consoleLogger = consoleLogger
    }

    /// Blocks until every host is notified, for at most `deliveryTimeoutSeconds`. If `message` is nil, the Swift
    /// runtime's last fatal message is used.
    func notifyCrash(message: String?, stack: [String]) {
        let pendingWork = DispatchGroup()
        // The crashing thread may hold any lock, so the work runs on another thread.
        DispatchQueue.global(qos: .userInitiated).async(group: pendingWork) { [self] in
            consoleLogger.drain()
            let message = message ?? consoleLogger.lastFatalMessage ?? "The app hit a trap in Swift code."
            let error = logStore.appendError(ErrorRecord(message: message, stack: stack.joined(separator: "\n")))
            channel.send(error, pendingWrites: pendingWork)
        }
        _ = pendingWork.wait(timeout: .now() + Self.deliveryTimeoutSeconds)
    }
}
#endif
