#if MOBILE_BRIDGE
import Foundation

/// A JSON value. `JSONSerialization` cannot distinguish `1` from `true`, and has no configurable depth limit.
enum Json: Equatable, Sendable {
    typealias Object = [String: Json]

    case null
    case bool(Bool)
    case integer(Int)
    case number(Double)
    case string(String)
    case array([Json])
    case object(Object)
    /// Text that is already valid JSON.
    case encoded(String)

    /// An array of strings that need no escaping, such as refs. It is faster to encode than `array`.
    init(identifiers: [String]) {
        self = .encoded(identifiers.isEmpty ? "[]" : "[\"" + identifiers.joined(separator: "\",\"") + "\"]")
    }

    subscript(field: String) -> Json? {
        if case .object(let fields) = self { fields[field] } else { nil }
    }

    var string: String? {
        if case .string(let value) = self { value } else { nil }
    }

    var number: Double? {
        switch self {
        case .integer(let value): Double(value)
        case .number(let value) where value.isFinite: value
        default: nil
        }
    }

    /// The encoded JSON, with object keys sorted.
    var text: String {
        switch self {
        case .null: "null"
        case .bool(let value): value ? "true" : "false"
        case .integer(let value): String(value)
        case .number(let value): value.isFinite ? value.compactText : "null"
        case .string(let value): value.quoted
        case .array(let items): "[" + items.map { $0.text }.joined(separator: ",") + "]"
        case .object(let fields):
            "{" + fields.map { $0.key.quoted + ":" + $0.value.text }.sorted().joined(separator: ",") + "}"
        case .encoded(let text): text
        }
    }
}

extension Json: ExpressibleByBooleanLiteral, ExpressibleByIntegerLiteral, ExpressibleByStringLiteral,
    ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral
{
    init(booleanLiteral value: Bool) { self = .bool(value) }
    init(integerLiteral value: Int) { self = .integer(value) }
    init(stringLiteral value: String) { self = .string(value) }
    init(arrayLiteral items: Json...) { self = .array(items) }
    init(dictionaryLiteral fields: (String, Json)...) { self = .object(Dictionary(fields) { $1 }) }
}

extension Double {
    /// The number without a trailing `.0`: `50`, not `50.0`.
    var compactText: String { Int(exactly: self).map { String($0) } ?? String(self) }
}

extension String {
    /// The bytes other than NUL that a JSON string must escape, as a C string for `strcspn`. The bridge is always
    /// compiled without optimization, so it uses the C library for long scans.
    static let jsonSpecialCharacters = "\"\\" + String(decoding: UInt8(1)..<32, as: UTF8.self)

    /// The string as a JSON string literal.
    var quoted: String {
        let length = utf8.count
        return withCString { start in
            if strcspn(start, Self.jsonSpecialCharacters) == length { return "\"" + self + "\"" }
            var text = "\""
            var offset = 0
            while true {
                let runLength = strcspn(start + offset, Self.jsonSpecialCharacters)
                text += String(decoding: UnsafeRawBufferPointer(start: start + offset, count: runLength), as: UTF8.self)
                offset += runLength
                if offset == length { return text + "\"" }
                text += Self.escapeByte(start[offset])
                offset += 1
            }
        }
    }

    /// External text for use in an error message: truncated to 80 code points, quoted and on one line.
    var quotedExcerpt: String {
        let start = unicodeScalars.prefix(80)
        return (String(start) + (start.endIndex == endIndex ? "" : "…")).quoted
    }

    private static func escapeByte(_ byte: CChar) -> String {
        switch byte {
        case 0x22: "\\\""
        case 0x5C: "\\\\"
        case 0x08: "\\b"
        case 0x09: "\\t"
        case 0x0A: "\\n"
        case 0x0C: "\\f"
        case 0x0D: "\\r"
        default: (byte < 16 ? "\\u000" : "\\u00") + String(byte, radix: 16)
        }
    }
}
#endif
