#if MOBILE_BRIDGE
import Foundation

/// The app's recent log lines and errors, with secrets redacted. It is thread-safe.
final class LogStore: Sendable {
    private struct State {
        var lines = RingBuffer<String>(capacity: Limits.maxLogLineCount)
        var errors = RingBuffer<ErrorRecord>(capacity: Limits.maxErrorCount)
        /// Every entry has been redacted with this version of the secrets, or a later one.
        var redactorVersion = 0
    }

    private let redactor: SecretRedactor
    private let state = Locked(State())

    init(redactor: SecretRedactor) {
        self.redactor = redactor
    }

    /// The number of errors since launch.
    var errorCount: Int { state.withLock { $0.errors.nextIndex } }

    func appendLine(_ text: String, level: String) {
        state.withLock { $0.lines.append(sanitize("[\(level)] \(text)")) }
    }

    /// Stores `error` and a log line for it, and returns it redacted.
    @discardableResult
    func appendError(_ error: ErrorRecord) -> ErrorRecord {
        state.withLock { state in
            let sanitizedError = sanitize(error)
            state.lines.append(sanitize("[error] \(error.message)"))
            state.errors.append(sanitizedError)
            return sanitizedError
        }
    }

    func readLines() -> RingBuffer<String> { readState().lines }

    func readErrors() -> RingBuffer<ErrorRecord> { readState().errors }

    func clear() {
        state.withLock { state in
            state.lines.removeAll()
            state.errors.removeAll()
        }
    }

    /// Redacts the entries again if the secrets have changed: an app may log a password before it is registered.
    private func readState() -> State {
        state.withLock { state in
            let version = redactor.version
            if state.redactorVersion != version {
                state.lines.transformEntries(sanitize)
                state.errors.transformEntries(sanitize)
                state.redactorVersion = version
            }
            return state
        }
    }

    private func sanitize(_ error: ErrorRecord) -> ErrorRecord {
        ErrorRecord(message: sanitize(error.message), stack: error.stack.map(sanitize))
    }

    /// Redacts before it truncates, because truncation could split a secret and leave its start readable.
    private func sanitize(_ text: String) -> String {
        let text = redactor.redactText(text)
        return text.utf8.count <= Limits.maxLineLength ? text : String(text.unicodeScalars.prefix(Limits.maxLineLength))
    }
}
#endif
