#if MOBILE_BRIDGE
import Foundation

/// A key for `press_key`.
enum Key: Equatable {
    case character(String)
    case named(Name)

    enum Name: String, CaseIterable {
        case enter, tab, escape, backspace, delete, space, up, down, left, right, home, end, pageup, pagedown
    }
}
#endif
