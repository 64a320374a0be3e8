open class UINavigationItem: NSObject {
    open var title: String?
    open var hidesBackButton = false
    open var backAction: UIAction?
    open var leftItemsSupplementBackButton = false
    open var leftBarButtonItem: UIBarButtonItem?
    open var rightBarButtonItem: UIBarButtonItem?
}

open class UIBarItem: NSObject {
    open var title: String?
    open var accessibilityIdentifier: String?
}

open class UITabBarItem: UIBarItem {}

open class UIBarButtonItem: UIBarItem {
    open var primaryAction: UIAction?
}

open class UINavigationBar: UIView {
    open internal(set) var topItem: UINavigationItem?
}

open class UITabBar: UIView {}

/// The private view of a bar item. It responds to the touch itself, so `sendActions` has no effect on it.
final class UIBarItemButton: UIControl {
    private var onTap: () -> Void = {}

    convenience init(_ title: String?, key: String? = nil, frame: CGRect, onTap: @escaping () -> Void) {
        self.init(frame: frame)
        (self.onTap, accessibilityIdentifier, accessibilityLabel) = (onTap, key, title)
        let contentButton = UIButton(frame: bounds)
        contentButton.setTitle(title, for: .normal)
        contentButton.isUserInteractionEnabled = false
        addSubview(contentButton)
    }

    override func handleTap(at point: CGPoint) { onTap() }
}

/// As on iOS 26, it fills the screen, has no accessibility elements and lets touches through.
private final class FloatingBarHostingView<Content>: UIView {
    override func hitTest(_ point: CGPoint, with event: UIEvent?) -> UIView? { nil }
}

extension UIView {
    func addLabel(_ text: String?, frame: CGRect, color: UIColor = .black) {
        let label = UILabel(frame: frame)
        (label.text, label.textAlignment, label.textColor) = (text, .center, color)
        addSubview(label)
    }
}

open class UINavigationController: UIViewController {
    open var viewControllers: [UIViewController] { children }
    private let bar = UINavigationBar(frame: CGRect(x: 0, y: 47, width: 390, height: 44))

    open override func viewDidLoad() {
        (view.barInsets.top, bar.backgroundColor) = (bar.frame.maxY, .systemGray5)
        view.addSubview(bar)
        view.addSubview(FloatingBarHostingView<Void>(frame: view.bounds))
    }

    open func pushViewController(_ controller: UIViewController, animated: Bool) {
        setViewControllers(children + [controller], animated: animated)
    }

    @discardableResult
    open func popViewController(animated: Bool) -> UIViewController? {
        guard children.count > 1, let top = children.last else { return nil }
        setViewControllers(children.dropLast(), animated: animated)
        return top
    }

    open func setViewControllers(_ controllers: [UIViewController], animated: Bool) {
        let oldControllers = children
        children = []
        for controller in oldControllers { controller.parent = nil }
        for controller in controllers { addChild(controller) }
        guard let top = controllers.last, top !== oldControllers.last else { return }
        top.addToScreen(in: view)
        oldControllers.last?.removeFromScreen()
        updateBar(for: top.navigationItem)
        transition(animated: animated)
    }

    private func updateBar(for item: UINavigationItem) {
        (bar.topItem, bar.accessibilityIdentifier) = (item, item.title)
        for view in bar.subviews { view.removeFromSuperview() }
        if children.count > 1, !item.hidesBackButton {
            let frame = CGRect(x: 0, y: 0, width: 70, height: 44)
            bar.addSubview(
                UIBarItemButton("Back", frame: frame) { [weak self] in self?.popViewController(animated: true) })
        }
        bar.addLabel(item.title, frame: bar.bounds.insetBy(dx: 80, dy: 0))
        guard let right = item.rightBarButtonItem, let action = right.primaryAction else { return }
        let frame = CGRect(x: 320, y: 0, width: 70, height: 44)
        bar.addSubview(
            UIBarItemButton(right.title, key: right.accessibilityIdentifier, frame: frame) { action.handler(action) })
    }
}

open class UITabBarController: UIViewController {
    open private(set) var selectedViewController: UIViewController?
    private let bar = UITabBar(frame: CGRect(x: 0, y: 761, width: 390, height: 83))

    open func setViewControllers(_ controllers: [UIViewController]?, animated: Bool) {
        (view.barInsets.bottom, bar.backgroundColor) = (bar.frame.height, .systemGray5)
        view.addSubview(bar)
        let width = bar.frame.width / CGFloat(controllers?.count ?? 1)
        for (index, controller) in (controllers ?? []).enumerated() {
            addChild(controller)
            let frame = CGRect(x: CGFloat(index) * width, y: 0, width: width, height: 49)
            let item: UITabBarItem = controller.tabBarItem
            bar.addSubview(
                UIBarItemButton(item.title, key: item.accessibilityIdentifier, frame: frame) { [weak self] in
                    self?.select(index)
                })
        }
        select(0)
    }

    private func select(_ index: Int) {
        selectedViewController?.removeFromScreen()
        selectedViewController = children[index]
        selectedViewController?.addToScreen(in: view)
        for (buttonIndex, button) in bar.subviews.enumerated() {
            (button as? UIControl)?.isSelected = buttonIndex == index
        }
    }
}
