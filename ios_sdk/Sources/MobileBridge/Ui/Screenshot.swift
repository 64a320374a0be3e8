#if MOBILE_BRIDGE
import Foundation

/// A PNG image and its size in pixels.
struct Screenshot {
    let png: Data
    let width: Int
    let height: Int
}
#endif
