#if MOBILE_BRIDGE
import Foundation

/// The codes under "Refusals" in the protocol.
enum RefusalCode: String {
    case notFound = "not_found"
    case staleRef = "stale_ref"
    case offScreen = "off_screen"
    case noFocus = "no_focus"
    case invalidValue = "invalid_value"
    case atRoot = "at_root"
    case tooLarge = "too_large"
    case unknownTool = "unknown_tool"
    case toolFailed = "tool_failed"
    case ambiguous, opaque, covered, disabled, moving, inactive, unsupported, busy
}
#endif
