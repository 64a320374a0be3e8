#if MOBILE_BRIDGE
import Foundation

/// A JSON response, after which the connection closes. It is thrown to reject a request.
struct HttpResponse: Error {
    enum Status: String {
        case ok = "200 OK"
        case badRequest = "400 Bad Request"
        case unauthorized = "401 Unauthorized"
        case forbidden = "403 Forbidden"
        case notFound = "404 Not Found"
        case methodNotAllowed = "405 Method Not Allowed"
        case upgradeRequired = "426 Upgrade Required"
        case headersTooLarge = "431 Request Header Fields Too Large"
        case unavailable = "503 Service Unavailable"
    }

    let status: Status
    let body: Json

    var bytes: Data {
        let content = Data(body.text.utf8)
        let head = """
            HTTP/1.1 \(status.rawValue)\r
            Content-Type: application/json\r
            Content-Length: \(content.count)\r
            \(requiredHeader)Connection: close\r
            \r

            """
        return Data(head.utf8) + content
    }

    private var requiredHeader: String {
        switch status {
        case .unauthorized: "WWW-Authenticate: Bearer\r\n"
        case .methodNotAllowed: "Allow: GET\r\n"
        case .upgradeRequired: "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        default: ""
        }
    }
}

extension HttpResponse {
    static let tooManyClients = HttpResponse(
        .unavailable, error: "The limit of \(Limits.maxConnectionCount) concurrent clients is reached.")

    init(_ status: Status, error: String) {
        self.init(status: status, body: ["error": .string(error)])
    }
}
#endif
