@_exported import Foundation

// Declarations that Apple's Foundation has and Foundation on Linux lacks.

extension IndexPath {  // objc: NSIndexPath
    public init(row: Int, section: Int) { self.init(indexes: [section, row]) }
    public init(item: Int, section: Int) { self.init(indexes: [section, item]) }
    public var section: Int { self[0] }
    public var row: Int { self[1] }
    public var item: Int { self[1] }
}

nonisolated(unsafe) private var uncaughtExceptionHandler: ((NSException) -> Void)?

// swift-format-ignore: AlwaysUseLowerCamelCase
public func NSGetUncaughtExceptionHandler() -> ((NSException) -> Void)? { uncaughtExceptionHandler }

// swift-format-ignore: AlwaysUseLowerCamelCase
public func NSSetUncaughtExceptionHandler(_ handler: ((NSException) -> Void)?) { uncaughtExceptionHandler = handler }

public final class NSException {
    public let name: NSExceptionName
    public let reason: String?
    public private(set) var callStackSymbols: [String] = []

    public init(name: NSExceptionName, reason: String?, userInfo: [AnyHashable: Any]? = nil) {
        self.name = name
        self.reason = reason
    }

    /// Swift cannot catch an `NSException`, so it is always uncaught.
    public func raise() {
        callStackSymbols = Thread.callStackSymbols
        uncaughtExceptionHandler?(self)
        abort()
    }
}

public struct UIEdgeInsets: Equatable, Sendable {
    public var top: CGFloat
    public var left: CGFloat
    public var bottom: CGFloat
    public var right: CGFloat

    public init(top: CGFloat = 0, left: CGFloat = 0, bottom: CGFloat = 0, right: CGFloat = 0) {  // swift
        (self.top, self.left, self.bottom, self.right) = (top, left, bottom, right)
    }
}

/// Runs `work` on the main queue after `seconds`, like the completion of an animation.
@MainActor
func runAfterDelay(_ seconds: TimeInterval, _ work: @escaping @MainActor () -> Void) {
    DispatchQueue.main.asyncAfter(deadline: .now() + seconds) { work() }
}
