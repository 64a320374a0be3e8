import UIKit

/// A modal menu in a window of its own.
final class MenuView: UIView {
    static func open(over view: UIView) {
        guard let scene = view.window?.windowScene else { return }
        let menu = MenuView(frame: CGRect(x: 95, y: 300, width: 200, height: 100))
        (menu.accessibilityViewIsModal, menu.backgroundColor) = (true, .systemBackground)
        for (index, title) in ["Rename", "Archive"].enumerated() {
            let frame = CGRect(x: 4, y: 4 + 48 * index, width: 192, height: 44)
            _ = menu.withSubviews((UIButton.make(nil, title) { AppState.shared.closeMenu() }, frame))
        }
        let root = UIViewController()
        root.view.backgroundColor = UIColor(white: 0, alpha: 0.2)
        root.view.addSubview(menu)
        let window = UIWindow(windowScene: scene)
        (window.rootViewController, window.windowLevel, window.isHidden) = (root, .alert, false)
        AppState.shared.menuWindow = window
    }

    override func accessibilityPerformEscape() -> Bool {
        AppState.shared.closeMenu()
        return true
    }
}
