#if MOBILE_BRIDGE
import Foundation

/// Stores secrets, and replaces them with `•••` wherever they can be distinguished from ordinary text.
///
/// It is thread-safe. `protocol/vectors/README.md` specifies the rules, which the host and the Android SDK share.
final class SecretRedactor: Sendable {
    private struct Entry {
        let text: String
        let patterns: Set<SecretPattern>
        var fieldId: ObjectIdentifier?

        init(_ text: String, isDraft: Bool = false, fieldId: ObjectIdentifier? = nil) {
            (self.text, self.fieldId) = (text, fieldId)
            patterns = SecretPattern.makePatterns(for: text, isDraft: isDraft)
        }
    }

    /// Each list is ordered from oldest to newest and is limited separately, so that typing cannot evict a secret.
    private struct State {
        var secrets: [Entry] = []
        var drafts: [Entry] = []
        var fieldContents: [Entry] = []
        var version = 0
        var cachedPatterns: [SecretPattern]?

        mutating func addSecret(_ text: String) {
            if let index = secrets.firstIndex(where: { $0.text.hasSameCodePoints(as: text) }) {
                secrets.append(secrets.remove(at: index))
            } else if !text.isEmpty {
                insert(Entry(text), into: \.secrets) { _ in false }
            }
        }

        mutating func insert(_ entry: Entry, into list: WritableKeyPath<Self, [Entry]>, replacing: (Entry) -> Bool) {
            self[keyPath: list].removeAll(where: replacing)
            self[keyPath: list].append(entry)
            if self[keyPath: list].count > Limits.maxSecretCount { self[keyPath: list].removeFirst() }
            version += 1
            cachedPatterns = nil
        }
    }

    private static let redactionMark = "•••"

    private let state = Locked(State())

    /// Increases when the secrets change. It is 0 until the first secret is registered.
    var version: Int { state.withLock { $0.version } }

    /// Registers `text` as a complete secret. An empty `text` is ignored.
    func addSecret(_ text: String) {
        state.withLock { $0.addSecret(text) }
    }

    /// Registers what a secure field contains, or is about to. Its previous content becomes a draft or a secret.
    func setFieldContent(_ content: String, fieldId: ObjectIdentifier) {
        state.withLock { state in
            let previous = state.fieldContents.last { $0.fieldId == fieldId }?.text ?? ""
            if content.hasSameCodePoints(as: previous) { return }
            let lengthChange = content.unicodeScalars.count - previous.unicodeScalars.count
            let isDeletingSecret =
                lengthChange == -1 && state.secrets.contains { $0.text.utf8.starts(with: previous.utf8) }
            if !previous.isEmpty, lengthChange > 0 || isDeletingSecret {
                state.insert(Entry(previous, isDraft: true), into: \.drafts) { $0.text.hasSameCodePoints(as: previous) }
            } else {
                state.addSecret(previous)
            }
            state.insert(Entry(content, fieldId: fieldId), into: \.fieldContents) { $0.fieldId == fieldId }
        }
    }

    /// Returns `text` with each secret replaced. Call it before truncating or escaping `text`.
    func redactText(_ text: String) -> String {
        redact(text, source: .plainText)
    }

    /// Redacts the strings, integers and object keys in `json`. A `key` such as `pin` marks even a short secret.
    func redactJson(_ json: Json, key: String = "") -> Json {
        switch json {
        case .string(let text): return .string(redact(text, source: .jsonValue(key: key)))
        case .integer, .number:
            let digits = json.text
            let isSecret = Int(digits) != nil && redact(digits, source: .jsonValue(key: key)) != digits
            return isSecret ? .string(Self.redactionMark) : json
        case .array(let items): return .array(items.map { redactJson($0, key: key) })
        case .object(let fields):
            var redactedFields = Json.Object()
            for (name, value) in fields.sorted(by: { $0.key < $1.key }) {
                var redactedName = redact(name, source: .jsonKey)
                while redactedFields[redactedName] != nil { redactedName += "•" }
                redactedFields[redactedName] = redactJson(value, key: name)
            }
            return .object(redactedFields)
        case .null, .bool, .encoded: return json
        }
    }

    private func redact(_ text: String, source: SecretContext.Source) -> String {
        let patterns = getPatterns()
        if patterns.isEmpty { return text }
        let (searchableText, context) = (SearchableText(text), SecretContext(bytes: Array(text.utf8), source: source))
        var ranges: [Range<Int>] = []
        for pattern in patterns {
            for range in searchableText.findRanges(of: pattern.text) where context.isSecret(range, scope: pattern.scope)
            {
                ranges.append(range)
            }
        }
        if ranges.isEmpty { return text }
        var output: [UInt8] = []
        var offset = 0
        for range in ranges.sorted(by: { $0.lowerBound < $1.lowerBound }) {
            // A range that overlaps the previous one extends its mark.
            if range.lowerBound >= offset {
                output += context.bytes[offset..<range.lowerBound]
                output += Self.redactionMark.utf8
            }
            offset = max(offset, range.upperBound)
        }
        return String(decoding: output + context.bytes[offset...], as: UTF8.self)
    }

    private func getPatterns() -> [SecretPattern] {
        state.withLock { state in
            let patterns =
                state.cachedPatterns
                ?? Array(Set((state.secrets + state.drafts + state.fieldContents).flatMap(\.patterns)))
            state.cachedPatterns = patterns
            return patterns
        }
    }
}
#endif
