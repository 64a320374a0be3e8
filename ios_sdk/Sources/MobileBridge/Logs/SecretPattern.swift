#if MOBILE_BRIDGE
import Foundation

/// One encoding of a secret, and the contexts in which it is redacted.
///
/// "Patterns" in `protocol/vectors/README.md` specifies the rules.
struct SecretPattern: Hashable {
    enum Scope {
        case anywhere
        /// Only where it is not part of a longer identifier, word or number.
        case token
        /// Only where the text marks it as a password, because it also occurs in ordinary text.
        case value
    }

    private static let commonWords = Set(
        """
        password passcode secret welcome testing invalid incorrect correct default example sample account android \
        iphone mobile master manager administrator private public secure security system access change changed unknown \
        nothing something anything whatever internet computer service server letter number username required success \
        failed
        """.components(separatedBy: " "))

    /// The characters left unescaped by RFC 3986, an HTML form, `encodeURIComponent` and `urlQueryAllowed`.
    private static let urlSafeCharacterSets = ["-._~", "-._*", "-._~!'()*", "-._~!$&'()*+,/:;=?@"].map {
        CharacterSet(charactersIn: "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789" + $0)
    }

    let text: SearchableText
    let scope: Scope

    /// A draft is an intermediate content of a field. It is more likely to be ordinary text, so its scope is narrower.
    static func makePatterns(for secret: String, isDraft: Bool) -> Set<SecretPattern> {
        // The console is captured line by line, and apps trim their input.
        let lines = secret.unicodeScalars.split { $0 == "\r" || $0 == "\n" }.map { String($0).trimming(" \t") }
        var patterns = Set<SecretPattern>()
        let isOneTrimmedLine = lines.first?.hasSameCodePoints(as: secret) == true
        for variant in isOneTrimmedLine ? lines : [secret] + lines where !variant.trimming(" \t\r\n").isEmpty {
            let scope = getScope(of: variant, isDraft: isDraft)
            patterns.formUnion(getEncodings(of: variant).map { SecretPattern(text: SearchableText($0), scope: scope) })
        }
        return patterns
    }

    private static func getScope(of variant: String, isDraft: Bool) -> Scope {
        let length = variant.unicodeScalars.count
        if length >= 16 { return isDraft ? .token : .anywhere }
        let word = variant.trimming(" ")
        if isWord(word) {
            let isShort = word.unicodeScalars.count < (isDraft ? 8 : 6)
            return isShort || commonWords.contains(word.lowercased()) ? .value : .token
        }
        if length < 4 { return .value }
        let isNumber = variant.unicodeScalars.allSatisfy { $0 >= "0" && $0 <= "9" }
        return isDraft || length < 6 || isNumber ? .token : .anywhere
    }

    /// Whether the only ASCII characters of `text` are letters in lower case, upper case or title case.
    private static func isWord(_ text: String) -> Bool {
        let scalars = text.unicodeScalars
        func isLowercase(_ scalar: Unicode.Scalar) -> Bool { !scalar.isASCII || ("a"..."z").contains(scalar) }
        func isUppercase(_ scalar: Unicode.Scalar) -> Bool { !scalar.isASCII || ("A"..."Z").contains(scalar) }
        return scalars.allSatisfy(isLowercase) || scalars.allSatisfy(isUppercase)
            || scalars.prefix(1).allSatisfy(isUppercase) && scalars.dropFirst().allSatisfy(isLowercase)
    }

    /// An app that logs its requests encodes a secret as part of a JSON string or of a URL.
    private static func getEncodings(of variant: String) -> [String] {
        let json = String(variant.quoted.unicodeScalars.dropFirst().dropLast())
        let asciiJson = json.utf16.map { $0 < 0x7F ? String(Unicode.Scalar(UInt8($0))) : String(format: "\\u%04x", $0) }
        let jsonEncodings = [json, asciiJson.joined()]
        let urlEncodings = urlSafeCharacterSets.compactMap { variant.addingPercentEncoding(withAllowedCharacters: $0) }
        return [variant] + jsonEncodings + urlEncodings + jsonEncodings.map { $0.replacingLiteral("/", with: "\\/") }
            + urlEncodings.map { $0.replacingLiteral("%20", with: "+") }
    }
}

extension String {
    fileprivate func trimming(_ characters: String) -> String {
        let isKept = { (scalar: Unicode.Scalar) in !characters.unicodeScalars.contains(scalar) }
        guard let first = unicodeScalars.firstIndex(where: isKept), let last = unicodeScalars.lastIndex(where: isKept)
        else { return "" }
        return String(unicodeScalars[first...last])
    }

    fileprivate func replacingLiteral(_ target: String, with replacement: String) -> String {
        replacingOccurrences(of: target, with: replacement, options: .literal)
    }
}
#endif
