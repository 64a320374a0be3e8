#if MOBILE_BRIDGE
import Foundation

/// Upper bounds on the memory and time that a peer or an app can make the bridge use.
enum Limits {
    static let maxMessageBytes = 16 * 1024 * 1024
    static let maxHeaderBytes = 16 * 1024
    static let maxJsonDepth = 64
    /// The total over all arrays and objects of a message. 16 MiB of small items would use hundreds of megabytes.
    static let maxJsonItemCount = 200_000
    static let maxConnectionCount = 32
    /// Greater than `maxConnectionCount`, so that health requests are still served when every WebSocket slot is in use.
    static let maxSocketCount = 96
    static let maxInFlightRequestCount = 128
    static let maxBatchSize = 10_000

    static let maxElementCount = 20_000
    static let maxCandidateCount = 10
    static let maxLogLineCount = 1_000
    static let maxErrorCount = 100
    static let maxLineLength = 16_384
    static let maxSecretCount = 1_000

    static let requestTimeoutSeconds: TimeInterval = 5
    static let transferTimeoutSeconds: TimeInterval = 30
    static let busyTimeoutSeconds: TimeInterval = 1
    static let maxWaitSeconds: TimeInterval = 600
    static let maxGestureSeconds: TimeInterval = 10
    static let actionQueueTimeoutSeconds = 2 * maxGestureSeconds
}
#endif
