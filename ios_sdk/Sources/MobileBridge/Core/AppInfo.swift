#if MOBILE_BRIDGE
import Foundation

/// The fields of the health document that describe the app.
struct AppInfo {
    let name: String
    let id: String
    let deviceName: String
    /// The UDID of a simulator.
    let deviceId: String?
}
#endif
