#if os(Linux)
import Testing

@testable import MobileBridge
@testable import UIKit

extension UIKitTests {
    @MainActor
    struct RedactionTests {
        private let app = AppFixture()
        private let field = UITextField()

        init() {
            app.addView(field, "password").isSecureTextEntry = true
            field.becomeFirstResponder()
        }

        @Test func passwordTypedWithPressKeyIsRedacted() async throws {
            field.addAction(UIAction { _ in log("Password changed: \(field.text ?? "")") }, for: .editingChanged)
            for key in ["h", "u", "n", "space", "t", "e", "r", "2"] {
                try await app.call("press_key", ["key": .string(key)])
            }
            log("Sending \(field.text ?? "")")
            #expect(field.text == "hun ter2")
            #expect(
                try await readLogs() == Array(repeating: "[info] Password changed: •••", count: 8) + [
                    "[info] Sending •••"
                ])
        }

        @Test func keystrokeIsRegisteredBeforeListenerRuns() async throws {
            var crashReport: ErrorRecord?
            let action = UIAction { _ in
                crashReport = app.bridge.logStore.appendError(ErrorRecord(message: "Rejected \(field.text ?? "")"))
            }
            field.text = "hunter"
            field.addAction(action, for: .editingChanged)
            try await app.call("press_key", ["key": "2"])
            #expect(crashReport?.message == "Rejected •••")
        }

        @Test func passwordShortenedWithBackspaceIsRedacted() async throws {
            try await app.call("enter_text", ["key": "password", "text": "hunter2!x"])
            try await app.call("press_key", ["key": "backspace"])
            log("Sending \(field.text ?? "")")
            #expect(field.text == "hunter2!")
            #expect(try await readLogs() == ["[info] Sending •••"])
        }

        @Test(arguments: ["e", "password", "wrong"])
        func weakPasswordIsRedactedWithoutGarblingOrdinaryText(password: String) async throws {
            try await app.call("enter_text", ["key": "password", "text": .string(password)])
            log("Something went wrong with the password")
            log("Sign-in attempt: ada@example.com / \(password)")
            #expect(
                try await readLogs() == [
                    "[info] Something went wrong with the password", "[info] Sign-in attempt: ada@example.com / •••",
                ])
        }

        @Test func passwordTypedOnKeyboardIsRedactedAfterFieldIsRemoved() async throws {
            field.insertText("hunter2")
            log("Sending hunter2")
            field.removeFromSuperview()
            #expect(try await readLogs() == ["[info] Sending •••"])
        }

        @Test func passwordSetByAppInHiddenFieldIsRedacted() async throws {
            (field.text, field.isHidden) = ("hunter2", true)
            app.bridge.logStore.appendError(ErrorRecord(message: "Rejected hunter2"))
            #expect(try await app.call("get_errors")["errors"] == [["message": "Rejected •••"]])
        }

        @Test func valueOfRegisteredSecureElementIsRedactedAfterTreeIsRead() async throws {
            let view = app.addView(UIView())
            app.elementRegistry.register(.init(key: "pin", isSecure: true, value: { "148213" }), in: view)
            try await app.call("inspect")
            view.removeFromSuperview()
            log("Sending 148213")
            #expect(try await readLogs() == ["[info] Sending •••"])
        }

        @Test func textOfOrdinaryFieldIsNotRedacted() async throws {
            app.addView(UITextField(), "name")
            try await app.call("enter_text", ["key": "name", "text": "hunter2"])
            log("Sending hunter2")
            #expect(try await readLogs() == ["[info] Sending hunter2"])
        }

        @Test func toolResultAndToolErrorAreRedacted() async throws {
            struct RejectedPinError: Error { let pin: Int }
            field.text = "148213"
            addTool("read") { ["pin": 148_213, "count": 1] }
            addTool("fail") { throw RejectedPinError(pin: 148_213) }
            #expect(try await app.call("call_tool", ["name": "read"])["result"] == ["pin": "•••", "count": 1])
            let error = try #require(await app.dispatcher.sendRequest("call_tool", ["name": "fail"])["error"])
            #expect(error["code"] == "tool_failed" && error.text.contains("•••") && !error.text.contains("148213"))
        }

        @Test func logsAreReturnedWhileUiThreadIsBlocked() async throws {
            log("Blocking")
            let (dispatcher, replied) = (app.dispatcher, DispatchSemaphore(value: 0))
            let request = Task.detached {
                defer { replied.signal() }
                return try await dispatcher.sendRequest("get_logs")
            }
            func blockUntilReplied() -> Bool { replied.wait(timeout: .now() + 10) == .success }
            #expect(blockUntilReplied())
            #expect(try await request.value["logs"] == ["[info] Blocking"])
        }

        private func addTool(_ name: String, _ invoke: @escaping Tool.Invocation) {
            app.bridge.toolRegistry.add(Tool(name: name, description: "", schema: [:]) { _ in invoke })
        }

        private func log(_ text: String) {
            app.bridge.logStore.appendLine(text, level: "info")
        }

        private func readLogs() async throws -> [String] {
            try await app.call("get_logs")["logs"]?.items.compactMap(\.string) ?? []
        }
    }
}
#endif
