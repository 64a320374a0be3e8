#if os(Linux)
import Testing

@testable import MobileBridge
@testable import UIKit

extension UIKitTests {
    @MainActor
    struct ActionRuleTests {
        @Test func orderOfChecksMatchesVectors() async throws {
            for vector in try loadVectors("check-order") {
                let conditions = try #require(vector["conditions"]).items.compactMap(\.string)
                let app = makeApp(role: try #require(vector["role"]?.string), conditions: conditions)
                var params = vector["params"]?.fields ?? [:]
                params["key"] = "subject"
                let errorCode = try await app.getErrorCode(#require(vector["method"]?.string), .object(params))
                #expect(errorCode == vector["error"], "\(vector.text)")
            }
        }

        @Test func buttonIsTouchedWhereOnlyAQuarterPointIsUncovered() async throws {
            let app = AppFixture()
            app.recordEvent("up", on: .touchUpInside, of: app.addView(UIButton("Save")))
            for (x, width) in [(0, 70), (80, 220)] {
                app.rootController.view.addSubview(UIView(frame: CGRect(x: x, y: 100, width: width, height: 44)))
            }
            try await app.call("tap", ["text": "Save"])
            #expect(app.events == ["up"])
        }

        @Test func tapAtRejectsCountWithDuration() async throws {
            let app = AppFixture()
            app.recordEvent("up", on: .touchUpInside, of: app.addView(UIButton("Save")))
            let reply = try await app.dispatcher.sendRequest(
                "tap_at", ["x": 10, "y": 110, "count": 2, "duration": 600])
            let message = try #require(reply["error"]?["message"]?.string)
            #expect(
                reply["error"]?["code"] == -32602 && message.contains("count=2") && message.contains("duration=600"))
            #expect(app.events.isEmpty)
            try await app.call("tap_at", ["x": 10, "y": 110, "count": 2, "duration": 0])
            #expect(app.events == ["up", "up"])
        }

        @Test func focusedFieldMayBeCoveredOnlyByKeyboard() async throws {
            let app = AppFixture()
            let upperField = app.addView(UITextField(), "upper")
            app.addView(UIView(), height: 500)
            app.addView(UITextField(), "lower").becomeFirstResponder()
            #expect(try await app.call("enter_text", ["key": "lower", "text": "a"])["value"] == "a")

            upperField.becomeFirstResponder()
            app.rootController.view.addSubview(UIView(frame: upperField.frame))
            #expect(try await app.getErrorCode("enter_text", ["key": "upper", "text": "a"]) == "covered")
            #expect(try await app.call("enter_text", ["text": "b"])["value"] == "b")
            app.addView(UIView()).accessibilityViewIsModal = true
            #expect(try await app.getErrorCode("enter_text", ["text": "c"]) == "no_focus")
            #expect(upperField.text == "b")
        }

        @Test func actionsDuringGestureAreQueuedInOrder() async throws {
            let app = makeAppWithButtons("first", "second", "third")
            let longPress = try await startLongPress(on: "first", in: app)
            let secondTap = Task { try await app.call("tap", ["key": "second"]) }
            // A query is answered during the gesture, and by then the earlier request is queued.
            try await app.call("inspect")
            try await UiThread.sleep(seconds: 0.1)
            try await app.call("tap", ["key": "third"])
            _ = try await (longPress.value, secondTap.value)
            #expect(app.events == ["first down", "first up", "second down", "second up", "third down", "third up"])
        }

        @Test func queuedActionIsRefusedAsBusyAfterQueueTimeout() async throws {
            let app = makeAppWithButtons("first", "second")
            let group = GestureMethods(
                actionRunner: ActionRunner(screenReader: app.screenReader, queueTimeoutSeconds: 0.05))
            let dispatcher = Dispatcher(methods: group.methods)
            let longPress = Task { try await dispatcher.sendRequest("long_press", ["key": "first", "duration": 1000]) }
            try await IdleDetector.waitUntil { !app.events.isEmpty }
            #expect(try await dispatcher.sendRequest("tap", ["key": "second"])["error"]?["code"] == "busy")
            #expect(try await longPress.value["success"] == true)
            #expect(try await dispatcher.sendRequest("tap", ["key": "first"])["success"] == true)
            #expect(app.events == ["first down", "first up", "first down", "first up"])
        }

        @Test func queuedActionIsRefusedAsBusyWhenUiThreadBlocks() async throws {
            let app = makeAppWithButtons("first", "second")
            let longPress = try await startLongPress(on: "first", in: app)
            let tap = Task.detached { [dispatcher = app.dispatcher] in
                try await dispatcher.sendRequest("tap", ["key": "second"])
            }
            try await UiThread.sleep(seconds: 0.1)
            usleep(2_000_000)
            #expect(try await tap.value["error"]?["code"] == "busy")
            _ = try await longPress.value
            #expect(app.events == ["first down", "first up"])
        }

        /// Returns when the button has received the down event.
        private func startLongPress(on key: String, in app: AppFixture) async throws -> Task<Json, any Error> {
            let task = Task { try await app.call("long_press", ["key": .string(key), "duration": 1000]) }
            try #require(try await IdleDetector.waitUntil { !app.events.isEmpty })
            return task
        }

        private func makeAppWithButtons(_ keys: String...) -> AppFixture {
            let app = AppFixture()
            for key in keys {
                let button = app.addView(UIButton(key), key)
                app.recordEvent("\(key) down", on: .touchDown, of: button)
                app.recordEvent("\(key) up", on: .touchUpInside, of: button)
            }
            return app
        }

        /// Builds a screen with one element of `role`, with the key `subject`, for which all `conditions` hold.
        private func makeApp(role: String, conditions: [String]) -> AppFixture {
            let app = AppFixture()
            let view = app.addView(makeView(role: role), conditions.contains("missing") ? nil : "subject")
            if conditions.contains("inactive") { UIApplication.shared.applicationState = .inactive }
            if conditions.contains("off_screen") { view.frame.origin.y = 2000 }
            if conditions.contains("disabled") {
                if let control = view as? UIControl {
                    control.isEnabled = false
                } else {
                    view.isUserInteractionEnabled = false
                }
            }
            if conditions.contains("moving"), let scrollView = view as? UIScrollView {
                scrollView.isDecelerating = true
            } else if conditions.contains("moving") {
                UIView.animate(withDuration: 50, delay: 0, options: .allowUserInteraction) { view.frame.origin.x = 50 }
            }
            // A modal, because a hit test cannot find a sibling that covers a moving view.
            if conditions.contains("covered") { app.addView(UIView()).accessibilityViewIsModal = true }
            return app
        }

        private func makeView(role: String) -> UIView {
            switch role {
            case "field": return UITextField()
            case "slider":
                let slider = UISlider()
                slider.maximumValue = 100
                return slider
            case "list":
                let scrollView = UIScrollView()
                scrollView.contentSize = CGSize(width: 300, height: 900)
                return scrollView
            default: return UIButton("Subject")
            }
        }
    }
}
#endif
