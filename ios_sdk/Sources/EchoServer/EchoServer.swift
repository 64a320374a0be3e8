import Foundation

#if DEBUG
@testable import MobileBridge
#endif

/// The bridge's WebSocket server, configured to echo every message, as the Autobahn test suite requires.
@main
enum EchoServer {
    static func main() throws {
        #if DEBUG
        let server = Server(
            HttpConnection(validator: RequestValidator(token: nil), health: [:]) { webSocket in
                while let message = webSocket.receive() { webSocket.send(message) }
            })
        let port = try server.listen(on: [CommandLine.arguments.last.flatMap { UInt16($0) } ?? 0])
        FileHandle.standardOutput.write(Data("http://127.0.0.1:\(port)\n".utf8))
        withExtendedLifetime(server) { dispatchMain() }
        #else
        fatalError("A release build does not contain the server.")
        #endif
    }
}
