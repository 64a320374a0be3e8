import Testing

@testable import MobileBridge

struct SecretRedactorTests {
    private final class Field {}

    @Test func redactionMatchesVectors() throws {
        for vector in try loadVectors("redaction") {
            let redactor = SecretRedactor()
            var fieldsByName: [String: Field] = [:]
            for step in try #require(vector["steps"]).items {
                if let name = step["field"]?.string {
                    let field = fieldsByName[name] ?? Field()
                    fieldsByName[name] = field
                    redactor.setFieldContent(try #require(step["content"]?.string), fieldId: ObjectIdentifier(field))
                } else {
                    redactor.addSecret(try #require(step["secret"]?.string))
                }
            }
            for testCase in try #require(vector["cases"]).items {
                let actual =
                    try testCase["json"].map { redactor.redactJson($0) }
                    ?? .string(redactor.redactText(#require(testCase["text"]?.string)))
                let expected = try #require(testCase["redacted"])
                #expect(actual.text.hasSameCodePoints(as: expected.text), "\(testCase.text) gave \(actual.text)")
            }
        }
    }

    @Test func limitCountsSecretsAndNotTheirEncodings() {
        let redactor = SecretRedactor()
        for number in 0..<Limits.maxSecretCount { redactor.addSecret("a \"b\" \(number);") }
        #expect(redactor.redactText("\0a \"b\" 0;") == "\0•••")
        redactor.addSecret("one-too-many")
        #expect(redactor.redactText("a \"b\" 0; a \"b\" 1;") == "a \"b\" 0; •••")
    }

    @Test func draftsDoNotEvictSecret() {
        let (redactor, field) = (SecretRedactor(), Field())
        redactor.addSecret("hunter2")
        for length in 1...Limits.maxSecretCount + 2 {
            redactor.setFieldContent(String(repeating: "x", count: length), fieldId: ObjectIdentifier(field))
        }
        #expect(redactor.redactText("got hunter2") == "got •••")
    }
}
