#if MOBILE_BRIDGE && canImport(UIKit)
import Foundation

extension NotificationCenter {
    nonisolated(unsafe) private static let mainQueueKey = DispatchSpecificKey<Bool>()

    /// Observes a UIKit notification, which is posted on the main queue. One that the app posts on another queue is
    /// ignored.
    @discardableResult
    func observe(_ name: Notification.Name, _ handler: @escaping @MainActor (Notification) -> Void)
        -> any NSObjectProtocol
    {
        DispatchQueue.main.setSpecific(key: Self.mainQueueKey, value: true)
        return addObserver(forName: name, object: nil, queue: nil) { notification in
            guard DispatchQueue.getSpecific(key: Self.mainQueueKey) == true else { return }
            nonisolated(unsafe) let notification = notification
            MainActor.assumeIsolated { handler(notification) }
        }
    }
}
#endif
