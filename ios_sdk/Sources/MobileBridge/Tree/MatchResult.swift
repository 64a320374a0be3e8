#if MOBILE_BRIDGE
import Foundation

/// The element that a selector matched, or the reason why there is no single match.
struct MatchResult {
    let outcome: Result<Element, Refusal>
    var visibleCount = 0

    /// The fields of the result of `find_element`.
    var result: Json.Object {
        var result: Json.Object =
            switch outcome {
            case .success(let element): ["element": element.json]
            case .failure(let refusal): refusal.result
            }
        result["found"] = .bool(visibleCount > 0)
        result["count"] = .integer(visibleCount)
        return result
    }
}
#endif
