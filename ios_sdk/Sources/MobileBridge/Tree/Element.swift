#if MOBILE_BRIDGE
import Foundation

enum Role: String, Sendable {
    case button, text, field, `switch`, checkbox, radio, slider, select, tab, link, image, progress
    case item, list, dialog, menu, keyboard, group, opaque
}

enum Action: String, CaseIterable, Sendable {
    case tap
    case enterText = "enter_text"
    case setValue = "set_value"
    case scroll
}

/// Describes a region that the bridge cannot read: the toolkit that draws it, and how to work around it.
struct OpaqueInfo: Equatable, Sendable {
    let toolkit: String
    let remedy: String
}

/// One UI element, as it is sent to a host. It references no view, so any thread may use it.
struct Element: Equatable, Sendable {
    var ref = ""
    var parent: String?
    var role = Role.group
    var key: String?
    var text: String?
    var label: String?
    var value: String?
    var range: ClosedRange<Double>?
    var bounds = Rect()
    var actions = Element.noActions
    var canScroll = Element.noDirections
    var enabled = true
    var visible = true
    var checked: Bool?
    var selected = false
    var focused = false
    var secure = false
    var filled = false
    var busy = false
    var covered = false
    var opaque: OpaqueInfo?

    // Without optimization, even an empty array literal allocates.
    private static let noActions: [Action] = []
    private static let noDirections: [Direction] = []

    /// The result of `get_text`. It is nil for a secure field.
    var content: String? {
        if secure { return nil }
        return (role == .field ? value : text ?? value ?? label) ?? ""
    }

    /// Identifies the element in an error message: `button "Save"`.
    var displayName: String {
        role.rawValue + ((text ?? label ?? key).map { " " + $0.quotedExcerpt } ?? "")
    }
}
#endif
