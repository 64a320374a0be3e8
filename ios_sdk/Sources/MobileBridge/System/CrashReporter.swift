#if MOBILE_BRIDGE && canImport(UIKit)
import UIKit

/// Notifies the hosts of a crash, and then passes it to the handler that was installed before.
enum CrashReporter {
    // Written once, before any handler that reads them is installed.
    nonisolated(unsafe) private static var previousExceptionHandler: ((NSException) -> Void)?
    nonisolated(unsafe) private static var previousSignalActions: [Int32: sigaction] = [:]

    /// The signals that `fatalError`, a nil unwrap or an invalid index raises, on ARM and on Intel. The trap is an
    /// instruction in Swift code, so unlike other signals these never interrupt the allocator, and the handler may
    /// allocate.
    private static let trapSignals = [SIGTRAP, SIGILL]

    static func installHandlers() {
        previousExceptionHandler = NSGetUncaughtExceptionHandler()
        NSSetUncaughtExceptionHandler { exception in
            let message = "\(exception.name.rawValue): \(exception.reason ?? "no reason")"
            Bridge.shared.crashNotifier.notifyCrash(message: message, stack: exception.callStackSymbols)
            CrashReporter.previousExceptionHandler?(exception)
        }
        for signalNumber in trapSignals {
            var action = sigaction()
            sigaction(signalNumber, nil, &action)
            previousSignalActions[signalNumber] = action
            signal(signalNumber) { signalNumber in
                Bridge.shared.crashNotifier.notifyCrash(message: nil, stack: Thread.callStackSymbols)
                // When this handler returns, the instruction traps again, into the previous handler.
                var action = CrashReporter.previousSignalActions[signalNumber] ?? sigaction()
                sigaction(signalNumber, &action, nil)
            }
        }
    }
}
#endif
