// swift-format-ignore-file
// The private functions that the SDK resolves by name, so that its real code for them also runs on Linux.

public typealias RawPointer = UnsafeMutableRawPointer  // swift

/// Delivers HID events to windows. A test can set `fault` to simulate an iOS version on which that fails.
@MainActor
enum FakeDigitizer {
    enum Fault { case missingSelector, droppedEvents, shiftedEvents }

    static var fault: Fault?
    static var activeTouch: TouchSequence?

    fileprivate static func deliver(_ digitizerEvent: HidEvent) {
        let windows = UIApplication.shared.scene.windows
        guard fault != .droppedEvents, digitizerEvent.sender != 0, digitizerEvent.integers[0xB0019] == 1,
            let fingerEvent = digitizerEvent.children.first,
            let window = windows.first(where: { $0.contextId == digitizerEvent.contextId })
        else { return }
        if fault == .shiftedEvents { fingerEvent.point.y += 44 }
        if fingerEvent.mask & 128 != 0 {
            activeTouch?.cancel()
        } else if fingerEvent.mask & 2 == 0 {
            activeTouch?.move(to: fingerEvent.point)
        } else if fingerEvent.isDown {
            activeTouch = TouchSequence(at: fingerEvent.point, in: window)
        } else {
            activeTouch?.lift()
        }
        if !fingerEvent.isDown { activeTouch = nil }
    }
}

/// An object that responds to `accessibilityIdentifier` without declaring it, as SwiftUI's elements do.
@MainActor
protocol UndeclaredIdentifierProvider {
    var identifier: NSString { get }
}

private final class HidEvent: @unchecked Sendable {
    var (mask, contextId, sender) = (UInt32(0), UInt32(0), UInt64(0))
    var (point, isDown) = (CGPoint.zero, false)
    var integers: [UInt32: Int] = [:]
    var children: [HidEvent] = []
}

private func getObject(_ pointer: RawPointer) -> AnyObject {
    Unmanaged<AnyObject>.fromOpaque(pointer).takeUnretainedValue()
}

private func getEvent(_ pointer: RawPointer) -> HidEvent {
    Unmanaged<HidEvent>.fromOpaque(pointer).takeUnretainedValue()
}

@_cdecl("mach_absolute_time")
public func machAbsoluteTime() -> UInt64 { DispatchTime.now().uptimeNanoseconds }

@_cdecl("IOHIDEventCreateDigitizerEvent")
public func createDigitizerEvent() -> RawPointer { Unmanaged.passRetained(HidEvent()).toOpaque() }

@_cdecl("IOHIDEventCreateDigitizerFingerEvent")
public func createFingerEvent(
    allocator: RawPointer?, time: UInt64, index: UInt32, identity: UInt32, mask: UInt32,
    x: Double, y: Double, z: Double, pressure: Double, twist: Double, inRange: Bool, isDown: Bool, options: UInt32
) -> RawPointer {
    let fingerEvent = HidEvent()
    (fingerEvent.mask, fingerEvent.point, fingerEvent.isDown) = (mask, CGPoint(x: x, y: y), isDown)
    return Unmanaged.passRetained(fingerEvent).toOpaque()
}

@_cdecl("IOHIDEventSetIntegerValue")
public func setInteger(of pointer: RawPointer, field: UInt32, value: Int) { getEvent(pointer).integers[field] = value }

@_cdecl("IOHIDEventSetFloatValue")
public func setFloat(of pointer: RawPointer, field: UInt32, value: Double) {}

@_cdecl("IOHIDEventSetSenderID")
public func setSenderId(of pointer: RawPointer, id: UInt64) { getEvent(pointer).sender = id }

@_cdecl("IOHIDEventAppendEvent")
public func appendEvent(to parent: RawPointer, child: RawPointer) { getEvent(parent).children.append(getEvent(child)) }

@_cdecl("BKSHIDEventSetDigitizerInfo")
public func setDigitizerInfo(of pointer: RawPointer, contextId: UInt32) { getEvent(pointer).contextId = contextId }

// In this fake runtime, a selector is a pointer to its name, and an object is its own class.

nonisolated(unsafe) private var selectors: [String: RawPointer] = [:]

@_cdecl("sel_registerName")
public func registerSelector(name: UnsafePointer<CChar>) -> RawPointer? {
    let text = String(cString: name)
    if selectors[text] == nil { selectors[text] = RawPointer(strdup(name)) }
    return selectors[text]
}

@_cdecl("object_getClass")
public func getClass(object: RawPointer) -> RawPointer { object }

@_cdecl("class_respondsToSelector") @MainActor
public func respondsToSelector(receiver: RawPointer, selector: UnsafePointer<CChar>) -> Bool {
    switch String(cString: selector) {
    case "_contextId", "_accessibilityHitTest:withEvent:": getObject(receiver) is UIWindow
    case "_enqueueHIDEvent:": getObject(receiver) is UIApplication && FakeDigitizer.fault != .missingSelector
    case "accessibilityIdentifier": getObject(receiver) is any UndeclaredIdentifierProvider
    default: false
    }
}

@_cdecl("objc_msgSend") @MainActor
public func sendMessage(
    receiver: RawPointer, selector: UnsafePointer<CChar>, argument: RawPointer?, x: Double, y: Double
) -> UInt {
    precondition(respondsToSelector(receiver: receiver, selector: selector), "unrecognized selector")
    if let window = getObject(receiver) as? UIWindow {
        if String(cString: selector) == "_contextId" { return UInt(window.contextId) }
        let point = CGPoint(x: x, y: y)
        let elements = window.hitTest(point, with: nil)?.accessibilityElements?.compactMap { $0 as? NSObject }
        let screenPoint = window.convert(point, to: window.screen.coordinateSpace)
        let topElement = elements?.last { $0.accessibilityFrame.contains(screenPoint) }
        return topElement.map { UInt(bitPattern: ObjectIdentifier($0)) } ?? 0
    }
    if let element = getObject(receiver) as? any UndeclaredIdentifierProvider {
        return UInt(bitPattern: ObjectIdentifier(element.identifier))
    }
    guard let digitizerEvent = argument.map(getEvent) else { return 0 }
    DispatchQueue.main.async { FakeDigitizer.deliver(digitizerEvent) }
    return 0
}
