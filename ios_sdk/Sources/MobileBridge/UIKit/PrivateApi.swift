#if MOBILE_BRIDGE && canImport(UIKit)
import UIKit

/// Every private API call that the bridge makes. Each symbol is resolved at run time, so one that a later iOS removes
/// disables a feature instead of crashing the app. Touches are synthesized as in Lyft's Hammer.
@MainActor
final class PrivateApi {
    enum TouchPhase {
        case down, move, up, cancel
    }

    private typealias RawPointer = UnsafeMutableRawPointer
    private typealias CreateDigitizerEvent = @convention(c) (
        RawPointer?, UInt64, UInt32, UInt32, UInt32, UInt32, UInt32, Double, Double, Double, Double, Double, Bool, Bool,
        UInt32
    ) -> RawPointer?
    private typealias CreateFingerEvent = @convention(c) (
        RawPointer?, UInt64, UInt32, UInt32, UInt32, Double, Double, Double, Double, Double, Bool, Bool, UInt32
    ) -> RawPointer?
    private typealias SetInteger = @convention(c) (RawPointer, UInt32, Int) -> Void
    private typealias SetFloat = @convention(c) (RawPointer, UInt32, Double) -> Void
    private typealias SetSenderId = @convention(c) (RawPointer, UInt64) -> Void
    private typealias AppendEvent = @convention(c) (RawPointer, RawPointer, UInt32) -> Void
    private typealias SetDigitizerInfo = @convention(c) (RawPointer, UInt32, Bool, Bool, RawPointer?, Double, Float) ->
        Void

    static let shared = PrivateApi()

    private let processHandle = dlopen(nil, RTLD_NOW)
    private var touchCount: UInt32 = 0

    private init() {
        let root = ProcessInfo.processInfo.environment["IPHONE_SIMULATOR_ROOT"] ?? ""
        for path in [
            root + "/usr/lib/libAccessibility.dylib",
            "/System/Library/Frameworks/IOKit.framework/IOKit",
            "/System/Library/PrivateFrameworks/BackBoardServices.framework/BackBoardServices",
        ] { dlopen(path, RTLD_NOW | RTLD_GLOBAL) }
    }

    /// Without this, UIKit derives no labels and SwiftUI creates no accessibility elements. A simulator persists the
    /// setting, so it is restored when the app terminates normally.
    func enableAccessibility() {
        guard let isEnabled: @convention(c) () -> Int32 = findSymbol("_AXSAutomationEnabled"), isEnabled() & 0xFF == 0,
            let setEnabled: @convention(c) (Int32) -> Void = findSymbol("_AXSSetAutomationEnabled")
        else { return }
        setEnabled(1)
        NotificationCenter.default.observe(UIApplication.willTerminateNotification) { _ in setEnabled(0) }
    }

    /// SwiftUI's elements implement `accessibilityIdentifier` without adopting the protocol that declares it.
    func getAccessibilityIdentifier(of object: NSObject) -> String? {
        typealias Getter = @convention(c) (RawPointer, RawPointer) -> RawPointer?
        guard let (getIdentifier, selector): (Getter, RawPointer) = findMethod("accessibilityIdentifier", of: object)
        else { return nil }
        return getIdentifier(getPointer(to: object), selector).flatMap {
            Unmanaged<AnyObject>.fromOpaque($0).takeUnretainedValue() as? String
        }
    }

    /// Finds the element that VoiceOver would select at `point`, in window coordinates. The calling convention passes a
    /// `CGPoint` as two doubles.
    func findAccessibilityElement(at point: CGPoint, in window: UIWindow) -> NSObject? {
        typealias HitTest = @convention(c) (RawPointer, RawPointer, Double, Double, RawPointer?) -> RawPointer?
        guard
            let (hitTest, selector): (HitTest, RawPointer) = findMethod("_accessibilityHitTest:withEvent:", of: window)
        else { return nil }
        return hitTest(getPointer(to: window), selector, Double(point.x), Double(point.y), nil).flatMap {
            Unmanaged<AnyObject>.fromOpaque($0).takeUnretainedValue() as? NSObject
        }
    }

