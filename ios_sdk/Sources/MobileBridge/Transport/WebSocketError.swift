#if MOBILE_BRIDGE
import Foundation

/// The status code and reason of a close frame (RFC 6455, 7.4). It is thrown to close the WebSocket.
struct WebSocketError: Error {
    let code: UInt16
    var reason = ""

    static let invalidUtf8 = Self(code: 1007, reason: "The text is not valid UTF-8.")
    static let messageTooLarge = Self(code: 1009, reason: "The message exceeds \(Limits.maxMessageBytes) bytes.")

    static func protocolError(_ reason: String) -> Self { Self(code: 1002, reason: reason) }
}
#endif
