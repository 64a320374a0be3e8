/// A PNG encoder that compresses only runs of equal bytes, which suits areas of flat color.
enum Png {
    static func encode(rgb: [UInt8], width: Int) -> Data {
        let stride = width * 3
        var filtered: [UInt8] = []
        for start in Swift.stride(from: 0, to: rgb.count, by: stride) {
            // The "Sub" filter: each byte minus the corresponding byte of the pixel to its left.
            filtered.append(1)
            for index in 0..<stride { filtered.append(rgb[start + index] &- (index < 3 ? 0 : rgb[start + index - 3])) }
        }
        let header = encodeBigEndian(UInt32(width)) + encodeBigEndian(UInt32(rgb.count / stride)) + [8, 2, 0, 0, 0]
        let signature: [UInt8] = [0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A]
        return Data(
            signature + encodeChunk("IHDR", header) + encodeChunk("IDAT", deflate(filtered)) + encodeChunk("IEND", []))
    }

    private static func encodeBigEndian(_ value: UInt32) -> [UInt8] { withUnsafeBytes(of: value.bigEndian, Array.init) }

    private static func encodeChunk(_ type: String, _ content: [UInt8]) -> [UInt8] {
        let body = Array(type.utf8) + content
        var crc = UInt32.max
        for byte in body {
            crc ^= UInt32(byte)
            for _ in 0..<8 { crc = crc >> 1 ^ (crc & 1) * 0xEDB8_8320 }
        }
        return encodeBigEndian(UInt32(content.count)) + body + encodeBigEndian(~crc)
    }

    /// One block with the fixed Huffman codes (RFC 1951, 3.2.6), in a zlib wrapper (RFC 1950).
    private static func deflate(_ input: [UInt8]) -> [UInt8] {
        var output: [UInt8] = [0x78, 0x01]
        var usedBitCount = 8
        func writeBits(_ code: Int, bits: Int) {
            for bit in (0..<bits).reversed() {
                if usedBitCount == 8 { output.append(0) }
                usedBitCount %= 8
                output[output.count - 1] |= UInt8(code >> bit & 1) << usedBitCount
                usedBitCount += 1
            }
        }
        writeBits(0b110, bits: 3)
        var index = 0
        while index < input.count {
            var runLength = 0
            while runLength < 258, index > 0, index + runLength < input.count,
                input[index + runLength] == input[index - 1]
            { runLength += 1 }
            // Only the lengths that need no extra bits are used: 3 to 10, and 258. The distance is always 1.
            if runLength >= 3 {
                if runLength == 258 {
                    writeBits(0b1100_0101, bits: 8)
                } else {
                    writeBits(min(runLength, 10) - 2, bits: 7)
                }
                writeBits(0, bits: 5)
                index += runLength == 258 ? runLength : min(runLength, 10)
            } else {
                let byte = Int(input[index])
                if byte < 144 { writeBits(0x30 + byte, bits: 8) } else { writeBits(0x100 + byte, bits: 9) }
                index += 1
            }
        }
        writeBits(0, bits: 7)
        var (low, high): (UInt32, UInt32) = (1, 0)
        for byte in input {
            low = (low + UInt32(byte)) % 65521
            high = (high + low) % 65521
        }
        return output + encodeBigEndian(high << 16 | low)
    }
}
