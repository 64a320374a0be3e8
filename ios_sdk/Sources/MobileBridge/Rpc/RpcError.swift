#if MOBILE_BRIDGE
import Foundation

/// An invalid request (JSON-RPC 2.0, 5.1). A valid request that cannot be executed gets a `Refusal` instead.
struct RpcError: Error {
    let code: Int
    let message: String

    static func parseError(_ message: String) -> Self { Self(code: -32700, message: message) }
    static func invalidRequest(_ message: String) -> Self { Self(code: -32600, message: message) }
    static func methodNotFound(_ name: String) -> Self {
        Self(code: -32601, message: "Unknown method \(name.quotedExcerpt).")
    }
    static func invalidParams(_ message: String) -> Self { Self(code: -32602, message: message) }
    static func missingParam(_ name: String) -> Self { invalidParams("\(name) is required.") }
    static func internalError(_ error: any Error) -> Self {
        Self(code: -32603, message: "Internal error in the bridge: \(error)")
    }

    var json: Json { ["code": .integer(code), "message": .string(message)] }
}
#endif
