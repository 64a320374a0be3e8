import Testing

@testable import MobileBridge

/// Runs the vectors in `protocol/vectors`, which the Python and Kotlin locators share.
struct LocatorTests {
    @Test func normalizedTextMatchesVectors() throws {
        for vector in try loadVectors("fold") {
            let (text, expected) = (try #require(vector["text"]?.string), try #require(vector["folded"]?.string))
            #expect(Array(text.normalizedText.unicodeScalars) == Array(expected.unicodeScalars), "\(text.quoted)")
        }
    }

    @Test func locateMatchesVectors() throws {
        for group in try loadVectors("locate") {
            let locator = Locator(elements: try #require(group["tree"]).items.map(decodeVectorElement)) { $0.covered }
            for vector in try #require(group["cases"]).items {
                let selector = try Params(#require(vector["selector"]).fields).requireSelector()
                let match = locator.locate(selector, for: vector["action"]?.string.flatMap(Action.init))
                var outcome: Json.Object = ["count": .integer(match.visibleCount)]
                switch match.outcome {
                case .success(let element): outcome["ref"] = .string(element.ref)
                case .failure(let refusal):
                    outcome["error"] = .string(refusal.code.rawValue)
                    if refusal.code == .ambiguous {
                        outcome["candidates"] = .array(refusal.candidates.map { .string($0.ref) })
                    }
                }
                let expected = vector.fields.filter { ["count", "ref", "error", "candidates"].contains($0.key) }
                #expect(outcome == expected, "\(group["name"]?.text ?? ""): \(vector.text)")
            }
        }
    }
}
