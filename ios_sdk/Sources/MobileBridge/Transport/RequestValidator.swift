#if MOBILE_BRIDGE
import Foundation

/// Rejects HTTP requests that come from a web page or lack the token.
struct RequestValidator {
    let token: String?

    /// Rejects web pages: a browser sends `Origin`, and a DNS rebinding attack has a non-loopback `Host`.
    func validateSource(of request: HttpRequest) throws {
        guard request["origin"] == nil else {
            throw HttpResponse(.forbidden, error: "Requests with an Origin header are rejected.")
        }
        let loopbackPattern = #"^(localhost|127\.0\.0\.1|\[::1\])(:[0-9]+)?\z"#
        guard request["host"]?.range(of: loopbackPattern, options: [.regularExpression, .caseInsensitive]) != nil else {
            throw HttpResponse(.forbidden, error: "The Host header must be 127.0.0.1, localhost or [::1].")
        }
    }

    func validateToken(of request: HttpRequest) throws {
        guard let token else { return }
        let parts = (request["authorization"] ?? "").split(separator: " ", maxSplits: 1)
        guard parts.count == 2, parts[0].lowercased() == "bearer", Self.isEqualInConstantTime(String(parts[1]), token)
        else {
            throw HttpResponse(
                .unauthorized, error: "Authorization must contain the token that the app prints to its console.")
        }
    }

    /// Takes the same time wherever the first difference is, so that response times do not leak the token.
    private static func isEqualInConstantTime(_ candidate: String, _ token: String) -> Bool {
        candidate.utf8.count == token.utf8.count
            && zip(candidate.utf8, token.utf8).reduce(0) { $0 | ($1.0 ^ $1.1) } == 0
    }
}
#endif
