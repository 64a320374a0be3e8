import MobileBridge
import UIKit

/// The state that the screens share: the navigation stack, the list items, and the events that handlers received.
@MainActor
final class AppState {
    struct Event: Encodable {
        let type: String
        let target: String
        let value: String?
    }

    struct InvalidCountError: LocalizedError {
        var errorDescription: String? { "count must be from 0 to 100,000" }
    }

    static let shared = AppState()

    let navigationController = UINavigationController()
    var email: String?
    var items: [Int] = []
    var menuWindow: UIWindow?
    private var events: ArraySlice<Event> = []

    func recordEvent(_ type: String, _ target: String, _ value: String? = nil) {
        events.append(Event(type: type, target: target, value: value))
        if events.count > 20_000 { events.removeFirst() }
    }

    func registerTools() {
        MobileBridge.tool("reset", "Return to the state at launch.") { [self] in
            reset()
            return ["reset": true]
        }
        MobileBridge.tool("seed_items", "Fill the list with this many rows.", .integer("count")) { [self] count in
            guard (0...100_000).contains(count) else { throw InvalidCountError() }
            items = (0..<count).map { $0 + 1 }
            (navigationController.viewControllers.first as? HomeViewController)?.reloadItems()
            return ["count": count]
        }
        MobileBridge.tool("events", "List the inputs that the app has received since reset.") { [self] in
            ["events": Array(events)]
        }
    }

    func reset() {
        (email, items) = (nil, Array(1...1000))
        showScreens([LoginViewController()])
        events = []
    }

    func openLink(_ url: URL) {
        let query = URLComponents(url: url, resolvingAgainstBaseURL: false)?.queryItems
        func getString(_ name: String) -> String { query?.first { $0.name == name }?.value ?? "" }
        func getInteger(_ name: String, in range: ClosedRange<Int>, default defaultValue: Int) -> Int {
            min(max(Int(getString(name)) ?? defaultValue, range.lowerBound), range.upperBound)
        }
        switch url.host {
        case "login": showScreens([LoginViewController()])
        case "home": showScreens([HomeViewController()])
        case "detail":
            showScreens([HomeViewController(), DetailViewController(item: getInteger("n", in: 1 ... .max, default: 1))])
        case "controls": showScreens([HomeViewController(), ControlsViewController()])
        case "grid":
            let grid = GridViewController(
                count: getInteger("n", in: 1...25_000, default: 100),
                depth: getInteger("depth", in: 0...40, default: 0),
                text: getString("text"), windows: getInteger("windows", in: 0...20, default: 0))
            showScreens([HomeViewController(), grid])
        case "flood":
            let count = getInteger("n", in: 1...10_000_000, default: 1)
            Thread.detachNewThread {
                for line in 1...count { print("Flood \(line) " + String(repeating: ".", count: 100)) }
            }
        default: break
        }
    }

    /// Closes any dialog or menu, and replaces the navigation stack.
    func showScreens(_ screens: [UIViewController]) {
        closeMenu()
        navigationController.view.endEditing(true)
        if navigationController.presentedViewController != nil { navigationController.dismiss(animated: false) }
        navigationController.setViewControllers(screens, animated: false)
    }

    func closeMenu() {
        menuWindow?.isHidden = true
        menuWindow = nil
    }
}
