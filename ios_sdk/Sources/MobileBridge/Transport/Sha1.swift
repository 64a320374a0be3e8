#if MOBILE_BRIDGE
import Foundation

/// SHA-1 (RFC 3174), only for the WebSocket handshake. Foundation lacks it, and CryptoKit is unavailable on Linux.
enum Sha1 {
    static func computeDigest(_ text: String) -> Data {
        var message = Array(text.utf8) + [0x80]
        message += repeatElement(0, count: (120 - message.count % 64) % 64)
        message += UInt64(text.utf8.count * 8).bigEndianBytes

        var state: [UInt32] = [0x6745_2301, 0xEFCD_AB89, 0x98BA_DCFE, 0x1032_5476, 0xC3D2_E1F0]
        for block in stride(from: 0, to: message.count, by: 64) {
            var words = stride(from: block, to: block + 64, by: 4).map { UInt32(bigEndianBytes: message[$0..<$0 + 4]) }
            for index in 16..<80 {
                words.append(rotateLeft(words[index - 3] ^ words[index - 8] ^ words[index - 14] ^ words[index - 16], 1))
            }
            var (a, b, c, d, e) = (state[0], state[1], state[2], state[3], state[4])
            for (round, word) in words.enumerated() {
                let next = rotateLeft(a, 5) &+ applyRoundFunction(round, b, c, d) &+ e &+ word
                (a, b, c, d, e) = (next, a, rotateLeft(b, 30), c, d)
            }
            state = zip(state, [a, b, c, d, e]).map { $0 &+ $1 }
        }
        return Data(state.flatMap(\.bigEndianBytes))
    }

    private static func applyRoundFunction(_ round: Int, _ b: UInt32, _ c: UInt32, _ d: UInt32) -> UInt32 {
        switch round {
        case ..<20: (d ^ (b & (c ^ d))) &+ 0x5A82_7999
        case ..<40: (b ^ c ^ d) &+ 0x6ED9_EBA1
        case ..<60: ((b & c) | (d & (b | c))) &+ 0x8F1B_BCDC
        default: (b ^ c ^ d) &+ 0xCA62_C1D6
        }
    }

    private static func rotateLeft(_ word: UInt32, _ bitCount: UInt32) -> UInt32 {
        word << bitCount | word >> (32 - bitCount)
    }
}
#endif
