#if MOBILE_BRIDGE
import Foundation

extension String {
    /// Compares code points. Swift's `==` also accepts a canonically equivalent string in another Unicode form.
    func hasSameCodePoints(as other: String) -> Bool { self == other && utf8.elementsEqual(other.utf8) }

    /// The text with case, whitespace, quotation marks and Unicode form normalized, as under "Locating" in the
    /// protocol.
    var normalizedText: String {
        var scalars = String.UnicodeScalarView()
        for scalar in precomposedStringWithCompatibilityMapping.unicodeScalars {
            switch scalar.value {
            case 0xAD, 0x200B, 0x200E, 0x200F, 0x202A...0x202E, 0x2066...0x2069, 0xFE0F, 0xFEFF: break
            case 0x2018, 0x2019: scalars.append("'")
            case 0x201C, 0x201D: scalars.append("\"")
            default: scalars.append(scalar)
            }
        }
        // `lowercased()` ignores a letter's position in its word, so it never produces a final sigma.
        return String(scalars).uppercased().lowercased().unicodeScalars
            .split { $0.properties.isWhitespace }.map { String($0) }.joined(separator: " ")
    }
}
#endif
