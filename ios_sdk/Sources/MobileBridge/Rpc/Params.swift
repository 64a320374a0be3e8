#if MOBILE_BRIDGE
import Foundation

/// The named parameters of a request.
///
/// A getter takes a parameter's name, followed by any aliases. It returns nil if the parameter is absent or null, and
/// throws an `RpcError` that names the parameter if its value is invalid.
struct Params: Sendable {
    private let fields: Json.Object

    init(_ fields: Json.Object) {
        self.fields = fields.filter { $0.value != .null }
    }

    subscript(name: String) -> Json? { fields[name] }

    func removing(_ name: String) -> Params { Params(fields.filter { $0.key != name }) }

    func getString(_ names: String...) throws -> String? { try getValue(names, expected: "a string", \.string) }

    func requireString(_ name: String) throws -> String {
        guard let value = try getString(name) else { throw RpcError.missingParam(name) }
        return value
    }

    func getBoolean(_ name: String) throws -> Bool? {
        try getValue([name], expected: "true or false") { if case .bool(let value) = $0 { value } else { nil } }
    }

    func getInteger(_ name: String) throws -> Int? {
        try getValue([name], expected: "an integer") { json in
            if case .integer(let value) = json { value } else { json.number.flatMap { Int(exactly: $0) } }
        }
    }

    func getInteger(_ name: String, in range: ClosedRange<Int>) throws -> Int? {
        guard let value = try getInteger(name) else { return nil }
        if range.contains(value) { return value }
        let upperLimit = range.upperBound == .max ? "" : " and at most \(range.upperBound)"
        throw RpcError.invalidParams("\(name) must be at least \(range.lowerBound)\(upperLimit), got \(value).")
    }

    func getNumber(_ names: String...) throws -> Double? { try getValue(names, expected: "a number", \.number) }

    func requireNumber(_ name: String) throws -> Double {
        guard let value = try getNumber(name) else { throw RpcError.missingParam(name) }
        return value
    }

    func getPositiveNumber(_ names: String..., atMost maximum: Double = .infinity) throws -> Double? {
        guard let name = names.first(where: { fields[$0] != nil }), let value = try getNumber(name) else { return nil }
        if value > 0, value <= maximum { return value }
        let upperLimit = maximum.isFinite ? " and at most \(maximum.compactText)" : ""
        throw RpcError.invalidParams("\(name) must be greater than 0\(upperLimit), got \(value.compactText).")
    }

    /// Reads a duration that the protocol gives in milliseconds, and returns it in seconds.
    func getDuration(_ name: String, maxSeconds: TimeInterval) throws -> TimeInterval? {
        guard let millis = try getNumber(name) else { return nil }
        let maxMillis = maxSeconds * 1000
        if (0...maxMillis).contains(millis) { return millis / 1000 }
        throw RpcError.invalidParams(
            "\(name) must be from 0 to \(maxMillis.compactText) ms, got \(millis.compactText).")
    }

    func getEnum<Value: CaseIterable & RawRepresentable<String>>(_ name: String) throws -> Value? {
        try getValue([name], expected: "one of " + Value.allCases.map(\.rawValue).joined(separator: ", ")) {
            $0.string.flatMap(Value.init(rawValue:))
        }
    }

    func getStringList(_ name: String) throws -> [String]? {
        try getValue([name], expected: "a list of strings") { json in
            guard case .array(let items) = json, items.allSatisfy({ $0.string != nil }) else { return nil }
            return items.compactMap(\.string)
        }
    }

    func getObject(_ names: String...) throws -> Params? {
        try getValue(names, expected: "an object") { if case .object(let fields) = $0 { Params(fields) } else { nil } }
    }

    /// Converts the first of `names` that is present. The error omits the actual value, which may be a password.
    func getValue<Value>(_ names: [String], expected: @autoclosure () -> String, _ convert: (Json) throws -> Value?)
        throws -> Value?
    {
        for name in names {
            guard let json = fields[name] else { continue }
            guard let value = try convert(json) else { throw RpcError.invalidParams("\(name) must be \(expected()).") }
            return value
        }
        return nil
    }
}
#endif
