#if MOBILE_BRIDGE
import Foundation

/// A bidirectional byte stream. It abstracts `Socket` so that the parsers can be tested without one.
protocol ByteStream: Sendable {
    /// Returns between 1 and `limit` bytes. With a nil `deadline`, it blocks until data arrives or the peer
    /// disconnects.
    func read(upTo limit: Int, by deadline: Deadline?) throws -> Data
    func write(_ data: Data) throws
}

enum StreamError: Error {
    case closed
    case timedOut
}

extension ByteStream {
    /// Allocates memory for the bytes that arrive, not for the `count` that a peer declares.
    func read(exactly count: Int, by deadline: Deadline?) throws -> Data {
        var data = Data()
        while data.count < count {
            data.append(try read(upTo: count - data.count, by: deadline))
        }
        return data
    }
}

/// An accepted TCP connection. One thread reads; any thread may write.
final class Socket: ByteStream {
    private let descriptor: Int32
    private let readBuffer = Locked(Data())
    private let writeLock = NSLock()

    /// Used instead of Darwin's `SO_NOSIGPIPE`. That option cannot be set after the peer has disconnected, and the next
    /// write would then terminate the app.
    private static let sendFlags = Int32(MSG_NOSIGNAL)

    init(owning descriptor: Int32) {
        self.descriptor = descriptor
        FileDescriptor.setNonBlockingAndCloseOnExec(descriptor)
        Self.enableOption(TCP_NODELAY, level: Int32(IPPROTO_TCP), on: descriptor)
    }

    // Closing earlier would let the system reuse the descriptor while another thread still writes to it.
    deinit {
        close(descriptor)
    }

    static func enableOption(_ option: Int32, level: Int32, on descriptor: Int32) {
        var value: Int32 = 1
        setsockopt(descriptor, level, option, &value, socklen_t(MemoryLayout<Int32>.size))
    }

    func read(upTo limit: Int, by deadline: Deadline?) throws -> Data {
        try readBuffer.withLock { readBuffer in
            if readBuffer.isEmpty {
                var chunk = Data(count: 64 * 1024)
                chunk.count = try transferBytes(when: POLLIN, by: deadline) {
                    chunk.withUnsafeMutableBytes { recv(descriptor, $0.baseAddress, $0.count, 0) }
                }
                readBuffer = chunk
            }
            defer { readBuffer = readBuffer.dropFirst(limit) }
            return readBuffer.prefix(limit)
        }
    }

    /// Closes the connection if the write fails or times out, because a partly written message corrupts the stream.
    func write(_ data: Data) throws {
        writeLock.lock()
        defer { writeLock.unlock() }
        let deadline = Deadline(seconds: Limits.transferTimeoutSeconds)
        var remainingData = data
        do {
            while !remainingData.isEmpty {
                let sentCount = try transferBytes(when: POLLOUT, by: deadline) {
                    remainingData.withUnsafeBytes { send(descriptor, $0.baseAddress, $0.count, Self.sendFlags) }
                }
                remainingData = remainingData.dropFirst(sentCount)
            }
        } catch {
            closeConnection()
            throw error
        }
    }

    /// Half-closes and discards the remaining input. Closing with unread input would reset the connection, and the peer
    /// could lose the last response.
    func closeGracefully() {
        shutdown(descriptor, Int32(SHUT_WR))
        let deadline = Deadline(seconds: 1)
        while !deadline.isExpired, (try? read(upTo: .max, by: deadline)) != nil {}
    }

    /// Unblocks the threads that read or write this socket. Any thread may call it.
    func closeConnection() {
        shutdown(descriptor, Int32(SHUT_RDWR))
    }

    private func transferBytes(when event: Int32, by deadline: Deadline?, _ systemCall: () -> Int) throws -> Int {
        while true {
            let count = systemCall()
            if count > 0 { return count }
            guard count < 0, errno == EAGAIN || errno == EINTR else { throw StreamError.closed }
            var request = pollfd(fd: descriptor, events: Int16(event), revents: 0)
            let timeoutMillis = deadline.map { Int32($0.remainingSeconds * 1000) } ?? -1
            if poll(&request, 1, timeoutMillis) == 0 { throw StreamError.timedOut }
        }
    }
}
#endif
