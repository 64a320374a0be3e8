#if MOBILE_BRIDGE
import Foundation

/// The toolkit object behind a node: a view, an accessibility element or a registered element.
typealias NodeHandle = AnyObject

/// A handle whose input is delivered to closures of the app instead of through the toolkit.
@MainActor
protocol InputHandlerProvider: NodeHandle {
    var onTap: (@MainActor () -> Void)? { get }
    var onText: (@MainActor (String) -> Void)? { get }
}
#endif
