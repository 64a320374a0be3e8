#if MOBILE_BRIDGE
import Foundation

/// Connects the method groups to the transport. Logs and tools work before the server starts, and without one.
final class Bridge: Sendable {
    static let shared = Bridge()
    static let version = "0.1.0"
    static let defaultPorts = Array(UInt16(18118)...18128)

    let redactor = SecretRedactor()
    let toolRegistry = ToolRegistry()
    let logStore: LogStore
    let consoleLogger: ConsoleLogger
    let crashNotifier: CrashNotifier

    init() {
        logStore = LogStore(redactor: redactor)
        consoleLogger = ConsoleLogger(logStore: logStore)
        crashNotifier = CrashNotifier(logStore: logStore, consoleLogger: consoleLogger)
    }

    /// Copies standard output and standard error into the log store of `shared`.
    static func startCapturingConsole() {
        shared.consoleLogger.startCapturing()
        // Output that is still in a pipe at exit would otherwise never reach the real console.
        atexit { Bridge.shared.consoleLogger.drain() }
    }

    /// To add a feature, add its group to this list.
    func makeMethodGroups(screenReader: ScreenReader) -> [any MethodGroup] {
        let actionRunner = ActionRunner(screenReader: screenReader)
        let trackSecureFields: @MainActor @Sendable () -> Void = { screenReader.toolkit.trackSecureFields() }
        return [
            QueryMethods(screenReader: screenReader, logStore: logStore),
            WaitMethods(screenReader: screenReader),
            GestureMethods(actionRunner: actionRunner),
            InputMethods(actionRunner: actionRunner, redactor: redactor),
            ScrollMethods(actionRunner: actionRunner),
            NavigationMethods(screenReader: screenReader, actionRunner: actionRunner),
            LogMethods(
                logStore: logStore, consoleLogger: consoleLogger, crashNotifier: crashNotifier,
                trackSecureFields: trackSecureFields),
            ToolMethods(toolRegistry: toolRegistry, redactor: redactor, trackSecureFields: trackSecureFields),
        ]
    }

    /// Traps if two groups have a method with the same name.
    static func collectMethods(of groups: [any MethodGroup]) -> [String: MethodHandler] {
        Dictionary(uniqueKeysWithValues: groups.flatMap { $0.methods }.map { ($0.key, $0.value) })
    }

    /// Returns the handler that serves the health document and the methods of `groups`, and sends their notifications.
    static func makeHttpConnection(groups: [any MethodGroup], appInfo: AppInfo, token: String?) -> HttpConnection {
        var methods = collectMethods(of: groups)
        var health: Json.Object = [
            "framework": "ios-native", "platform": "ios", "protocol_version": "1.1", "sdk_version": .string(version),
            "app_name": .string(appInfo.name), "app_id": .string(appInfo.id), "device": .string(appInfo.deviceName),
            "instance_id": .string(.makeRandomHex(byteCount: 8)), "token_required": .bool(token != nil),
            "capabilities": .array((["initialize"] + methods.keys.sorted()).map(Json.string)),
        ]
        health["device_id"] = appInfo.deviceId.map(Json.string)
        methods["initialize"] = { [health] _ in health }

        let (dispatcher, connections) = (Dispatcher(methods: methods), RpcConnectionSet())
        for channel in groups.flatMap({ $0.notifications }) {
            channel.subscribe { connections.broadcast($0, $1, pendingWrites: $2) }
        }
        return HttpConnection(validator: RequestValidator(token: token), health: .object(health)) { webSocket in
            connections.serve(webSocket, with: dispatcher)
        }
    }
}
#endif
