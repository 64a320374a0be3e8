open class UIScreen: NSObject {
    static let builtIn = UIScreen()

    private final class ScreenCoordinateSpace: UICoordinateSpace {}

    public let bounds = CGRect(x: 0, y: 0, width: 390, height: 844)
    public let coordinateSpace: any UICoordinateSpace = ScreenCoordinateSpace()
}

open class UIWindow: UIView {
    public struct Level: RawRepresentable, Equatable, Sendable {
        public let rawValue: CGFloat

        public init(rawValue: CGFloat) { self.rawValue = rawValue }

        public static let normal = Level(rawValue: 0)
        public static let alert = Level(rawValue: 2000)
    }

    private static var lastContextId: UInt32 = 0

    open var windowLevel = Level.normal
    open private(set) weak var windowScene: UIWindowScene?
    open var screen: UIScreen { .builtIn }
    open override var window: UIWindow? { self }
    private(set) var contextId: UInt32 = 0

    public init(windowScene: UIWindowScene) {
        super.init(frame: UIScreen.builtIn.bounds)
        Self.lastContextId += 1
        (contextId, isHidden, barInsets) = (Self.lastContextId, true, UIEdgeInsets(top: 47, bottom: 34))
        self.windowScene = windowScene
        windowScene.attach(self)
    }

    public required init?(coder: NSCoder) { nil }

    open var rootViewController: UIViewController? {
        didSet {
            oldValue?.removeFromScreen()
            rootViewController?.addToScreen(in: self)
        }
    }

    open func makeKeyAndVisible() {
        isHidden = false
        layoutIfNeeded()
    }
}

open class UIScene: UIResponder {
    public enum ActivationState {
        case foregroundActive
        case foregroundInactive
        case background
    }

    open class ConnectionOptions: NSObject {}

    public let session = UISceneSession()

    open var activationState: ActivationState {
        switch UIApplication.shared.applicationState {
        case .active: .foregroundActive
        case .inactive: .foregroundInactive
        case .background: .background
        }
    }
}

open class UIWindowScene: UIScene {
    // A scene does not retain its windows.
    private var weakWindows: [() -> UIWindow?] = []

    open var windows: [UIWindow] { weakWindows.compactMap { $0() } }

    func attach(_ window: UIWindow) {
        weakWindows = weakWindows.filter { $0() != nil } + [{ [weak window] in window }]
    }
}

open class UISceneSession: NSObject {
    public struct Role: Sendable {}  // objc: UIWindowSceneSessionRole

    public let persistentIdentifier = UUID().uuidString
    public let role = Role()
}

open class UISceneConfiguration: NSObject {
    open var delegateClass: AnyClass?

    public init(name: String?, sessionRole: UISceneSession.Role) {}
}

open class UIOpenURLContext: NSObject {
    public let url: URL

    init(_ url: URL) { self.url = url }
}

@MainActor
public protocol UIWindowSceneDelegate: AnyObject {
    init()  // swift
    func scene(_ scene: UIScene, willConnectTo session: UISceneSession, options: UIScene.ConnectionOptions)
    func scene(_ scene: UIScene, openURLContexts lastContextId: Set<UIOpenURLContext>)
}
