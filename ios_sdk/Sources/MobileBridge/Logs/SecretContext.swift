#if MOBILE_BRIDGE
import Foundation

/// Decides from the surrounding text whether an occurrence of a pattern is a secret or ordinary text.
///
/// "Text" and "JSON" in `protocol/vectors/README.md` specify the rules.
struct SecretContext {
    enum Source {
        case plainText
        case jsonValue(key: String)
        case jsonKey
    }

    private static let maxPrecedingLength = 256
    private static let logPrefixPattern = compilePattern(#"\A(\[[a-z]+\] ([^ ]+: )?)?\z"#)
    private static let labelPattern = compilePattern(
        #"((pass(word|code|phrase|wd)?|pwd?|pin|otp|secret|token|credentials?|typed|entered|text.?changed)(?![a-z])"#
            + #"[^=:,&\n]{0,24}[=:>] *|(password|passcode|pin)( is)? |(sign.?in|log.?in|auth|credential).* / )"#
            + #"[\\"'\[(]*\z"#)

    /// The text in UTF-8.
    let bytes: [UInt8]
    let source: Source

    func isSecret(_ range: Range<Int>, scope: SecretPattern.Scope) -> Bool {
        switch scope {
        case .anywhere: true
        case .token: isToken(range)
        case .value: isToken(range) && isPasswordValue(range)
        }
    }

    private func isToken(_ range: Range<Int>) -> Bool {
        !isJoined(at: range.upperBound, step: 1)
            && (!isJoined(at: range.lowerBound - 1, step: -1) || isEscapeSequence(endingAt: range.lowerBound))
    }

    /// Whether an identifier character is at `index`, or one `step` further after a dot or a hyphen.
    private func isJoined(at index: Int, step: Int) -> Bool {
        switch getLowercaseScalar(
            at: ".-".unicodeScalars.contains(getLowercaseScalar(at: index)) ? index + step : index)
        {
        case "a"..."z", "0"..."9", "_": true
        default: false
        }
    }

    /// Whether the text before `end` ends with an escape such as `%22` or `\n`, which separates tokens.
    private func isEscapeSequence(endingAt end: Int) -> Bool {
        let (previous, last) = (getLowercaseScalar(at: end - 2), getLowercaseScalar(at: end - 1))
        if previous == "\\" { return "nrt".unicodeScalars.contains(last) }
        return getLowercaseScalar(at: end - 3) == "%" && previous.properties.isASCIIHexDigit
            && last.properties.isASCIIHexDigit
    }

    private func isPasswordValue(_ range: Range<Int>) -> Bool {
        if case .jsonKey = source { return false }
        // The local part of an email address is not a password.
        if getLowercaseScalar(at: range.upperBound) == "@" { return false }
        // A code point is at most 4 bytes.
        let precedingScalars = decodeScalars(bytes[..<range.lowerBound].suffix(4 * Self.maxPrecedingLength))
        let precedingText = String(precedingScalars.suffix(Self.maxPrecedingLength)).lowercased()
        let isWholeMessage = range.upperBound == bytes.count && Self.matches(Self.logPrefixPattern, precedingText)
        if isWholeMessage, decodeScalars(bytes[range]).count >= 4 { return true }
        if case .jsonValue(let key) = source, range.count == bytes.count {
            return Self.matches(Self.labelPattern, key.lowercased() + "=")
        }
        return Self.matches(Self.labelPattern, precedingText)
    }

    /// Returns the byte at `index` with an ASCII letter in lower case, or NUL if `index` is out of range.
    private func getLowercaseScalar(at index: Int) -> Unicode.Scalar {
        guard index >= 0, index < bytes.count else { return "\0" }
        let byte = bytes[index]
        return Unicode.Scalar(byte >= UInt8(ascii: "A") && byte <= UInt8(ascii: "Z") ? byte | 0x20 : byte)
    }

    private func decodeScalars(_ slice: ArraySlice<UInt8>) -> String.UnicodeScalarView {
        String(decoding: slice, as: UTF8.self).unicodeScalars
    }

    private static func compilePattern(_ pattern: String) -> NSRegularExpression {
        // The patterns are constants that the tests compile.
        try! NSRegularExpression(pattern: pattern, options: .useUnixLineSeparators)
    }

    private static func matches(_ pattern: NSRegularExpression, _ text: String) -> Bool {
        pattern.firstMatch(in: text, range: NSRange(location: 0, length: text.utf16.count)) != nil
    }
}
#endif
