#if MOBILE_BRIDGE
import Foundation

/// A function of the app that a host can call.
struct Tool: Sendable {
    typealias Invocation = @MainActor @Sendable () throws -> any Encodable & Sendable

    let id = UUID()
    let name: String
    let description: String
    let schema: Json
    /// Validates the arguments, and returns the call to run on the UI thread.
    let bindArguments: @Sendable (Params) throws -> Invocation
}

/// The tools that the app has registered. It is thread-safe.
final class ToolRegistry: Sendable {
    let changeChannel = NotificationChannel<Void>(name: "tools_changed") { _ in [:] }
    private let toolsByName = Locked([String: Tool]())

    /// Sorted by name.
    var tools: [Tool] { toolsByName.withLock { $0.values.sorted { $0.name < $1.name } } }

    func findTool(named name: String) -> Tool? { toolsByName.withLock { $0[name] } }

    /// Replaces any tool with the same name.
    func add(_ tool: Tool) {
        toolsByName.withLock { $0[tool.name] = tool }
        changeChannel.send(())
    }

    /// Does nothing if `tool` has been replaced.
    func remove(_ tool: Tool) {
        let removedTool = toolsByName.withLock {
            $0[tool.name]?.id == tool.id ? $0.removeValue(forKey: tool.name) : nil
        }
        if removedTool != nil { changeChannel.send(()) }
    }
}
#endif
