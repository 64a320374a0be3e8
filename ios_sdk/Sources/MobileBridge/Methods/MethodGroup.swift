#if MOBILE_BRIDGE
import Foundation

/// The protocol methods and notifications of one feature. `Bridge.makeMethodGroups` lists the groups.
protocol MethodGroup: Sendable {
    /// The handlers by method name. The names become the bridge's capabilities.
    var methods: [String: MethodHandler] { get }
    /// The channels whose notifications the bridge broadcasts to every host.
    var notifications: [any NotificationSource] { get }
}

extension MethodGroup {
    var notifications: [any NotificationSource] { [] }
}
#endif
