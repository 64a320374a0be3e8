#if os(Linux)
import Testing

@testable import MobileBridge
@testable import UIKit

extension UIKitTests {
    @MainActor
    struct TreeTests {
        private let app = AppFixture()

        @Test func viewWithTapRecognizerIsButtonNamedByItsText() throws {
            let card = app.addView(UIView())
            card.addSubview(UILabel("Offer"))
            #expect(try app.readOutline() == ["text Offer"])
            card.addGestureRecognizer(UITapGestureRecognizer())
            #expect(try app.readOutline() == ["button Offer"])
        }

        @Test func emptyHostingViewIsOpaqueWithRemedy() async throws {
            app.addView(HostingView())
            #expect(try app.readOutline() == ["opaque"])
            let error = try #require(await app.dispatcher.sendRequest("tap", ["text": "Save"])["error"])
            let opaque = try #require(error["opaque"]?.items.first?["opaque"])
            let remedy = try #require(opaque["remedy"]?.string)
            #expect(error["code"] == "not_found" && opaque["toolkit"] == "SwiftUI")
            #expect(remedy.contains(".mobileBridge(key:)"))
            #expect(["SwiftUI", remedy].allSatisfy { error["message"]?.string?.contains($0) == true })
        }

        @Test func hostedElementsAreListedAndReceiveSynthesizedTouch() async throws {
            let hostingView = app.addView(HostingView(), height: 88)
            hostingView.accessibilityElements = [
                HostedElement("Title", key: "title", [], y: 100), HostedElement("Save", key: "save", .button, y: 144),
            ]
            #expect(try app.readOutline() == ["text Title #title", "button Save #save"])
            try await app.call("tap", ["key": "save"])
            #expect(hostingView.touchPoints == [CGPoint(x: 150, y: 166)])
        }

        @Test func hostedButtonIsCoveredByButtonButNotByText() async throws {
            let (hostingView, save) = (app.addView(HostingView()), HostedElement("Save", key: "save", .button, y: 100))
            hostingView.accessibilityElements = [save, HostedElement("Buy", key: "buy", .button, y: 100)]
            let refusal = try await app.dispatcher.sendRequest("tap", ["key": "save"])["error"]
            #expect(
                refusal?["code"] == "covered" && refusal?["cover"]?["key"] == "buy" && hostingView.touchPoints.isEmpty)
            try await app.call("tap", ["key": "buy"])
            hostingView.accessibilityElements = [save, HostedElement("Draft", key: "watermark", [], y: 100)]
            try await app.call("tap", ["key": "save"])
            #expect(hostingView.touchPoints.count == 2)
        }

        @Test func hostedFieldIsMergedWithItsControl() async throws {
            let (hostingView, field) = (
                app.addView(HostingView()), UITextField(frame: CGRect(x: 0, y: 0, width: 300, height: 44))
            )
            hostingView.addSubview(field)
            hostingView.accessibilityElements = [HostedElement("Name", key: "name", .init(rawValue: 1 << 18), y: 100)]
            #expect(try app.readOutline() == ["field (Name) #name"])
            try await app.call("enter_text", ["key": "name", "text": "Ada"])
            #expect(field.text == "Ada")
        }

        @Test func viewIsClassifiedBySuperclass() throws {
            app.addView(UIHostingContentView()).accessibilityElements = [HostedElement("Row", key: "row", [], y: 100)]
            app.addView(GameView())
            #expect(try app.readOutline() == ["text Row #row", "opaque"])
        }

        @Test func hostedScrollViewElementsAreListedOnceAndMerged() async throws {
            let frame = CGRect(x: 0, y: 0, width: 300, height: 44)
            let (scrollView, content, field) = (UIScrollView(), GroupContainer(frame: frame), UITextField(frame: frame))
            let title = HostedElement("Title", key: "title", [], y: 144)
            scrollView.accessibilityElements = [title]
            content.accessibilityElements = [title, HostedElement("", key: "name", .init(rawValue: 1 << 18), y: 100)]
            content.addSubview(field)
            app.addView(scrollView, height: 88).addSubview(content)
            #expect(try app.readOutline() == ["list", "text Title #title", "field #name"])
            try await app.call("enter_text", ["key": "name", "text": "Ada"])
            #expect(field.text == "Ada")
        }

        @Test func hostedToggleIsTouchedAtActivationPoint() async throws {
            let (hostingView, toggle) = (app.addView(HostingView()), HostedElement("", key: "wifi", .button, y: 100))
            toggle.accessibilityTraits.insert(.init(rawValue: 1 << 53))
            toggle.accessibilityActivationPoint = CGPoint(x: 275, y: 122)
            hostingView.accessibilityElements = [toggle]
            try await app.call("set_value", ["key": "wifi", "value": true])
            #expect(hostingView.touchPoints == [CGPoint(x: 275, y: 122)])
        }

