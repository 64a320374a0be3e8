#if MOBILE_BRIDGE
import Foundation

/// The request line and headers of an HTTP/1.1 request (RFC 9112). The bridge accepts no request body.
struct HttpRequest {
    let method: String
    let path: String
    private let headers: [String: String]

    subscript(header: String) -> String? { headers[header] }

    /// Reads no byte past the headers, because WebSocket frames may follow immediately.
    init(from stream: any ByteStream) throws {
        let deadline = Deadline(seconds: Limits.requestTimeoutSeconds)
        var head: [UInt8] = []
        var lastFourBytes: UInt32 = 0
        while lastFourBytes != 0x0D0A_0D0A {
            guard head.count < Limits.maxHeaderBytes else {
                throw HttpResponse(.headersTooLarge, error: "The headers exceed \(Limits.maxHeaderBytes) bytes.")
            }
            let data = try stream.read(upTo: 1, by: deadline)
            let byte = data[data.startIndex]
            head.append(byte)
            lastFourBytes = lastFourBytes << 8 | UInt32(byte)
        }
        try self.init(head: String(decoding: head.dropLast(4), as: UTF8.self))
    }

    private init(head: String) throws {
        let lines = head.components(separatedBy: "\r\n")
        let requestLine = lines[0].split(separator: " ")
        guard requestLine.count == 3, requestLine[2].hasPrefix("HTTP/1.") else {
            throw HttpResponse(.badRequest, error: "The first line is not an HTTP/1.1 request line.")
        }
        method = String(requestLine[0])
        path = String(requestLine[1].prefix { $0 != "?" })
        // Repeated fields form one list (RFC 9110, 5.3), so a second Host yields a value that `RequestValidator`
        // rejects.
        headers = Dictionary(try lines.dropFirst().map(Self.parseHeaderLine)) { "\($0), \($1)" }
    }

    /// Whether the comma-separated header `name`, such as `Connection`, contains `token`.
    func hasHeader(_ name: String, containing token: String) -> Bool {
        (self[name] ?? "").lowercased().split { $0 == "," || $0 == " " }.contains { $0 == token }
    }

    private static func parseHeaderLine(_ line: String) throws -> (String, String) {
        let parts = line.split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false)
        guard parts.count == 2, !parts[0].isEmpty, !parts[0].contains(where: \.isWhitespace) else {
            throw HttpResponse(.badRequest, error: "A header line is malformed.")
        }
        return (parts[0].lowercased(), parts[1].trimmingCharacters(in: .whitespaces))
    }
}
#endif
