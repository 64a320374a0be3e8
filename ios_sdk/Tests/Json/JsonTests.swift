import Testing

@testable import MobileBridge

struct JsonTests {
    @Test func parserReadsEveryValueType() throws {
        let json = try Json(parsing: #" {"a": [1, -2.5e1, true, null], "b": "\ud83d\ude00\u0000\n\/"} "#)
        #expect(json == ["a": [1, .number(-25), true, .null], "b": "😀\0\n/"])
    }

    @Test(arguments: [
        "", "01", "1.", "+1", "[1,]", "{\"a\"}", "{a:1}", "nul", "NaN", "\"\n\"", #""\x""#, #""\u12"#, "1 2", "1\0",
    ])
    func parserRejectsInvalidJson(text: String) {
        #expect(throws: JsonParseError.self) { try Json(parsing: text) }
    }

    @Test func parserRejectsNestingBeyondLimit() throws {
        func makeNestedArrays(_ depth: Int) -> String {
            String(repeating: "[", count: depth) + String(repeating: "]", count: depth)
        }
        #expect(try Json(parsing: makeNestedArrays(64)).text == makeNestedArrays(64))
        #expect(throws: JsonParseError.self) { try Json(parsing: makeNestedArrays(65)) }
        #expect(throws: JsonParseError.self) { try Json(parsing: makeNestedArrays(1_000_000)) }
    }

    @Test func nonFiniteNumbersAreEncodedAsNull() {
        #expect(
            Json.array([.number(.nan), .number(.infinity), .number(50), .number(0.25)]).text == "[null,null,50,0.25]")
    }
}
