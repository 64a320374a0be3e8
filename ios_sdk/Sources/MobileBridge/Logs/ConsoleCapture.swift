#if MOBILE_BRIDGE
// Glibc declares `stdout` as a mutable global, which Swift 6 can read only through a `@preconcurrency` import.
#if canImport(Glibc)
@preconcurrency import Glibc
#endif
import Foundation

/// Captures each line that the app writes to a file descriptor (`print`, `NSLog`), and forwards the output unchanged.
final class ConsoleCapture: @unchecked Sendable {
    private let readDescriptor: Int32
    private let originalOutput: FileHandle
    private let source: any DispatchSourceRead
    private let partialLine = Locked(Data())
    private let onLine: @Sendable (String) -> Void

    init?(descriptor: Int32, onLine: @escaping @Sendable (String) -> Void) {
        var pipeDescriptors: [Int32] = [0, 0]
        guard pipe(&pipeDescriptors) == 0 else { return nil }
        // The C library block-buffers stdout when it is not a terminal.
        if descriptor == STDOUT_FILENO { setvbuf(stdout, nil, _IOLBF, Int(BUFSIZ)) }
        self.onLine = onLine
        readDescriptor = pipeDescriptors[0]
        originalOutput = FileHandle(fileDescriptor: dup(descriptor))
        dup2(pipeDescriptors[1], descriptor)
        close(pipeDescriptors[1])
        FileDescriptor.setNonBlockingAndCloseOnExec(readDescriptor)
        source = DispatchSource.makeReadSource(fileDescriptor: readDescriptor, queue: .global(qos: .userInitiated))
        // The handler retains `self` for the life of the process: without a reader, the app would block on a full pipe.
        source.setEventHandler { self.drain() }
        source.resume()
    }

    /// Processes the output written so far, up to the capacity of one pipe.
    func drain() {
        partialLine.withLock { partialLine in
            var chunk = Data(count: 64 * 1024)
            let count = chunk.withUnsafeMutableBytes { read(readDescriptor, $0.baseAddress, $0.count) }
            if count == 0 { source.cancel() }
            guard count > 0 else { return }
            try? originalOutput.write(contentsOf: chunk.prefix(count))
            var lines = (partialLine + chunk.prefix(count)).split(
                separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
            partialLine = Data(lines.removeLast().prefix(8 * Limits.maxLineLength))
            for line in lines where !line.isEmpty { onLine(String(decoding: line, as: UTF8.self)) }
        }
    }
}
#endif
