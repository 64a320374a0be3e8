#if os(Linux)
import Testing

@testable import MobileBridge
@testable import UIKit

extension UIKitTests {
    @MainActor
    struct ControlTests {
        private let app = AppFixture()

        @Test func buttonReceivesEachEventOnceWithoutPrivateApi() async throws {
            FakeDigitizer.fault = .missingSelector
            let button = app.addView(UIButton("Pay"))
            app.recordEvent("down", on: .touchDown, of: button)
            app.recordEvent("up", on: .touchUpInside, of: button)
            app.recordEvent("primary", on: .primaryActionTriggered, of: button)
            try await app.call("tap", ["text": "Pay"])
            #expect(app.events == ["down", "up", "primary"])
        }

        @Test func toggleButtonReceivesSynthesizedTouch() async throws {
            let button = app.addView(UIButton("Bold"))
            button.changesSelectionAsPrimaryAction = true
            app.recordEvent("primary", on: .primaryActionTriggered, of: button)
            try await app.call("tap", ["text": "Bold"])
            #expect(button.isSelected)
            #expect(app.events == ["primary"])
        }

        @Test(arguments: [FakeDigitizer.Fault.missingSelector, .droppedEvents])
        func undeliveredTouchIsRefusedAsUnsupported(fault: FakeDigitizer.Fault) async throws {
            FakeDigitizer.fault = fault
            app.recordEvent("up", on: .touchUpInside, of: app.addView(UIControl(), "custom"))
            #expect(try await app.getErrorCode("tap", ["key": "custom"]) == "unsupported")
            #expect(app.events.isEmpty)
            #expect(app.window.gestureRecognizers ?? [] == [])
        }

        @Test func touchAtWrongPointIsCancelledAndRefused() async throws {
            FakeDigitizer.fault = .shiftedEvents
            for key in ["keep", "erase"] { app.recordEvent(key, on: .touchUpInside, of: app.addView(UIControl(), key)) }
            #expect(try await app.getErrorCode("tap", ["key": "keep"]) == "unsupported")
            try await IdleDetector.waitUntil { FakeDigitizer.activeTouch == nil }
            #expect(app.events.isEmpty)
        }

        @Test func buttonSubclassReceivesSynthesizedTouch() async throws {
            let checkbox = app.addView(Checkbox(), "agree")
            app.recordEvent("up", on: .touchUpInside, of: checkbox)
            try await app.call("tap", ["key": "agree"])
            #expect(checkbox.isSelected && app.events == ["up"])
        }

        @Test(arguments: [("pay:", false), ("pay:forEvent:", true)])
        func actionWithEventParameterReceivesSynthesizedTouch(selector: String, needsTouch: Bool) async throws {
            let button = app.addView(UIButton("Pay"))
            var wasTouched: Bool?
            let action = UIAction { _ in wasTouched = FakeDigitizer.activeTouch != nil }
            button.addAction(action, for: .touchUpInside)
            button.selectors[action] = UIKit.Selector(description: selector)
            try await app.call("tap", ["text": "Pay"])
            #expect(wasTouched == needsTouch)
        }

        @Test func tapAndSetValueRunSegmentAction() async throws {
            let segments = app.addView(UISegmentedControl(items: ["Day", "Week"]), "range")
            for index in 0..<2 {
                segments.setAction(UIAction { _ in app.events.append("\(index)") }, forSegmentAt: index)
            }
            try await app.call("tap", ["text": "Week"])
            try await app.call("set_value", ["key": "range", "value": "Day"])
            #expect(app.events == ["1", "0"])
        }

        @Test func buttonInNonInteractiveViewIsDisabled() async throws {
            app.recordEvent("up", on: .touchUpInside, of: app.addView(UIButton("Pay")))
            app.rootController.view.isUserInteractionEnabled = false
            #expect(try await app.getErrorCode("tap", ["text": "Pay"]) == "disabled")
            #expect(app.events.isEmpty)
        }

        @Test func buttonOutsideParentBoundsIsRefusedAsCovered() async throws {
            let button = UIButton("Stray")
            button.frame = CGRect(x: 0, y: 100, width: 100, height: 44)
            app.addView(UIView()).addSubview(button)
            #expect(try await app.getErrorCode("tap", ["text": "Stray"]) == "covered")
        }

        @Test func inactiveAppReceivesNoInput() async throws {
            app.recordEvent("up", on: .touchUpInside, of: app.addView(UIButton("Pay")))
            UIApplication.shared.applicationState = .inactive
            #expect(try await app.getErrorCode("tap", ["text": "Pay"]) == "inactive")
            #expect(try await app.call("inspect")["active"] == false)
            #expect(app.events.isEmpty)
        }

        @Test(arguments: [true, false])
        func findElementReportsWhetherAppIsActive(isActive: Bool) async throws {
            app.addView(UIButton("Pay"))
            UIApplication.shared.applicationState = isActive ? .active : .inactive
            #expect(try await app.call("find_element", ["text": "Pay"])["active"] == .bool(isActive))
        }

        @Test func segmentsAreSelectedByTitle() async throws {
            let segments = app.addView(UISegmentedControl(items: ["Day", "Week", "Year"]), "range")
            segments.setEnabled(false, forSegmentAt: 2)
            app.recordEvent("changed", on: .valueChanged, of: segments)
            #expect(try app.readOutline() == ["select #range", "tab Day", "tab Week", "tab Year"])
            try await app.call("tap", ["text": "Week"])
            #expect(segments.selectedSegmentIndex == 1)
            #expect(try await app.call("set_value", ["key": "range", "value": " day"])["element"]?["value"] == "Day")
            #expect(try await app.getErrorCode("tap", ["text": "Year"]) == "disabled")
            #expect(try await app.getErrorCode("set_value", ["key": "range", "value": "Year"]) == "disabled")
            #expect(try await app.getErrorCode("set_value", ["key": "range", "value": "Month"]) == "invalid_value")
            #expect(app.events == ["changed", "changed"])
        }

        @Test func pickerSelectionNotifiesDelegate() async throws {
            let (picker, source) = (app.addView(UIPickerView(), "size"), PickerSource())
            (picker.dataSource, picker.delegate) = (source, source)
            #expect(
                try await app.call("set_value", ["key": "size", "value": "Large"])["element"]?["value"] == "Large")
            #expect(source.selectedRows == [1])
        }

        @Test func sliderValueRoundTripsExactly() async throws {
            app.addView(UISlider(), "volume")
            #expect(try await app.call("set_value", ["key": "volume", "value": "0.1"])["element"]?["value"] == "0.1")
            #expect(try await app.getErrorCode("set_value", ["key": "volume", "value": "nan"]) == "invalid_value")
        }
    }
}

private final class Checkbox: UIButton {
    override func touchesEnded(_ touches: Set<UITouch>, with event: UIEvent?) {
        isSelected.toggle()
        super.touchesEnded(touches, with: event)
    }
}

private final class PickerSource: UIPickerViewDataSource, UIPickerViewDelegate {
    var selectedRows: [Int] = []

    func numberOfComponents(in view: UIPickerView) -> Int { 1 }
    func pickerView(_ view: UIPickerView, numberOfRowsInComponent component: Int) -> Int { 2 }
    func pickerView(_ view: UIPickerView, titleForRow row: Int, forComponent component: Int) -> String? {
        ["Small", "Large"][row]
    }
    func pickerView(_ view: UIPickerView, didSelectRow row: Int, inComponent component: Int) {
        selectedRows.append(row)
    }
}
#endif
