#if MOBILE_BRIDGE
import Foundation

/// The methods that read and clear logs and errors, and the `crash` notification.
struct LogMethods: MethodGroup {
    /// Logs are needed most when the UI thread is blocked, so they wait for it only briefly.
    private static let uiThreadTimeoutSeconds = 0.2

    let logStore: LogStore
    let consoleLogger: ConsoleLogger
    let crashNotifier: CrashNotifier
    let trackSecureFields: @MainActor @Sendable () -> Void

    var methods: [String: MethodHandler] { ["get_logs": getLogs, "get_errors": getErrors, "clear_logs": clearLogs] }

    var notifications: [any NotificationSource] { [crashNotifier.channel] }

    private func getLogs(_ params: Params) async throws -> Json.Object {
        try await readPage(params, field: "logs", read: logStore.readLines, encode: Json.string)
    }

    private func getErrors(_ params: Params) async throws -> Json.Object {
        try await readPage(params, field: "errors", read: logStore.readErrors) { $0.json }
    }

    private func clearLogs(_: Params) -> Json.Object {
        consoleLogger.drain()
        logStore.clear()
        return [:]
    }

    private func readPage<Entry: Sendable>(
        _ params: Params, field: String, read: () -> RingBuffer<Entry>, encode: (Entry) -> Json
    ) async throws -> Json.Object {
        let startIndex = try params.getInteger("since", in: 0 ... .max) ?? 0
        let limit = try params.getInteger("limit", in: 0 ... .max) ?? .max
        // The app may have filled a secure field in code, and logged its content, since the tree was last read.
        try? await UiThread.run(timeoutSeconds: Self.uiThreadTimeoutSeconds) { trackSecureFields() }
        consoleLogger.drain()
        let buffer = read()
        let entries = buffer.getEntries(since: startIndex, limit: limit)
        return [field: .array(entries.map(encode)), "next": .integer(buffer.nextIndex)]
    }
}
#endif
