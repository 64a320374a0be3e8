#if MOBILE_BRIDGE
import Foundation

/// Copies the process's standard output and standard error into a `LogStore`.
final class ConsoleLogger: Sendable {
    private let logStore: LogStore
    private let captures = Locked([ConsoleCapture]())
    private let fatalMessage = Locked(String?.none)

    init(logStore: LogStore) {
        self.logStore = logStore
    }

    /// The last message of a failed assertion or `fatalError`. The Swift runtime reports it only on standard error.
    var lastFatalMessage: String? { fatalMessage.withLock { $0 } }

    func startCapturing() {
        let newCaptures = [STDOUT_FILENO, STDERR_FILENO].compactMap { descriptor in
            ConsoleCapture(descriptor: descriptor) { [self] line in
                if descriptor == STDERR_FILENO, line.contains("Fatal error") || line.contains(" failed: ") {
                    fatalMessage.withLock { $0 = line }
                }
                logStore.appendLine(line, level: "info")
            }
        }
        captures.withLock { $0 = newCaptures }
    }

    /// Stores and forwards the output that is still buffered in the pipes.
    func drain() {
        for capture in captures.withLock({ $0 }) { capture.drain() }
    }
}
#endif
