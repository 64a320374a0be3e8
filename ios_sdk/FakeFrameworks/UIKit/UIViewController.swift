public enum UIModalPresentationStyle {
    case fullScreen
    case pageSheet
    case formSheet
    case custom
    case overFullScreen
}

@MainActor
public protocol UIViewControllerTransitionCoordinator: AnyObject {}

open class UIStoryboard: NSObject {}

open class UIPresentationController: NSObject {
    open weak var delegate: (any UIAdaptivePresentationControllerDelegate)?
}

open class UISheetPresentationController: UIPresentationController {
    open var largestUndimmedDetentIdentifier: String?
}

open class UIViewController: UIResponder {
    private final class Transition: UIViewControllerTransitionCoordinator {}

    static let transitionSeconds = 0.15

    public let navigationItem = UINavigationItem()
    open lazy var tabBarItem: UITabBarItem! = UITabBarItem()
    open var restorationIdentifier: String?
    open var modalPresentationStyle = UIModalPresentationStyle.pageSheet
    open var isModalInPresentation = false
    open var storyboard: UIStoryboard? { nil }
    open private(set) var viewIfLoaded: UIView?
    open private(set) var isBeingDismissed = false
    open private(set) var transitionCoordinator: (any UIViewControllerTransitionCoordinator)?
    open internal(set) weak var parent: UIViewController?  // objc: parentViewController
    open internal(set) var children: [UIViewController] = []  // objc: childViewControllers
    open var presentedViewController: UIViewController? { presented ?? parent?.presentedViewController }
    open var presentingViewController: UIViewController? { presenter ?? parent?.presentingViewController }
    open var presentationController: UIPresentationController? { sheet }
    open var sheetPresentationController: UISheetPresentationController? { sheet }
    open override var next: UIResponder? { viewIfLoaded?.superview }
    private var presented: UIViewController?
    private weak var presenter: UIViewController?
    private lazy var sheet = UISheetPresentationController()

    public init(nibName: String?, bundle: Bundle?) {}
    public convenience override init() { self.init(nibName: nil, bundle: nil) }
    public required init?(coder: NSCoder) { nil }

    open var title: String? {
        didSet { (navigationItem.title, tabBarItem.title) = (title, title) }
    }

    open var navigationController: UINavigationController? {
        parent as? UINavigationController ?? parent?.navigationController
    }

    open var view: UIView! {
        if viewIfLoaded == nil {
            viewIfLoaded = UIView(frame: UIScreen.builtIn.bounds)
            viewIfLoaded?.controller = self
            viewDidLoad()
        }
        return viewIfLoaded
    }

    open func viewDidLoad() {}
    open func viewDidLayoutSubviews() {}
    open func viewWillAppear(_ animated: Bool) {}
    open func viewDidDisappear(_ animated: Bool) {}

    open func addChild(_ child: UIViewController) {
        children.append(child)
        child.parent = self
    }

    open func present(_ controller: UIViewController, animated: Bool, completion: (() -> Void)? = nil) {
        if let parent { return parent.present(controller, animated: animated, completion: completion) }
        guard presented == nil, let window = view.window else { return }
        window.endEditing(true)
        (presented, controller.presenter) = (controller, self)
        let container = UITransitionView(frame: window.bounds)
        container.backgroundColor = UIColor(white: 0, alpha: 0.2)
        window.addSubview(container)
        controller.addToScreen(in: container, frame: controller.presentedFrame(in: window.bounds))
        controller.transition(animated: animated) { [self] in
            if controller.modalPresentationStyle == .fullScreen { removeFromScreen() }
            completion?()
        }
    }

    /// Dismisses the controller that this one presents, or else this controller.
    open func dismiss(animated: Bool, completion: (() -> Void)? = nil) {
        if let parent { return parent.dismiss(animated: animated, completion: completion) }
        guard let controller = presented else {
            return presenter?.dismiss(animated: animated, completion: completion) ?? ()
        }
        if controller.presented != nil { controller.dismiss(animated: false) }
        controller.isBeingDismissed = true
        let container = controller.view.superview
        if view.window == nil, let window = container?.window { addToScreen(in: window) }
        controller.transition(animated: animated) { [self] in
            controller.removeFromScreen()
            container?.removeFromSuperview()
            if presented === controller { presented = nil }
            (controller.presenter, controller.isBeingDismissed) = (nil, false)
            completion?()
        }
    }

    func presentedFrame(in bounds: CGRect) -> CGRect {
        modalPresentationStyle == .fullScreen ? bounds : bounds.divided(atDistance: 57, from: .minYEdge).remainder
    }

    func addToScreen(in container: UIView, frame: CGRect? = nil) {
        view.frame = frame ?? container.bounds
        viewWillAppear(false)
        container.insertSubview(view, at: 0)
    }

    func removeFromScreen() {
        guard viewIfLoaded?.superview != nil else { return }
        view.removeFromSuperview()
        viewDidDisappear(false)
    }

    func transition(animated: Bool, then finish: @escaping @MainActor () -> Void = {}) {
        let transition = animated ? Transition() : nil
        transitionCoordinator = transition
        guard animated else { return finish() }
        runAfterDelay(Self.transitionSeconds) { [self] in
            if transitionCoordinator === transition { transitionCoordinator = nil }
            finish()
        }
    }
}

final class UITransitionView: UIView {}

open class UISearchController: UIViewController {}

open class UISplitViewController: UIViewController {
    open var viewControllers: [UIViewController] { children }
}
