#if MOBILE_BRIDGE && canImport(UIKit)
import UIKit

/// The `Toolkit` for UIKit. It delegates each operation to another type in this directory.
@MainActor
final class UIKitToolkit: Toolkit {
    private let elementRegistry: ElementRegistry
    private let secureFieldTracker: SecureFieldTracker
    private let textInput: TextInput
    private let keyboardTracker = KeyboardTracker()
    private let urlSchemes: Set<String>

    /// `infoDictionary` is the content of the app's Info.plist.
    init(elementRegistry: ElementRegistry, redactor: SecretRedactor, infoDictionary: [String: Any]) {
        self.elementRegistry = elementRegistry
        secureFieldTracker = SecureFieldTracker(redactor: redactor, elementRegistry: elementRegistry)
        textInput = TextInput(secureFieldTracker: secureFieldTracker)
        let urlTypes = infoDictionary["CFBundleURLTypes"] as? [[String: Any]] ?? []
        urlSchemes = Set(urlTypes.flatMap { $0["CFBundleURLSchemes"] as? [String] ?? [] }.map { $0.lowercased() })
    }

    var isActive: Bool { UIApplication.shared.applicationState == .active }
    var screenBounds: Rect { WindowStack.screenBounds }
    var routeStack: [String] { Navigator.routeStack }

    func readTree() throws -> [TreeNode] {
        let reader = TreeReader(
            elementRegistry: elementRegistry, keyboardTracker: keyboardTracker, secureFieldTracker: secureFieldTracker)
        return try reader.readNodes()
    }

    func trackSecureFields() {
        secureFieldTracker.trackAllFields()
    }

    func findObstruction(of node: TreeNode, at point: Point) -> Obstruction? {
        if keyboardTracker.covers(point, on: node) { return Obstruction(handles: [keyboardTracker], isKeyboard: true) }
        if let view = WindowStack.findObstructingView(of: node, at: point) {
            return Obstruction(handles: view.selfAndAncestors)
        }
        return WindowStack.findObstructingAccessibilityElement(of: node, at: point).map { Obstruction(handles: [$0]) }
    }

    func captureScreenshot(of tree: ElementTree, scale: Double) -> @Sendable () throws -> Screenshot {
        let redactedBounds = tree.focusedNode.flatMap { $0.element.secure ? $0.visibleBounds : nil }
        return ScreenshotCapturer.capture(scale: scale, redactedBounds: redactedBounds)
    }

    func perform(_ gesture: GesturePlan) async throws {
        // The keyboard belongs to another process, so a synthesized touch would reach the view beneath it.
        if keyboardTracker.covers(gesture.start, on: nil) {
            throw Refusal(
                .covered, "the keyboard covers that point; use enter_text or press_key, or press escape to hide it")
        }
        let windows =
            keyboardTracker.contains(gesture.start)
            ? KeyboardTracker.inputViews.compactMap { $0.window } : WindowStack.visibleWindows
        try await TouchInjector.perform(gesture, on: WindowStack.hitTest(gesture.start, among: windows))
    }

    func enterText(_ text: String, in field: TreeNode) throws {
        try textInput.replaceContent(of: field, with: text)
    }

    func pressKey(_ key: Key, in tree: ElementTree) throws {
        try textInput.pressKey(key, in: tree)
    }

    func setValue(_ value: ControlValue, on node: TreeNode, touchPoint: Point) async throws {
        guard let tapPoint = ControlInput.findTapPoint(toSet: value, on: node, touchPoint: touchPoint) else {
            return try ControlInput.setValue(value, on: node)
        }
        guard node.visibleBounds.contains(tapPoint), findObstruction(of: node, at: tapPoint) == nil else {
            throw Refusal(.covered, node.element, "has the requested option covered or clipped")
        }
        try await perform(.tap(tapPoint))
    }

    func getChoices(of node: TreeNode) -> [String] {
        ControlInput.getChoices(of: node.handle)
    }

    func scroll(_ node: TreeNode, _ direction: Direction, by distance: Double) -> Double {
        (node.handle as? UIScrollView).map { ScrollController.scroll($0, direction, by: distance) } ?? 0
    }

    func goBack(in tree: ElementTree) async throws {
        guard let cancelButton = try Navigator.goBack(in: tree) else { return }
        try await perform(.tap(ActionabilityChecker(tree: tree, hitTester: self).requireTouchPoint(on: cancelButton)))
    }

    func openLink(_ url: URL) async throws {
        // Any other scheme would bring another app to the foreground, and so suspend this one.
        let scheme = url.scheme?.lowercased() ?? ""
        guard urlSchemes.contains(scheme) else {
            let schemeList = urlSchemes.sorted().joined(separator: ", ").nonEmpty ?? "none"
            throw Refusal(
                .notFound, "the app does not handle the scheme \(scheme.quotedExcerpt); it declares: \(schemeList)")
        }
        let wasOpened = await withCheckedContinuation { continuation in
            UIApplication.shared.open(url, options: [:]) { continuation.resume(returning: $0) }
        }
        guard wasOpened else { throw Refusal(.notFound, "the system did not open the link") }
    }
}
#endif