        @Test func registeredSecureFieldAcceptsTextWithoutReturningIt() async throws {
            var pin = ""
            let descriptor = RegisteredElement.Descriptor(
                key: "pin", isSecure: true, value: { pin }, onText: { pin = $0 })
            let element = app.elementRegistry.register(descriptor, in: app.addView(UIView()))
            let result = try await app.call("enter_text", ["key": "pin", "text": "s3cret"])
            #expect(pin == "s3cret" && result["element"]?["filled"] == true && !result.text.contains("s3cret"))
            app.elementRegistry.remove(element)
            #expect(try app.readOutline() == [])
        }

        @Test func coveredRegisteredButtonIsRefused() async throws {
            let canvas = app.addView(UIView())
            app.elementRegistry.register(
                RegisteredElement.Descriptor(key: "drawn", onTap: { app.events.append("tap") }), in: canvas)
            app.rootController.view.addSubview(UIView(frame: canvas.frame))
            #expect(try await app.getErrorCode("tap", ["key": "drawn"]) == "covered")
            #expect(app.events.isEmpty)
        }

        @Test func cyclicAccessibilityContainerIsVisitedOnce() throws {
            let group = HostedElement("", key: "", [], y: 100)
            (group.isAccessibilityElement, group.accessibilityElements) = (false, [group, group, group])
            app.addView(HostingView()).accessibilityElements = [
                group, HostedElement("Save", key: "save", .button, y: 100),
            ]
            #expect(try app.readOutline() == ["button Save #save"])
        }

        @Test func viewWithNanFrameIsNotVisible() async throws {
            app.addView(UILabel("Lost")).frame = CGRect(x: CGFloat.nan, y: .infinity, width: 10, height: 10)
            #expect(try await app.call("inspect", ["off_screen": true])["elements"]?.items.first?["visible"] == false)
            #expect(try await app.getErrorCode("tap", ["text": "Lost"]) == "off_screen")
        }

        @Test func fadeDelaysIdleButAllowsTap() async throws {
            let button = app.addView(UIButton("Fading"))
            app.recordEvent("up", on: .touchUpInside, of: button)
            UIView.animate(withDuration: 50, delay: 0, options: .allowUserInteraction) { button.alpha = 0.5 }
            let idleResult = try await app.call("wait_for_idle", ["timeout": 0])
            #expect(idleResult["idle"] == false && idleResult["moving"]?.items.first?["text"] == "Fading")
            try await app.call("tap", ["text": "Fading"])
            #expect(app.events == ["up"])
        }

        @Test func inspectReportsChangesAndKeepsRefsOfReorderedElements() async throws {
            let labels = ["One", "Two", "Three"].map { app.addView(UILabel($0)) }
            func readField(_ field: String) async throws -> [Json?] {
                try await app.call("inspect")["elements"]?.items.map { $0[field] } ?? []
            }
            let refs = try await readField("ref")
            labels[1].text = "Deux"
            #expect(try await readField("text") == ["One", "Deux", "Three"])
            app.rootController.view.insertSubview(labels[2], at: 0)
            let movedRefs = try await readField("ref")
            #expect(movedRefs[..<2] == [refs[2], refs[0]] && !refs.contains(movedRefs[2]))

            let since = try #require(await app.call("inspect")["revision"])
            #expect(try await app.call("inspect", ["since": since])["unchanged"] == true)
            labels[1].isHidden = true
            #expect(try await app.call("inspect", ["since": since])["elements"]?.items.count == 2)
        }

        @Test func readingTreeDoesNotRetainViews() throws {
            weak var label = app.addView(UILabel("Brief"))
            #expect(try app.readOutline() == ["text Brief"])
            label?.removeFromSuperview()
            #expect(label == nil)
        }
    }
}

private class MTKView: UIView {}
private final class GameView: MTKView {}
private final class GroupContainer: UIView {}
/// The content view of a cell that has a `UIHostingConfiguration`.
private final class UIHostingContentView: HostingView {}

private class HostingView: UIView {
    var touchPoints: [CGPoint] = []

    override func touchesEnded(_ touches: Set<UITouch>, with event: UIEvent?) {
        touchPoints += touches.map { $0.location(in: nil) }
    }
}

/// Like SwiftUI's elements, it is neither a view nor a `UIAccessibilityElement`.
private final class HostedElement: UIKit.NSObject, UndeclaredIdentifierProvider {
    let identifier: NSString

    init(_ label: String, key: String, _ traits: UIAccessibilityTraits, y: Int) {
        identifier = NSString(string: key)
        super.init()
        (isAccessibilityElement, accessibilityLabel, accessibilityTraits) = (true, label, traits)
        accessibilityFrame = CGRect(x: 0, y: y, width: 300, height: 44)
    }
}
#endif
