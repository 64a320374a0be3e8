#if MOBILE_BRIDGE
import Foundation

/// The text is invalid JSON, or exceeds a limit on depth or item count.
struct JsonParseError: Error {
    let message: String
}

extension Json {
    /// Parses strict JSON (RFC 8259). Throws `JsonParseError`.
    init(parsing text: String, maxItemCount: Int = Limits.maxJsonItemCount) throws {
        self = try text.withCString { start in
            var parser = JsonParser(start: start, length: text.utf8.count, maxItemCount: maxItemCount)
            return try parser.parseDocument()
        }
    }
}

/// A recursive descent parser over a C string. The terminating NUL matches no rule, so it ends every loop.
private struct JsonParser {
    let start: UnsafePointer<CChar>
    let length: Int
    let maxItemCount: Int
    var offset = 0
    var itemCount = 0

    private var nextScalar: Unicode.Scalar { Unicode.Scalar(UInt8(truncatingIfNeeded: start[offset])) }
    private var syntaxError: JsonParseError {
        JsonParseError(message: "The message is invalid JSON at byte \(offset).")
    }

    mutating func parseDocument() throws -> Json {
        let value = try parseValue(depth: 1)
        guard offset == length else { throw syntaxError }
        return value
    }

    private mutating func parseValue(depth: Int) throws -> Json {
        skipWhitespace()
        defer { skipWhitespace() }
        if consume("{") {
            var fields = Json.Object()
            try parseList(until: "}", depth: depth) { parser in
                parser.skipWhitespace()
                let name = try parser.parseString()
                parser.skipWhitespace()
                try parser.expect(":")
                fields[name] = try parser.parseValue(depth: depth + 1)
            }
            return .object(fields)
        }
        if consume("[") {
            var items: [Json] = []
            try parseList(until: "]", depth: depth) { items.append(try $0.parseValue(depth: depth + 1)) }
            return .array(items)
        }
        if nextScalar == "\"" { return .string(try parseString()) }
        if consume(word: "true") { return true }
        if consume(word: "false") { return false }
        return consume(word: "null") ? .null : try parseNumber()
    }

    private mutating func parseList(until end: Unicode.Scalar, depth: Int, parseItem: (inout Self) throws -> Void)
        throws
    {
        guard depth <= Limits.maxJsonDepth else {
            throw JsonParseError(message: "The JSON is nested deeper than \(Limits.maxJsonDepth) levels.")
        }
        skipWhitespace()
        if consume(end) { return }
        repeat {
            itemCount += 1
            guard itemCount <= maxItemCount else {
                throw JsonParseError(message: "The JSON has more than \(maxItemCount) items.")
            }
            try parseItem(&self)
        } while consume(",")
        try expect(end)
    }

    private mutating func parseNumber() throws -> Json {
        let startOffset = offset
        _ = consume("-")
        if !consume("0") { try parseDigits() }
        if consume(".") { try parseDigits() }
        if consume("e") || consume("E") {
            _ = consume("+") || consume("-")
            try parseDigits()
        }
        let literal = decodeText(from: startOffset)
        return Int(literal).map(Json.integer) ?? .number(strtod(literal, nil))
    }

    private mutating func parseDigits() throws {
        let count = strspn(start + offset, "0123456789")
        guard count > 0 else { throw syntaxError }
        offset += count
    }

    private mutating func parseString() throws -> String {
        try expect("\"")
        var string = ""
        while true {
            let startOffset = offset
            offset += strcspn(start + offset, String.jsonSpecialCharacters)
            string += decodeText(from: startOffset)
            if consume("\"") { return string }
            guard nextScalar == "\\" else { throw syntaxError }
            // Consecutive escapes are decoded together, because two of them may form a surrogate pair.
            var units: [UInt16] = []
            while consume("\\") { units.append(try parseEscape()) }
            string += String(decoding: units, as: UTF16.self)
        }
    }

    private static let escapes: [Unicode.Scalar: UInt16] = [
        "\"": 0x22, "\\": 0x5C, "/": 0x2F, "b": 8, "f": 12, "n": 10, "r": 13, "t": 9,
    ]

    private mutating func parseEscape() throws -> UInt16 {
        if let unit = Self.escapes[nextScalar], consume(nextScalar) { return unit }
        try expect("u")
        var unit: UInt16 = 0
        for _ in 0..<4 {
            guard let digit = Character(nextScalar).hexDigitValue else { throw syntaxError }
            unit = unit << 4 | UInt16(digit)
            offset += 1
        }
        return unit
    }

    private func decodeText(from startOffset: Int) -> String {
        String(decoding: UnsafeRawBufferPointer(start: start + startOffset, count: offset - startOffset), as: UTF8.self)
    }

    private mutating func skipWhitespace() {
        offset += strspn(start + offset, " \t\r\n")
    }

    private mutating func consume(_ scalar: Unicode.Scalar) -> Bool {
        guard nextScalar == scalar else { return false }
        offset += 1
        return true
    }

    private mutating func consume(word: String) -> Bool {
        guard strncmp(start + offset, word, word.utf8.count) == 0 else { return false }
        offset += word.utf8.count
        return true
    }

    private mutating func expect(_ scalar: Unicode.Scalar) throws {
        guard consume(scalar) else { throw syntaxError }
    }
}
#endif
