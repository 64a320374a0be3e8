#if MOBILE_BRIDGE
import Foundation

/// The request parameters that identify an element. It is a class because `within` makes the type recursive.
final class Selector: Sendable {
    let ref: String?
    let key: String?
    let text: String?
    let label: String?
    let role: String?
    let within: Selector?
    let index: Int?

    /// Returns nil if `ref`, `key`, `text`, `label` and `role` are all nil.
    init?(ref: String?, key: String?, text: String?, label: String?, role: String?, within: Selector?, index: Int?) {
        if [ref, key, text, label, role].allSatisfy({ $0 == nil }) { return nil }
        (self.ref, self.key, self.text, self.label) = (ref, key, text, label)
        (self.role, self.within, self.index) = (role, within, index)
    }

    /// Identifies the selector in an error message.
    var displayName: String { (key ?? text ?? label)?.quotedExcerpt ?? "the role \((role ?? "").quotedExcerpt)" }
}
#endif
