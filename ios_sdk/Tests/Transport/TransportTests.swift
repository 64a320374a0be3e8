import Foundation
import Testing

@testable import MobileBridge

struct TransportTests {
    @Test func handshakeMatchesRfc6455Example() {
        let response = String(decoding: FakeStream(FakeStream.handshake).runEchoServer(), as: UTF8.self)
        #expect(response.hasPrefix("HTTP/1.1 101 "))
        #expect(response.contains("Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo="))
    }

    @Test(arguments: [
        ("Host: localhost", "200"), ("host: [::1]:80", "200"), ("Host: localhost.example", "403"),
        ("Accept: */*", "403"),
        ("Host: localhost\r\nHost: example.com", "403"), ("Host: localhost\r\nOrigin:", "403"),
        ("Host : localhost", "400"),
    ])
    func onlyLoopbackHostWithoutOriginIsServed(headers: String, expectedStatus: String) {
        #expect(getStatus(of: "GET /.flutter-skill HTTP/1.1\r\n\(headers)\r\n\r\n") == expectedStatus)
    }

    @Test(arguments: [("Bearer secret", "101"), ("bearer secret", "101"), ("Bearer secreT", "401"), ("secret", "401")])
    func handshakeRequiresToken(authorization: String, expectedStatus: String) {
        let head = String(decoding: FakeStream.handshake.dropLast(2), as: UTF8.self)
        #expect(getStatus(of: "\(head)Authorization: \(authorization)\r\n\r\n", token: "secret") == expectedStatus)
    }

    @Test(arguments: [1, 7, .max])
    func fragmentsThatSplitCharacterAreJoined(chunkSize: Int) {
        let text = Array("你好".utf8)
        let input =
            FakeStream.makeClientFrame(.text, text[..<4], isFinal: false) + FakeStream.makeClientFrame(.ping, [9])
            + FakeStream.makeClientFrame(.continuation, text[4...])
        let stream = FakeStream(input, chunkSize: chunkSize)
        #expect(WebSocket(over: stream).receive() == .text("你好"))
        #expect(stream.writtenData == Frame(opcode: .pong, payload: Data([9])).bytes)
    }

    @Test(arguments: [
        (FakeStream.makeClientFrame(.text, [0xC0, 0x80]), 1007), (FakeStream.makeClientFrame(.continuation, []), 1002),
        (Data([0x81, 0x00]), 1002),
        (FakeStream.makeClientFrame(.close, [0x03, 0xED]), 1002),
        (Data([0x81, 0xFF] + UInt64.max.bigEndianBytes), 1009),
    ])
    func invalidFrameClosesWithStatusCode(input: Data, expectedCode: Int) {
        let stream = FakeStream(input)
        #expect(WebSocket(over: stream).receive() == nil)
        #expect(stream.writtenData.first == 0x88)
        #expect(Int(bigEndianBytes: stream.writtenData.dropFirst(2).prefix(2)) == expectedCode)
    }

    @Test func listenerSkipsPortInUse() throws {
        let first = try Listener(ports: [0]) { _ in }
        defer { first.stop() }
        let second = try Listener(ports: [first.port, 0]) { _ in }
        defer { second.stop() }
        #expect(second.port != first.port)
        #expect(throws: Listener.BindError.self) { try Listener(ports: [first.port]) { _ in } }
    }

    @Test func serverRebindsItsOwnPort() throws {
        let server = Server(HttpConnection(validator: RequestValidator(token: nil), health: [:]) { _ in })
        defer { server.stop() }
        let port = try server.listen(on: [0])
        #expect(try server.listen(on: [port]) == port)
        #expect(throws: Listener.BindError.self) { try Listener(ports: [port]) { _ in } }
    }

    private func getStatus(of request: String, token: String? = nil) -> String {
        String(
            decoding: FakeStream(Data(request.utf8)).runEchoServer(token: token).dropFirst(9).prefix(3), as: UTF8.self)
    }
}
