#if MOBILE_BRIDGE
import Foundation

/// UTF-8 text that is searched byte by byte with `strstr`, which is much faster than Foundation's search.
struct SearchableText: Hashable {
    /// Stands for NUL, at which `strstr` would stop. This byte never occurs in UTF-8.
    private static let nulSubstitute = CChar(truncatingIfNeeded: 0xFF)

    private let cString: [CChar]

    init(_ text: String) {
        let bytes = Array(text.utf8CString)
        let containsNul = strlen(bytes) < bytes.count - 1
        cString = containsNul ? bytes.dropLast().map { $0 == 0 ? Self.nulSubstitute : $0 } + [0] : bytes
    }

    /// Returns the byte range of every occurrence of `pattern`, including overlapping ones. It must not be empty.
    func findRanges(of pattern: SearchableText) -> [Range<Int>] {
        cString.withUnsafeBufferPointer { buffer in
            guard let start = buffer.baseAddress else { return [] }
            var ranges: [Range<Int>] = []
            var searchStart = start
            while let match = UnsafePointer(strstr(searchStart, pattern.cString)) {
                let offset = match - start
                ranges.append(offset..<offset + pattern.cString.count - 1)
                searchStart = match + 1
            }
            return ranges
        }
    }
}
#endif
