#if MOBILE_BRIDGE
import Foundation

/// A listening TCP socket on 127.0.0.1, open until `stop()`.
final class Listener: @unchecked Sendable {
    struct BindError: Error, CustomStringConvertible {
        let description: String
    }

    let port: UInt16
    private let source: any DispatchSourceRead
    private let closeGroup = DispatchGroup()

    /// Binds the first free port in `ports`, where 0 means any port. `onAccept` runs on a private queue.
    init(ports: [UInt16], onAccept: @escaping @Sendable (Socket) -> Void) throws {
        let (descriptor, port) = try Self.listen(onFirstFreeOf: ports)
        self.port = port
        let queue = DispatchQueue(label: "mobile-bridge.listener", qos: .userInitiated)
        source = DispatchSource.makeReadSource(fileDescriptor: descriptor, queue: queue)
        source.setEventHandler { [weak self] in
            let clientDescriptor = accept(descriptor, nil, nil)
            if clientDescriptor >= 0 { return onAccept(Socket(owning: clientDescriptor)) }
            switch errno {
            case EAGAIN, EINTR, ECONNABORTED: break
            // The system has reclaimed the socket of a suspended app.
            case EBADF, EINVAL: self?.source.cancel()
            // Probably out of file descriptors. The connection stays pending, so sleep to avoid a busy loop.
            default: Thread.sleep(forTimeInterval: 0.1)
            }
        }
        closeGroup.enter()
        source.setCancelHandler { [closeGroup] in
            close(descriptor)
            closeGroup.leave()
        }
        source.resume()
    }

    /// Blocks until the port is released.
    func stop() {
        source.cancel()
        closeGroup.wait()
    }

    private static func listen(onFirstFreeOf ports: [UInt16]) throws -> (Int32, UInt16) {
        var reason = ""
        for port in ports {
            #if canImport(Darwin)
            let descriptor = socket(AF_INET, SOCK_STREAM, 0)
            #else
            let descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)
            #endif
            FileDescriptor.setNonBlockingAndCloseOnExec(descriptor)
            Socket.enableOption(SO_REUSEADDR, level: SOL_SOCKET, on: descriptor)
            if let boundPort = bindLoopback(descriptor, port: port) { return (descriptor, boundPort) }
            reason = String(cString: strerror(errno))
            close(descriptor)
        }
        let portList = ports.map(String.init).joined(separator: ", ")
        throw BindError(description: "cannot listen on 127.0.0.1, port \(portList): \(reason)")
    }
}

private func bindLoopback(_ descriptor: Int32, port: UInt16) -> UInt16? {
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_port = port.bigEndian
    address.sin_addr.s_addr = UInt32(0x7F00_0001).bigEndian
    var length = socklen_t(MemoryLayout<sockaddr_in>.size)
    let isListening = withUnsafeMutablePointer(to: &address) { pointer in
        pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
            bind(descriptor, $0, length) == 0 && listen(descriptor, 64) == 0
                && getsockname(descriptor, $0, &length) == 0
        }
    }
    return isListening ? UInt16(bigEndian: address.sin_port) : nil
}
#endif
