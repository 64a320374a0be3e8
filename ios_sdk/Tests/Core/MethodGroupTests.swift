import Foundation
import Testing

@testable import MobileBridge

/// A feature with one method and one notification, which no other group knows about.
private struct GreetingMethods: MethodGroup {
    private let greetedChannel = NotificationChannel<String>(name: "greeted") { ["name": .string($0)] }

    var methods: [String: MethodHandler] { ["greet": greet] }
    var notifications: [any NotificationSource] { [greetedChannel] }

    private func greet(_ params: Params) throws -> Json.Object {
        let name = try params.requireString("name")
        greetedChannel.send(name)
        return ["greeting": .string("Hello, \(name)")]
    }
}

struct MethodGroupTests {
    private let connection = Bridge.makeHttpConnection(
        groups: [GreetingMethods()], appInfo: AppInfo(name: "Test", id: "test", deviceName: "Test", deviceId: nil),
        token: nil)

    @Test func capabilitiesAreDerivedFromGroups() throws {
        let stream = FakeStream(Data("GET /.flutter-skill HTTP/1.1\r\nHost: localhost\r\n\r\n".utf8))
        connection.serve(stream: stream)
        let body = String(decoding: stream.writtenData, as: UTF8.self).components(separatedBy: "\r\n\r\n")[1]
        #expect(try Json(parsing: body)["capabilities"] == ["initialize", "greet"])
    }

    @Test(.timeLimit(.minutes(1)))
    func groupServesItsMethodAndBroadcastsItsNotification() async throws {
        let request = #"{"jsonrpc":"2.0","id":1,"method":"greet","params":{"name":"Ada"}}"#
        let disconnectSignal = DispatchSemaphore(value: 0)
        let stream = FakeStream(
            FakeStream.handshake + FakeStream.makeClientFrame(.text, request.utf8), disconnectSignal: disconnectSignal)
        Thread.detachNewThread { [connection] in connection.serve(stream: stream) }
        defer { disconnectSignal.signal() }

        while stream.writtenData.range(of: Data(#""id":1"#.utf8)) == nil { try await UiThread.sleep() }
        let expectedFrames = [
            #"{"jsonrpc":"2.0","method":"greeted","params":{"name":"Ada"}}"#,
            #"{"jsonrpc":"2.0","id":1,"result":{"greeting":"Hello, Ada","success":true}}"#,
        ].flatMap { Frame(opcode: .text, payload: Data($0.utf8)).bytes }
        #expect(Array(stream.writtenData.suffix(expectedFrames.count)) == expectedFrames)
    }
}
