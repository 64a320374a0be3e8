/// Shadows Foundation's `NSObject`. UIKit adds these members in a category, but on Linux a member that is declared in
/// an extension cannot be overridden.
@MainActor
open class NSObject: Foundation.NSObject {
    open var isAccessibilityElement = false
    open var accessibilityLabel: String?
    open var accessibilityValue: String?
    open var accessibilityTraits: UIAccessibilityTraits = []
    open var accessibilityFrame = CGRect.zero
    open lazy var accessibilityActivationPoint = CGPoint(x: accessibilityFrame.midX, y: accessibilityFrame.midY)
    open var accessibilityElements: [Any]?
    open var accessibilityElementsHidden = false
    open var accessibilityViewIsModal = false

    open func accessibilityElementCount() -> Int { NSNotFound }
    open func accessibilityElement(at index: Int) -> Any? { nil }
    open func accessibilityPerformEscape() -> Bool { false }
}

public struct UIAccessibilityTraits: OptionSet, Sendable {  // objc: UIAccessibilityTrait
    public let rawValue: UInt64

    public init(rawValue: UInt64) { self.rawValue = rawValue }

    public static let button = Self(rawValue: 1 << 0)
    public static let link = Self(rawValue: 1 << 1)
    public static let image = Self(rawValue: 1 << 2)
    public static let selected = Self(rawValue: 1 << 3)
    public static let notEnabled = Self(rawValue: 1 << 8)
    public static let adjustable = Self(rawValue: 1 << 12)
}

open class UIAccessibilityElement: UIResponder {
    open var accessibilityIdentifier: String?

    public init(accessibilityContainer container: Any) {
        super.init()
        isAccessibilityElement = true
    }
}
