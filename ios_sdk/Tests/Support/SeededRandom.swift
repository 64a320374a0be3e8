import Foundation

@testable import MobileBridge

/// A seeded random generator (SplitMix64). For a long run: `FUZZ_SEED=7 FUZZ_SCALE=100 swift test --filter Fuzz`.
struct SeededRandom: RandomNumberGenerator {
    private static let stringFragments = [
        "", "a", "\"", "\\", "\0", "\n", "é", "e\u{301}", "😀", "\u{2028}", "@aa1", "%s", "你",
    ]
    private static let numbers = [0, -1, 0.5, 2, 200, 1e9, 1e19, -1e308, 1e308, 1e-300]

    private var state = UInt64(readEnvironmentInteger("FUZZ_SEED"))

    static func makeIterations(_ defaultCount: Int) -> Range<Int> {
        0..<defaultCount * readEnvironmentInteger("FUZZ_SCALE")
    }

    private static func readEnvironmentInteger(_ name: String) -> Int {
        ProcessInfo.processInfo.environment[name].flatMap { Int($0) } ?? 1
    }

    mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        let mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
        let remixed = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
        return remixed ^ remixed >> 31
    }

    mutating func nextInt(_ upperBound: Int) -> Int { Int.random(in: 0..<upperBound, using: &self) }

    mutating func pickElement<Item>(_ items: [Item]) -> Item { items[nextInt(items.count)] }

    mutating func nextBytes(upTo count: Int) -> [UInt8] { (0..<nextInt(count + 1)).map { _ in UInt8(nextInt(256)) } }

    mutating func nextString() -> String { (0..<nextInt(4)).map { _ in pickElement(Self.stringFragments) }.joined() }

    mutating func nextJson(depth: Int = 3) -> Json {
        switch nextInt(depth > 0 ? 7 : 5) {
        case 0: pickElement([.null, true, false])
        case 1: .integer(pickElement([0, 1, -1, 30, .min, .max]))
        case 2: .number(pickElement(Self.numbers))
        case 3, 4: .string(nextString())
        case 5: .array((0..<nextInt(4)).map { _ in nextJson(depth: depth - 1) })
        default: .object(Dictionary((0..<nextInt(4)).map { _ in (nextString(), nextJson(depth: depth - 1)) }) { $1 })
        }
    }

    /// Returns `data` with up to three ranges replaced by random bytes.
    mutating func corrupt(_ data: Data) -> Data {
        var data = Array(data)
        for _ in 0..<nextInt(4) {
            let start = nextInt(data.count + 1)
            data.replaceSubrange(start..<min(start + nextInt(4), data.count), with: nextBytes(upTo: 3))
        }
        return Data(data)
    }
}
