#if MOBILE_BRIDGE
import Foundation

/// Runs the work of requests on the UI thread.
enum UiThread {
    /// Slightly longer than one refresh of a 60 Hz display.
    static let frameSeconds: TimeInterval = 0.017

    /// Runs `work` on the UI thread. If it has not started within `timeoutSeconds`, it is cancelled and refused as
    /// `busy`.
    static func run<Output: Sendable>(
        timeoutSeconds: TimeInterval = Limits.busyTimeoutSeconds,
        _ work: @escaping @MainActor @Sendable () async throws -> Output
    ) async throws -> Output {
        try await withCheckedThrowingContinuation { continuation in
            let isPending = Locked(true)
            // The work and the timeout race. Only the first to claim the continuation may resume it.
            @Sendable func claimContinuation() -> Bool {
                isPending.withLock { isPending in
                    defer { isPending = false }
                    return isPending
                }
            }
            Task { @MainActor in
                guard claimContinuation() else { return }
                do { continuation.resume(returning: try await work()) } catch { continuation.resume(throwing: error) }
            }
            DispatchQueue.global(qos: .userInitiated).asyncAfter(deadline: .now() + timeoutSeconds) {
                guard claimContinuation() else { return }
                continuation.resume(throwing: Refusal(.busy, "the app's UI thread is blocked; the request was not run"))
            }
            RpcConnection.signalRequestStarted()
        }
    }

    /// Suspends without blocking the thread. Throws if the task is cancelled.
    static func sleep(seconds: TimeInterval = frameSeconds) async throws {
        try await Task.sleep(nanoseconds: UInt64(seconds * 1e9))
    }
}
#endif