    /// Enqueues one phase of a touch at `point`, in window coordinates, as the digitizer would. Returns false if a
    /// private symbol is missing.
    func sendTouch(_ phase: TouchPhase, at point: CGPoint, in window: UIWindow) -> Bool {
        typealias GetContextId = @convention(c) (RawPointer, RawPointer) -> UInt32
        typealias Enqueue = @convention(c) (RawPointer, RawPointer, RawPointer) -> Void
        let app = UIApplication.shared
        guard let (getContextId, contextSelector): (GetContextId, RawPointer) = findMethod("_contextId", of: window),
            let (enqueue, enqueueSelector): (Enqueue, RawPointer) = findMethod("_enqueueHIDEvent:", of: app),
            let setDigitizerInfo: SetDigitizerInfo = findSymbol("BKSHIDEventSetDigitizerInfo"),
            let event = createTouchEvent(phase, at: point)
        else { return false }
        setDigitizerInfo(event, getContextId(getPointer(to: window), contextSelector), false, false, nil, 0, 0)
        enqueue(getPointer(to: app), enqueueSelector, event)
        Unmanaged<AnyObject>.fromOpaque(event).release()
        return true
    }

    /// Creates a digitizer event with one finger event. The constants are from IOKit's IOHIDEventTypes.h.
    private func createTouchEvent(_ phase: TouchPhase, at point: CGPoint) -> RawPointer? {
        guard let getTime: @convention(c) () -> UInt64 = findSymbol("mach_absolute_time"),
            let createDigitizerEvent: CreateDigitizerEvent = findSymbol("IOHIDEventCreateDigitizerEvent"),
            let createFingerEvent: CreateFingerEvent = findSymbol("IOHIDEventCreateDigitizerFingerEvent"),
            let setInteger: SetInteger = findSymbol("IOHIDEventSetIntegerValue"),
            let setFloat: SetFloat = findSymbol("IOHIDEventSetFloatValue"),
            let setSenderId: SetSenderId = findSymbol("IOHIDEventSetSenderID"),
            let appendEvent: AppendEvent = findSymbol("IOHIDEventAppendEvent")
        else { return nil }
        let (range, touch, position, cancel): (UInt32, UInt32, UInt32, UInt32) = (1, 2, 4, 128)
        let (majorRadius, minorRadius, isDisplayIntegrated): (UInt32, UInt32, UInt32) = (0xB0014, 0xB0015, 0xB0019)
        let (handType, fingerIndex): (UInt32, UInt32) = (3, 2)
        let eventMask = phase == .move ? position : range | touch | (phase == .cancel ? cancel : 0)
        let isDown = phase == .down || phase == .move
        if phase == .down { touchCount &+= 1 }

        let (time, x, y) = (getTime(), Double(point.x), Double(point.y))
        guard
            let digitizerEvent = createDigitizerEvent(
                nil, time, handType, 0, 0, eventMask & touch, 0, 0, 0, 0, 0, 0, false, isDown, 0),
            let fingerEvent = createFingerEvent(
                nil, time, touchCount, fingerIndex, eventMask, x, y, 0, 0, 0, isDown, isDown, 0)
        else { return nil }
        setInteger(digitizerEvent, isDisplayIntegrated, 1)
        setSenderId(digitizerEvent, 0x4D42_5249_4447)  // Any nonzero id is accepted.
        setFloat(fingerEvent, majorRadius, 5)
        setFloat(fingerEvent, minorRadius, 5)
        appendEvent(digitizerEvent, fingerEvent, 0)
        Unmanaged<AnyObject>.fromOpaque(fingerEvent).release()
        return digitizerEvent
    }

    /// Returns `objc_msgSend` cast to `Send` and the selector for `name`, if `object` responds to it.
    private func findMethod<Send>(_ name: String, of object: AnyObject) -> (Send, RawPointer)? {
        guard
            let registerSelector: @convention(c) (UnsafePointer<CChar>) -> RawPointer = findSymbol("sel_registerName"),
            let getClass: @convention(c) (RawPointer) -> RawPointer = findSymbol("object_getClass"),
            let respondsToSelector: @convention(c) (RawPointer, RawPointer) -> Bool = findSymbol(
                "class_respondsToSelector"),
            let send: Send = findSymbol("objc_msgSend")
        else { return nil }
        let selector = registerSelector(name)
        return respondsToSelector(getClass(getPointer(to: object)), selector) ? (send, selector) : nil
    }

    /// Cached, because each SwiftUI element needs four symbols.
    private var symbolCache: [String: RawPointer] = [:]

    private func findSymbol<Function>(_ name: String) -> Function? {
        if symbolCache[name] == nil { symbolCache[name] = dlsym(processHandle, name) }
        return symbolCache[name].map { unsafeBitCast($0, to: Function.self) }
    }

    private func getPointer(to object: AnyObject) -> RawPointer {
        Unmanaged.passUnretained(object).toOpaque()
    }
}
#endif
