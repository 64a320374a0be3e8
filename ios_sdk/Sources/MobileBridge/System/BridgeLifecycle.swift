#if MOBILE_BRIDGE && canImport(UIKit)
import UIKit

/// Starts the bridge in a UIKit app, and restarts its listener after the app was suspended.
@MainActor
final class BridgeLifecycle {
    static let shared = BridgeLifecycle()

    #if os(iOS) && !targetEnvironment(simulator)
    private static let sharesLoopbackWithOtherApps = true
    #else
    private static let sharesLoopbackWithOtherApps = false
    #endif

    let elementRegistry = ElementRegistry()
    private var server: Server?
    private var port: UInt16?

    /// Implements `MobileBridge.start(port:token:)`.
    func start(port: UInt16?, token: String?) -> UInt16? {
        if server != nil { return self.port }
        let environment = ProcessInfo.processInfo.environment
        var ports = port.map { [$0] } ?? Bridge.defaultPorts
        if port == nil, let text = environment["MOBILE_BRIDGE_PORT"]?.normalizedText.nonEmpty {
            guard let port = UInt16(text) else {
                printStatus("did not start: MOBILE_BRIDGE_PORT must be from 0 to 65535, got \(text.quotedExcerpt)")
                return nil
            }
            ports = [port]
        }
        let configuredToken = [token, environment["MOBILE_BRIDGE_TOKEN"]].lazy
            .compactMap { $0?.trimmingCharacters(in: .whitespacesAndNewlines).nonEmpty }.first
        let generatedToken =
            configuredToken == nil && Self.sharesLoopbackWithOtherApps ? String.makeRandomHex(byteCount: 16) : nil

        let server = makeServer(token: configuredToken ?? generatedToken)
        guard startListening(server, on: ports) else { return nil }
        self.server = server
        // Printed before the console is captured, which keeps the token out of `get_logs`.
        if let generatedToken { printStatus("needs MOBILE_BRIDGE_TOKEN=\(generatedToken) on the host") }
        Bridge.startCapturingConsole()
        CrashReporter.installHandlers()
        PrivateApi.shared.enableAccessibility()

        // The system reclaims the listening socket of a suspended app.
        NotificationCenter.default.observe(UIApplication.willEnterForegroundNotification) { [self, ports] _ in
            _ = startListening(server, on: [self.port].compactMap { $0 } + ports)
        }
        return self.port
    }

    private func makeServer(token: String?) -> Server {
        let infoDictionary = Bundle.main.infoDictionary ?? [:]
        let toolkit = UIKitToolkit(
            elementRegistry: elementRegistry, redactor: Bridge.shared.redactor, infoDictionary: infoDictionary)
        let groups = Bridge.shared.makeMethodGroups(screenReader: ScreenReader(toolkit: toolkit))
        return Server(
            Bridge.makeHttpConnection(groups: groups, appInfo: Self.makeAppInfo(infoDictionary), token: token))
    }

    /// Returns whether it succeeded.
    private func startListening(_ server: Server, on ports: [UInt16]) -> Bool {
        do {
            let boundPort = try server.listen(on: ports)
            if boundPort != port { printStatus("is listening on port \(boundPort)") }
            port = boundPort
            return true
        } catch {
            printStatus("\(error)")
            return false
        }
    }

    private func printStatus(_ message: String) {
        try? FileHandle.standardError.write(contentsOf: Data("Mobile Bridge \(message)\n".utf8))
    }

    private static func makeAppInfo(_ infoDictionary: [String: Any]) -> AppInfo {
        let bundleName = (infoDictionary["CFBundleDisplayName"] ?? infoDictionary["CFBundleName"]) as? String
        let name = bundleName ?? ProcessInfo.processInfo.processName
        return AppInfo(
            name: name, id: infoDictionary["CFBundleIdentifier"] as? String ?? name, deviceName: UIDevice.current.name,
            deviceId: ProcessInfo.processInfo.environment["SIMULATOR_UDID"])
    }
}
#endif
