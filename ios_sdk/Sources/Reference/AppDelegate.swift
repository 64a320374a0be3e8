import MobileBridge
import UIKit

/// The app that `protocol/reference-app.md` specifies. Like any app, it reads its port and token from the environment.
@main
final class AppDelegate: UIResponder, UIApplicationDelegate {
    static var port: UInt16?

    func application(
        _ application: UIApplication, didFinishLaunchingWithOptions options: [UIApplication.LaunchOptionsKey: Any]?
    ) -> Bool {
        Self.port = MobileBridge.start()
        if Self.port == nil { exit(1) }
        AppState.shared.registerTools()
        return true
    }

    func application(
        _ application: UIApplication, configurationForConnecting session: UISceneSession,
        options: UIScene.ConnectionOptions
    ) -> UISceneConfiguration {
        let configuration = UISceneConfiguration(name: nil, sessionRole: session.role)
        configuration.delegateClass = SceneDelegate.self
        return configuration
    }
}

final class SceneDelegate: UIResponder, UIWindowSceneDelegate {
    var window: UIWindow?

    func scene(_ scene: UIScene, willConnectTo session: UISceneSession, options: UIScene.ConnectionOptions) {
        guard let scene = scene as? UIWindowScene, let port = AppDelegate.port else { return }
        AppState.shared.reset()
        window = UIWindow(windowScene: scene)
        window?.rootViewController = AppState.shared.navigationController
        window?.makeKeyAndVisible()
        print("http://127.0.0.1:\(port)")
    }

    func scene(_ scene: UIScene, openURLContexts contexts: Set<UIOpenURLContext>) {
        for context in contexts { AppState.shared.openLink(context.url) }
    }
}
