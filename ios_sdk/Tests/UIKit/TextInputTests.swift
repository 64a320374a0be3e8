#if os(Linux)
import Testing

@testable import MobileBridge
@testable import UIKit

extension UIKitTests {
    @MainActor
    struct TextInputTests {
        private let app = AppFixture()
        private let textDelegate = RecordingTextDelegate()

        @Test func textFieldIsNotifiedOncePerKeystroke() async throws {
            app.recordEvent("changed", on: .editingChanged, of: app.addView(UITextField(), "name"))
            #expect(try await app.call("enter_text", ["key": "name", "text": "é👨‍👩‍👧你"])["value"] == "é👨‍👩‍👧你")
            #expect(app.events.count == 3)
        }

        @Test func textViewIsNotifiedOncePerKeystroke() async throws {
            app.addView(UITextView(), "notes").delegate = textDelegate
            try await app.call("enter_text", ["key": "notes", "text": "a\nb"])
            #expect(textDelegate.delegateCalls == ["a", "a\n", "a\nb"])
        }

        @Test func enterTextReturnsTextRewrittenByDelegate() async throws {
            app.addView(UITextField(), "code").delegate = textDelegate
            textDelegate.shouldChangeText = { field, text in
                field.text = (field.text ?? "") + text.uppercased()
                return false
            }
            #expect(try await app.call("enter_text", ["key": "code", "text": "ab"])["value"] == "AB")
        }

        @Test func enterTextFollowsFocusAcrossCodeFields() async throws {
            let fields = ["first", "second", "third"].map { app.addView(UITextField(), $0) }
            for (field, next) in zip(fields, fields.dropFirst()) {
                field.addAction(UIAction { _ in next.becomeFirstResponder() }, for: .editingChanged)
            }
            try await app.call("enter_text", ["key": "first", "text": "123"])
            #expect(fields.map { $0.text } == ["1", "2", "3"])
        }

        @Test func lineBreakDoesNotSubmitField() async throws {
            app.recordEvent("submit", on: .primaryActionTriggered, of: app.addView(UITextField(), "name"))
            #expect(try await app.call("enter_text", ["key": "name", "text": "a\r\nb"])["value"] == "a b")
            #expect(app.events.isEmpty)
        }

        @Test func keysMoveAndDeleteByGraphemeCluster() async throws {
            let field = app.addView(UITextField(), "name")
            try await app.call("enter_text", ["key": "name", "text": "a👍🏽b😀c"])
            for key in ["left", "backspace", "home", "right", "delete", "X", "end", "delete", "space"] {
                try await app.call("press_key", ["key": .string(key)])
            }
            #expect(field.text == "aXbc ")
        }

        @Test func tabFocusesNextEnabledField() async throws {
            let fields = ["first", "second", "third"].map { app.addView(UITextField(), $0) }
            fields[1].isEnabled = false
            fields[0].becomeFirstResponder()
            try await app.call("press_key", ["key": "tab"])
            #expect(fields[2].isFirstResponder)
        }

        @Test func keyboardCoversButtonUntilEscape() async throws {
            app.addView(UITextField(), "name", height: 500).becomeFirstResponder()
            app.recordEvent("up", on: .touchUpInside, of: app.addView(UIButton("Save")))
            let error = try await app.dispatcher.sendRequest("tap", ["text": "Save"])["error"]
            #expect(error?["code"] == "covered" && error?["cover"]?["role"] == "keyboard")
            #expect(try await app.getErrorCode("tap_at", ["x": 100, "y": 620]) == "covered")
            #expect(app.events.isEmpty)
            try await app.call("press_key", ["key": "escape"])
            try await app.call("tap", ["text": "Save"])
            #expect(app.events == ["up"])
        }

        @Test func screenshotHidesLastCharacterOfPassword() async throws {
            app.addView(UITextField(), "password").isSecureTextEntry = true
            var images: Set<String?> = []
            for password in ["secret1", "secret2"] {
                try await app.call("enter_text", ["key": "password", "text": .string(password)])
                images.insert(try await app.call("screenshot")["image"]?.string)
            }
            #expect(images.count == 1 && images != [nil])
        }
    }
}

private final class RecordingTextDelegate: UITextFieldDelegate, UITextViewDelegate {
    var delegateCalls: [String] = []
    var shouldChangeText: @MainActor (UITextField, String) -> Bool = { _, _ in true }

    func textField(_ field: UITextField, shouldChangeCharactersIn range: NSRange, replacementString text: String)
        -> Bool
    {
        shouldChangeText(field, text)
    }

    func textViewDidChange(_ view: UITextView) { delegateCalls.append(view.text) }
}
#endif
