#if MOBILE_BRIDGE
import Foundation

/// A point in time on the monotonic clock, after which a wait times out.
struct Deadline {
    let time: DispatchTime

    init(seconds: TimeInterval) {
        time = .now() + seconds
    }

    var remainingSeconds: TimeInterval {
        max(0, (Double(time.uptimeNanoseconds) - Double(DispatchTime.now().uptimeNanoseconds)) / 1e9)
    }

    var isExpired: Bool { DispatchTime.now() >= time }
}
#endif
