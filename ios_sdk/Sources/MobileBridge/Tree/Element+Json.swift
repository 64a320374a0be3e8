#if MOBILE_BRIDGE
import Foundation

extension Element {
    var json: Json { .encoded(encode(includesLegacyFields: false)) }

    /// Encodes `elements` as a JSON array. `includesLegacyFields` adds the fields that flutter-skill's host reads.
    static func encodeArray(_ elements: some Sequence<Element>, includesLegacyFields: Bool = false) -> Json {
        .encoded(
            "[" + elements.map { $0.encode(includesLegacyFields: includesLegacyFields) }.joined(separator: ",") + "]")
    }

    /// Builds the JSON text directly, for speed: a snapshot may contain thousands of elements.
    func encode(includesLegacyFields: Bool) -> String {
        var output = "{\"ref\":\"" + ref + "\",\"role\":\"" + role.rawValue + "\""
        func appendField(_ name: String, _ json: String) {
            output += ",\""
            output += name
            output += "\":"
            output += json
        }
        if let parent { appendField("parent", "\"" + parent + "\"") }
        if let key { appendField("key", key.quoted) }
        if let text { appendField("text", text.quoted) }
        if let label { appendField("label", label.quoted) }
        if let value { appendField("value", value.quoted) }
        if let range {
            appendField("min", Json.number(range.lowerBound).text)
            appendField("max", Json.number(range.upperBound).text)
        }
        appendField("bounds", encodeBounds(includesLegacyFields: includesLegacyFields))
        if includesLegacyFields || !actions.isEmpty {
            appendField("actions", Json(identifiers: actions.map { $0.rawValue }).text)
        }
        if !canScroll.isEmpty { appendField("can_scroll", Json(identifiers: canScroll.map { $0.rawValue }).text) }
        if includesLegacyFields || !enabled { appendField("enabled", enabled.description) }
        if includesLegacyFields || !visible { appendField("visible", visible.description) }
        if let checked { appendField("checked", checked.description) }
        if selected { appendField("selected", "true") }
        if focused { appendField("focused", "true") }
        if secure { appendField("secure", "true") }
        if filled { appendField("filled", "true") }
        if busy { appendField("busy", "true") }
        if covered { appendField("covered", "true") }
        if let opaque {
            appendField("opaque", #"{"toolkit":\#(opaque.toolkit.quoted),"remedy":\#(opaque.remedy.quoted)}"#)
        }
        if includesLegacyFields {
            appendField("type", role.rawValue.quoted)
            appendField("clickable", actions.contains(.tap).description)
        }
        return output + "}"
    }

    private func encodeBounds(includesLegacyFields: Bool) -> String {
        let (x, y) = (bounds.x.roundedInt.description, bounds.y.roundedInt.description)
        let (width, height) = (bounds.width.roundedInt.description, bounds.height.roundedInt.description)
        let legacyFields = includesLegacyFields ? #","w":\#(width),"h":\#(height)"# : ""
        return #"{"x":\#(x),"y":\#(y),"width":\#(width),"height":\#(height)\#(legacyFields)}"#
    }
}
#endif
