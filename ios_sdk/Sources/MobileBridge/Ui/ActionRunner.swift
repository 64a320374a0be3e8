#if MOBILE_BRIDGE
import Foundation

/// Runs actions one at a time in arrival order, across all connections, so that their events never interleave.
final class ActionRunner: Sendable {
    private let screenReader: ScreenReader
    private let queueTimeoutSeconds: TimeInterval
    /// The first action holds the action lock, and the others wait for it.
    private let queuedActionIds = Locked([UUID]())

    init(screenReader: ScreenReader, queueTimeoutSeconds: TimeInterval = Limits.actionQueueTimeoutSeconds) {
        self.screenReader = screenReader
        self.queueTimeoutSeconds = queueTimeoutSeconds
    }

    /// Runs `action` on the UI thread after the earlier actions have finished.
    ///
    /// Refuses with `busy` if the UI thread is blocked or the wait times out, and with `inactive` if the app cannot
    /// receive input.
    func run<Output: Sendable>(_ action: @escaping @MainActor @Sendable (ActionContext) async throws -> Output)
        async throws -> Output
    {
        let actionId = UUID()
        let deadline = Deadline(seconds: queueTimeoutSeconds)
        queuedActionIds.withLock { $0.append(actionId) }
        defer { dequeue(actionId) }
        while true {
            // Polling on the UI thread also detects when the running action blocks that thread.
            if let output = try await UiThread.run({ try await self.runIfFirst(actionId, action) }) { return output }
            if deadline.isExpired {
                throw Refusal(.busy, "earlier actions did not finish within \(queueTimeoutSeconds.compactText) s")
            }
            try await UiThread.sleep()
        }
    }

    /// The result of an action on `element`, or on a point that has no element.
    static func makeResult(_ element: Element?) -> Json.Object {
        element.map { ["element": $0.json] } ?? [:]
    }

    @MainActor
    private func runIfFirst<Output: Sendable>(
        _ actionId: UUID, _ action: @MainActor @Sendable (ActionContext) async throws -> Output
    ) async throws -> Output? {
        guard queuedActionIds.withLock({ $0.first == actionId }) else { return nil }
        // Releasing the lock in this UI thread task lets an action in the next task start without another poll.
        defer { dequeue(actionId) }
        guard screenReader.toolkit.isActive else {
            throw Refusal(.inactive, "the app is in the background, or a system window has the focus")
        }
        return .some(try await action(ActionContext(screenReader: screenReader)))
    }

    private func dequeue(_ actionId: UUID) {
        queuedActionIds.withLock { $0.removeAll { $0 == actionId } }
    }
}
#endif
