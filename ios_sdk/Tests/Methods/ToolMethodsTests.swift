import Testing

@testable import MobileBridge

@MainActor
struct ToolMethodsTests {
    private let dispatcher = Dispatcher(
        methods: ToolMethods(toolRegistry: Bridge.shared.toolRegistry, redactor: SecretRedactor()) {}.methods)

    @Test func toolReceivesTypedArgumentsAndDefaults() async throws {
        let tool = MobileBridge.tool(
            "order", "Order.", .string("name"), .integer("count", default: 1), .number("price"), .boolean("gift")
        ) { name, count, price, gift in "\(name) \(count) \(price) \(gift)" }
        defer { tool.remove() }
        #expect(try await callTool("order", ["name": "tea", "price": 2, "gift": true])["result"] == "tea 1 2.0 true")

        let error = try await callTool("order", ["name": "tea", "price": "2", "gift": true])["error"]
        #expect(error?["code"] == -32602 && error?["message"]?.string?.hasPrefix("price ") == true)

        let listedTool = try await dispatcher.sendRequest("get_registered_tools")["tools"]?.items.first {
            $0["name"] == "order"
        }
        #expect(listedTool?["params"]?["required"] == ["name", "price", "gift"])
    }

    @Test func toolWithoutResultReturnsNull() async throws {
        var callCount = 0
        let tool = MobileBridge.tool("notify", "Notify.") { callCount += 1 }
        #expect(try await callTool("notify") == ["success": true, "result": .null])
        tool.remove()
        #expect(try await callTool("notify")["error"]?["code"] == "unknown_tool")
        #expect(callCount == 1)
    }

    @Test func removingReplacedToolKeepsReplacement() async throws {
        let old = MobileBridge.tool("version", "Old.") { 1 }
        let new = MobileBridge.tool("version", "New.") { 2 }
        defer { new.remove() }
        old.remove()
        #expect(try await callTool("version")["result"] == 2)
    }

    private func callTool(_ name: String, _ arguments: Json = [:]) async throws -> Json {
        try await dispatcher.sendRequest("call_tool", ["name": .string(name), "args": arguments])
    }
}
