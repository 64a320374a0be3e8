import Foundation
import Testing

@testable import MobileBridge

@Suite(.timeLimit(.minutes(20)))
struct ProtocolFuzzTests {
    @Test func corruptRequestGetsHttpResponseOrNone() {
        var random = SeededRandom()
        for _ in SeededRandom.makeIterations(1_000) {
            let input =
                random.nextInt(8) == 0
                ? Data(random.nextBytes(upTo: 64)) + [13, 10, 13, 10] : random.corrupt(FakeStream.handshake)
            let response = FakeStream(input).runEchoServer()
            #expect(response.isEmpty || response.starts(with: "HTTP/1.1 ".utf8), "\(Array(input))")
        }
    }

    @Test func corruptFramesYieldBoundedOutputAtAnyChunkSize() {
        var random = SeededRandom()
        for _ in SeededRandom.makeIterations(3_000) {
            let frames = (0..<random.nextInt(6)).flatMap { _ in
                let payload = random.nextInt(3) == 0 ? random.nextBytes(upTo: 200) : Array(random.nextString().utf8)
                let opcode: Frame.Opcode = random.pickElement([
                    .text, .text, .binary, .continuation, .ping, .pong, .close,
                ])
                return FakeStream.makeClientFrame(opcode, payload, isFinal: random.nextInt(4) > 0)
            }
            let input = random.corrupt(Data(frames))
            let outputs = [1, .max].map { chunkSize in
                let stream = FakeStream(input, chunkSize: chunkSize)
                let webSocket = WebSocket(over: stream)
                while let message = webSocket.receive() { webSocket.send(message) }
                return stream.writtenData
            }
            #expect(outputs[0] == outputs[1], "\(Array(input))")
            // The only bytes that the server may add to an echo are one close frame.
            #expect(outputs[0].count <= input.count + 127, "\(Array(input))")
        }
    }

    @Test func jsonRoundTripsAndMatchesFoundation() throws {
        var random = SeededRandom()
        for _ in SeededRandom.makeIterations(2_000) {
            let text = Json.array([.string(random.nextString()), random.nextJson()]).text
            #expect(try Json(parsing: text).text == text)
            let foundationValue = try JSONSerialization.jsonObject(with: Data(text.utf8)) as? [Any]
            #expect(try foundationValue?.first as? String == Json(parsing: text).items.first?.string, "\(text)")
        }
    }

    @Test func corruptMessageGetsWellFormedReplyOrNone() async throws {
        var random = SeededRandom()
        let dispatcher = Dispatcher(methods: ["echo": { ["value": $0["value"] ?? .null] }])
        for _ in SeededRandom.makeIterations(3_000) {
            let request: Json = [
                "jsonrpc": "2.0", "id": random.nextJson(depth: 0), "method": "echo",
                "params": ["value": random.nextJson()],
            ]
            let json = random.nextInt(3) == 0 ? Json.array([request, random.nextJson()]) : request
            let message = String(decoding: random.corrupt(Data(json.text.utf8)), as: UTF8.self)
            guard let reply = try await dispatcher.dispatch(message).map({ try Json(parsing: $0) }) else { continue }
            for item in reply.items.isEmpty ? [reply] : reply.items {
                #expect(item["id"] != nil && (item["result"] == nil) != (item["error"] == nil), "\(message)")
            }
        }
    }
}
