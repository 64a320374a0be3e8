open class UIApplication: UIResponder {
    public enum State {
        case active
        case inactive
        case background
    }

    public struct LaunchOptionsKey: Hashable, Sendable {}  // swift
    public struct OpenExternalURLOptionsKey: Hashable, Sendable {}  // swift

    public static let shared = UIApplication()  // objc: sharedApplication
    public static let willEnterForegroundNotification = Notification.Name("UIApplicationWillEnterForeground")
    public static let willTerminateNotification = Notification.Name("UIApplicationWillTerminate")

    open internal(set) var applicationState = State.active
    open var connectedScenes: Set<UIScene> { [scene] }

    var scene = UIWindowScene()
    var sceneDelegate: (any UIWindowSceneDelegate)?

    /// There is no other app, so every link opens in this one.
    open func open(
        _ url: URL, options: [OpenExternalURLOptionsKey: Any] = [:],
        completionHandler: (@MainActor @Sendable (Bool) -> Void)? = nil
    ) {
        runAfterDelay(0) { [self] in
            sceneDelegate?.scene(scene, openURLContexts: [UIOpenURLContext(url)])
            completionHandler?(sceneDelegate != nil)
        }
    }
}

@MainActor
public protocol UIApplicationDelegate: AnyObject {
    init()  // swift
    func application(
        _ application: UIApplication, didFinishLaunchingWithOptions options: [UIApplication.LaunchOptionsKey: Any]?
    ) -> Bool
    func application(
        _ application: UIApplication, configurationForConnecting session: UISceneSession,
        options: UIScene.ConnectionOptions
    ) -> UISceneConfiguration
}

extension UIApplicationDelegate {
    public static func main() {  // swift
        let (app, delegate, options) = (UIApplication.shared, Self(), UIScene.ConnectionOptions())
        _ = delegate.application(app, didFinishLaunchingWithOptions: nil)
        let configuration = delegate.application(app, configurationForConnecting: app.scene.session, options: options)
        app.sceneDelegate = (configuration.delegateClass as? any UIWindowSceneDelegate.Type)?.init()
        app.sceneDelegate?.scene(app.scene, willConnectTo: app.scene.session, options: options)
        // A run loop without a source or a timer returns immediately.
        RunLoop.main.add(Timer(fire: .distantFuture, interval: 0, repeats: false) { _ in }, forMode: .default)
        withExtendedLifetime(delegate) { RunLoop.main.run() }
    }
}

open class UIDevice: NSObject {
    public static let current = UIDevice()  // objc: currentDevice
    public let name = "Fake UIKit"
}
