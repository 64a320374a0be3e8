#if MOBILE_BRIDGE
import Foundation

/// The methods that list and call the app's tools, and the `tools_changed` notification.
struct ToolMethods: MethodGroup {
    let toolRegistry: ToolRegistry
    let redactor: SecretRedactor
    let trackSecureFields: @MainActor @Sendable () -> Void

    var methods: [String: MethodHandler] { ["get_registered_tools": listTools, "call_tool": callTool] }

    var notifications: [any NotificationSource] { [toolRegistry.changeChannel] }

    private func listTools(_: Params) -> Json.Object {
        let tools = toolRegistry.tools.map { tool -> Json in
            ["name": .string(tool.name), "description": .string(tool.description), "params": tool.schema]
        }
        return ["tools": .array(tools), "count": .integer(tools.count)]
    }

    private func callTool(_ params: Params) async throws -> Json.Object {
        let name = try params.requireString("name")
        let arguments = try params.getObject("args", "params") ?? Params([:])
        guard let tool = toolRegistry.findTool(named: name) else {
            let toolNames = toolRegistry.tools.map(\.name).joined(separator: ", ").nonEmpty ?? "none"
            throw Refusal(.unknownTool, "the app has no tool \(name.quotedExcerpt); registered tools: \(toolNames)")
        }
        let invoke = try tool.bindArguments(arguments)
        do {
            let result = try await UiThread.run { () throws -> any Encodable & Sendable in
                // The tool may return the content of a secure field, and may clear or fill the field.
                trackSecureFields()
                defer { trackSecureFields() }
                return try invoke()
            }
            return ["result": try redactResult(String(decoding: JSONEncoder().encode(result), as: UTF8.self))]
        } catch let refusal as Refusal {
            throw refusal
        } catch {
            let reason = (error as? any LocalizedError)?.errorDescription ?? String(describing: error)
            throw Refusal(.toolFailed, "\(name) failed: \(redactor.redactText(reason))")
        }
    }

    /// Returns `encodedResult` itself if it contains no secret, because parsing rounds very large numbers.
    private func redactResult(_ encodedResult: String) throws -> Json {
        guard redactor.version > 0 else { return .encoded(encodedResult) }
        let result = try Json(parsing: encodedResult, maxItemCount: .max)
        let redactedResult = redactor.redactJson(result)
        return redactedResult == result ? .encoded(encodedResult) : redactedResult
    }
}
#endif
