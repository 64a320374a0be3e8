#if MOBILE_BRIDGE
import Foundation

extension String {
    var nonEmpty: String? { isEmpty ? nil : self }

    static func makeRandomHex(byteCount: Int) -> String {
        (0..<byteCount).map { _ in String(format: "%02x", UInt8.random(in: .min ... .max)) }.joined()
    }
}
#endif
