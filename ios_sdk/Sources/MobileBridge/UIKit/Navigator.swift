#if MOBILE_BRIDGE && canImport(UIKit)
import UIKit

/// Reads the route stack from the view controllers, and navigates back.
@MainActor
enum Navigator {
    /// Returns the window's root controller, followed by each controller that is presented over it.
    static func getPresentationChain(in window: UIWindow) -> [UIViewController] {
        window.rootViewController.map { Array(sequence(first: $0) { $0.presentedViewController }) } ?? []
    }

    static var routeStack: [String] { presentedScreens.flatMap { getScreens(in: $0) }.map { getRouteName(of: $0) } }

    /// A search controller leaves its field and the list beneath it interactive, and so can a sheet that does not dim.
    static func blocksTouches(_ presented: UIViewController) -> Bool {
        if presented is UISearchController { return false }
        guard [.pageSheet, .formSheet].contains(presented.modalPresentationStyle) else { return true }
        return presented.sheetPresentationController?.largestUndimmedDetentIdentifier == nil
    }

    /// Navigates back and returns nil, or returns the button that the caller must tap to go back.
    static func goBack(in tree: ElementTree) throws -> TreeNode? {
        if WindowStack.visibleWindows.contains(where: { IdleDetector.isInTransition($0) }) {
            throw Refusal(.moving, "a screen transition is in progress")
        }
        if let modal = tree.modalNode, modal.element.role != .group { return try closeModal(modal, in: tree) }
        guard let topController = presentedScreens.last else {
            throw Refusal(.atRoot, "the app has no root view controller")
        }
        let containers = sequence(first: getScreens(in: topController).last ?? topController) { $0.parent }
        if let stack = containers.lazy.compactMap({ $0 as? UINavigationController }).first(where: {
            $0.viewControllers.count > 1
        }) {
            guard let item = stack.viewControllers.last?.navigationItem, hasDefaultBackButton(item) else {
                throw Refusal(.unsupported, "the screen hides or replaces its back button; tap its own button")
            }
            stack.popViewController(animated: false)
        } else if topController.presentingViewController != nil {
            try dismiss(topController)
        } else {
            throw Refusal(.atRoot, "the current screen is the root, and no modal is open")
        }
        return nil
    }

    /// A custom back button may save changes or ask for confirmation, which popping the controller would skip.
    private static func hasDefaultBackButton(_ item: UINavigationItem) -> Bool {
        if #available(iOS 16, *), item.backAction != nil { return false }
        return !item.hidesBackButton && (item.leftBarButtonItem == nil || item.leftItemsSupplementBackButton)
    }

    private static func closeModal(_ modal: TreeNode, in tree: ElementTree) throws -> TreeNode? {
        let ancestorViews = (modal.view as? UIView)?.selfAndAncestors ?? []
        let controller = ancestorViews.lazy.compactMap { $0.next as? UIViewController }.first
        // Only a touch runs an alert action's handler, and the app may be waiting for the cancel handler.
        if let title = (controller as? UIAlertController)?.actions.first(where: { $0.style == .cancel })?.title {
            let buttons = tree.nodes.filter { $0.element.role == .button && $0.isDescendant(of: modal) }
            if let cancelButton = buttons.first(where: { $0.element.text == title }) { return cancelButton }
        }
        // VoiceOver's escape gesture. It is not sent above the modal's own controller, where it would close the screen.
        let views = ancestorViews.prefix { $0 !== controller?.view.superview }
        if views.contains(where: { $0.accessibilityPerformEscape() }) { return nil }
        if controller?.accessibilityPerformEscape() == true { return nil }
        throw Refusal(.unsupported, modal.element, "has no cancel action or escape gesture; tap one of its buttons")
    }

    /// Dismisses as a swipe down does, which notifies the delegate. SwiftUI resets a sheet's binding in that callback.
    private static func dismiss(_ controller: UIViewController) throws {
        let presentation = controller.presentationController
        let isAllowed = presentation.flatMap { $0.delegate?.presentationControllerShouldDismiss?($0) } ?? true
        let isFullScreen = [.fullScreen, .overFullScreen].contains(controller.modalPresentationStyle)
        guard isAllowed, !isFullScreen, !controller.isModalInPresentation else {
            throw Refusal(.unsupported, "the screen cannot be dismissed interactively; tap its own close button")
        }
        controller.presentingViewController?.dismiss(animated: false) {
            if let presentation { presentation.delegate?.presentationControllerDidDismiss?(presentation) }
        }
    }

    /// The root controller of the app's main window, and the screens that are presented over it.
    private static var presentedScreens: [UIViewController] {
        let windows = WindowStack.visibleWindows.filter { $0.rootViewController != nil }
        guard let window = windows.last(where: { $0.windowLevel == .normal }) ?? windows.first else { return [] }
        return getPresentationChain(in: window).filter { controller in
            let isMenu = String(describing: type(of: controller)).hasPrefix("_UIContextMenu")
            return
                !(isMenu || controller is UIAlertController || controller is UISearchController
                || controller.isBeingDismissed)
        }
    }

    private static func getScreens(in controller: UIViewController) -> [UIViewController] {
        let children: [UIViewController]
        switch controller {
        case let stack as UINavigationController: children = stack.viewControllers
        case let tabs as UITabBarController: children = [tabs.selectedViewController].compactMap { $0 }
        case let split as UISplitViewController: children = split.viewControllers
        // A custom or SwiftUI container is traversed only if it leads to a UIKit container.
        default: children = controller.children.filter { $0.viewIfLoaded?.window != nil && getScreens(in: $0) != [$0] }
        }
        return children.isEmpty ? [controller] : children.flatMap { getScreens(in: $0) }
    }

    private static func getRouteName(of controller: UIViewController) -> String {
        if let name = controller.restorationIdentifier?.nonEmpty { return name }
        var name = String(describing: type(of: controller))
        if name.contains("HostingController") {
            if let title = controller.navigationItem.title?.nonEmpty { return title }
            name = name.split(separator: "<").dropFirst().first.map(String.init) ?? name
        }
        let replacements = [
            ("[<>,].*", ""), ("(?<=.)(?<!View)(View)?Controller$", ""),
            ("(?<=[a-z0-9])([A-Z])", "_$1"), ("(?<=[A-Z])([A-Z][a-z])", "_$1"),
        ]
        if let cachedRoute = routeNameCache[name] { return cachedRoute }
        let route = replacements.reduce(name) {
            $0.replacingOccurrences(of: $1.0, with: $1.1, options: .regularExpression)
        }
        .lowercased()
        routeNameCache[name] = route
        return route
    }

    /// Every `inspect` reads the route, and the regular expressions are slow.
    private static var routeNameCache: [String: String] = [:]
}
#endif
