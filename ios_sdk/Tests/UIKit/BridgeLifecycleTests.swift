#if os(Linux)
import Testing

@testable import MobileBridge
@testable import UIKit

extension UIKitTests {
    @MainActor
    struct BridgeLifecycleTests {
        @Test func listenerRestartsAfterSuspension() throws {
            let port = try #require(MobileBridge.start(port: 0))
            #expect(MobileBridge.start(port: 0) == port)

            // The system reclaims the socket of a suspended app in this way.
            shutdown(try #require(findListeningSocket(on: port)), Int32(SHUT_RDWR))
            #expect(findListeningSocket(on: port) == nil)

            NotificationCenter.default.post(name: UIApplication.willEnterForegroundNotification, object: nil)
            #expect(findListeningSocket(on: port) != nil)
        }

        private func findListeningSocket(on port: UInt16) -> Int32? {
            (0..<1024).first { descriptor in
                var (address, isListening, length) = (sockaddr(), Int32(0), socklen_t(MemoryLayout<sockaddr>.size))
                getsockname(descriptor, &address, &length)
                length = socklen_t(MemoryLayout<Int32>.size)
                getsockopt(descriptor, SOL_SOCKET, SO_ACCEPTCONN, &isListening, &length)
                let boundAddress = unsafeBitCast(address, to: sockaddr_in.self)
                return isListening == 1 && boundAddress.sin_port == port.bigEndian
                    && boundAddress.sin_addr.s_addr == inet_addr("127.0.0.1")
            }
        }
    }
}
#endif
