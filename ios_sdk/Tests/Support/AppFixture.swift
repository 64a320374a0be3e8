#if os(Linux)
import Testing

@testable import MobileBridge
@testable import UIKit

/// The tests that need UIKit. They run serially, because there is only one `UIApplication`.
@Suite(.serialized) enum UIKitTests {}

/// A new app on the fake UIKit, with a bridge that is called without a socket.
@MainActor
final class AppFixture {
    let rootController = UIViewController()
    let window: UIWindow
    let elementRegistry = ElementRegistry()
    let bridge = Bridge()
    let screenReader: ScreenReader
    /// The events that the app's handlers have received.
    var events: [String] = []
    private(set) lazy var methodGroups = bridge.makeMethodGroups(screenReader: screenReader)
    private(set) lazy var dispatcher = Dispatcher(methods: Bridge.collectMethods(of: methodGroups))
    private var nextViewY = 100

    /// `makeContainer` wraps `rootController` in a container, such as a navigation controller.
    init(makeContainer: (UIViewController) -> UIViewController = { $0 }) {
        UIResponder.focused = nil
        SystemKeyboard.update()
        (UIApplication.shared.scene, UIApplication.shared.applicationState) = (UIWindowScene(), .active)
        FakeDigitizer.fault = nil
        screenReader = ScreenReader(
            toolkit: UIKitToolkit(elementRegistry: elementRegistry, redactor: bridge.redactor, infoDictionary: [:]))
        window = UIWindow(windowScene: UIApplication.shared.scene)
        window.rootViewController = makeContainer(rootController)
        window.makeKeyAndVisible()
    }

    /// Adds `view` below the previous one, with `key` as its identifier.
    @discardableResult
    func addView<View: UIView>(_ view: View, _ key: String? = nil, height: Int = 44) -> View {
        (view.frame, view.accessibilityIdentifier) = (CGRect(x: 0, y: nextViewY, width: 300, height: height), key)
        nextViewY += height
        rootController.view.addSubview(view)
        return view
    }

    /// Appends `name` to `events` each time that `control` sends `event`.
    func recordEvent(_ name: String, on event: UIControl.Event, of control: UIControl) {
        control.addAction(UIAction { [weak self] _ in self?.events.append(name) }, for: event)
    }

    /// Returns the result of `method`, and fails the test if it does not succeed.
    @discardableResult
    func call(_ method: String, _ params: Json = [:], sourceLocation: SourceLocation = #_sourceLocation) async throws
        -> Json
    {
        let result = try await dispatcher.sendRequest(method, params)
        try #require(result["success"] == true, "\(result.text)", sourceLocation: sourceLocation)
        return result
    }

    /// Calls `method` and returns the code of its refusal or JSON-RPC error, or nil if it succeeds.
    func getErrorCode(_ method: String, _ params: Json = [:]) async throws -> Json? {
        try await dispatcher.sendRequest(method, params)["error"]?["code"]
    }

    /// Returns the role, text, label and key of each visible element.
    func readOutline() throws -> [String] {
        try screenReader.readTree().visibleElements.map { element in
            let parts = [
                element.role.rawValue, element.text, element.label.map { "(\($0))" }, element.key.map { "#" + $0 },
            ]
            return parts.compactMap { $0 }.joined(separator: " ")
        }
    }

    func findElement(_ target: String) throws -> Element {
        let checker = ActionabilityChecker(tree: try screenReader.readTree(), hitTester: screenReader.toolkit)
        return try checker.findMatch(Params(["target": .string(target)]).requireSelector()).outcome.get()
    }
}

extension UIButton {
    convenience init(_ title: String) {
        self.init(type: .system)
        setTitle(title, for: .normal)
    }
}

extension UILabel {
    convenience init(_ text: String) {
        self.init(frame: CGRect(x: 0, y: 0, width: 100, height: 44))
        self.text = text
    }
}

extension UINavigationController {
    convenience init(viewControllers: UIViewController...) {
        self.init(nibName: nil, bundle: nil)
        setViewControllers(viewControllers, animated: false)
    }
}
#endif
