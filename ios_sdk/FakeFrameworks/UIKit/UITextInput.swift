open class UITextPosition: NSObject {
    let offset: Int

    init(_ offset: Int) { self.offset = offset }
}

open class UITextRange: NSObject {
    public let start: UITextPosition
    public let end: UITextPosition
    open var isEmpty: Bool { start.offset == end.offset }

    init(_ range: Range<Int>) { (start, end) = (UITextPosition(range.lowerBound), UITextPosition(range.upperBound)) }

    var offsets: Range<Int> { start.offset..<end.offset }
}

@MainActor
public protocol UITextInput: AnyObject {
    var hasText: Bool { get }
    var selectedTextRange: UITextRange? { get set }
    var beginningOfDocument: UITextPosition { get }
    var endOfDocument: UITextPosition { get }
    func insertText(_ text: String)
    func deleteBackward()
    func text(in range: UITextRange) -> String?
    func textRange(from: UITextPosition, to: UITextPosition) -> UITextRange?
    func position(from: UITextPosition, offset: Int) -> UITextPosition?
    func offset(from: UITextPosition, to: UITextPosition) -> Int
}

/// The editing that a text field and a text view share. Offsets are in UTF-16 code units. An edit calls no delegate.
@MainActor
protocol TextEditing: UITextInput {
    var codeUnits: [UInt16] { get set }
    func didEdit()
}

extension TextEditing {  // objc: UITextInput
    public var hasText: Bool { !codeUnits.isEmpty }
    public var beginningOfDocument: UITextPosition { UITextPosition(0) }
    public var endOfDocument: UITextPosition { UITextPosition(codeUnits.count) }

    public func text(in range: UITextRange) -> String? { String(decoding: codeUnits[range.offsets], as: UTF16.self) }
    public func offset(from: UITextPosition, to: UITextPosition) -> Int { to.offset - from.offset }

    public func textRange(from: UITextPosition, to: UITextPosition) -> UITextRange? {
        UITextRange(min(from.offset, to.offset)..<max(from.offset, to.offset))
    }

    public func position(from: UITextPosition, offset: Int) -> UITextPosition? {
        (0...codeUnits.count).contains(from.offset + offset) ? UITextPosition(from.offset + offset) : nil
    }

    public func insertText(_ text: String) {
        if let range = selectedTextRange?.offsets { replace(range, with: text) }
    }

    public func deleteBackward() {
        guard let range = selectedTextRange?.offsets, range.upperBound > 0 else { return }
        let last = range.isEmpty ? String(decoding: codeUnits[..<range.lowerBound], as: UTF16.self).last : nil
        replace(range.lowerBound - (last?.utf16.count ?? 0)..<range.upperBound, with: "")
    }

    var content: String {
        get { String(decoding: codeUnits, as: UTF16.self) }
        set {
            codeUnits = Array(newValue.utf16)
            selectedTextRange = UITextRange(codeUnits.count..<codeUnits.count)
        }
    }

    private func replace(_ range: Range<Int>, with text: String) {
        codeUnits.replaceSubrange(range, with: text.utf16)
        let caret = range.lowerBound + text.utf16.count
        selectedTextRange = UITextRange(caret..<caret)
        didEdit()
    }
}

open class UITextField: UIControl, UITextInput, TextEditing {
    public enum BorderStyle {  // objc: UITextBorderStyle
        case none
        case roundedRect
    }

    public static let textDidChangeNotification = Notification.Name("UITextFieldTextDidChange")

    open weak var delegate: (any UITextFieldDelegate)?
    open var placeholder: String?
    open var isSecureTextEntry = false
    open var borderStyle = BorderStyle.none
    open var leftView: UIView?
    open var rightView: UIView?
    open var selectedTextRange: UITextRange? = UITextRange(0..<0)
    open override var canBecomeFirstResponder: Bool { isEnabled && window != nil }
    var codeUnits: [UInt16] = []

    open var text: String? {
        get { content }
        set { content = newValue ?? "" }
    }

    open override func draw(_ rect: CGRect) {
        if borderStyle == .roundedRect {
            CGContext.current?.fill(rect, with: isFirstResponder ? .systemBlue : .gray)
            CGContext.current?.fill(rect.insetBy(dx: 1, dy: 1), with: .white)
        }
        // A secure field shows its last character while it is being edited.
        let last = isFirstResponder ? content.suffix(1) : ""
        let displayedText =
            isSecureTextEntry ? String(repeating: "*", count: content.count - last.count) + last : content
        let textRect = rect.insetBy(dx: 7, dy: 0)
        CGContext.current?.drawText(
            hasText ? displayedText : placeholder ?? "", in: textRect, isCentered: false, with: hasText ? .black : .gray
        )
    }

    override func handleTap(at point: CGPoint) { becomeFirstResponder() }

    func didEdit() {
        sendActions(for: .editingChanged)
        NotificationCenter.default.post(name: Self.textDidChangeNotification, object: self)
    }
}

/// It is not documented whether an edit in code notifies listeners. The fake `UITextField` does and this class does
/// not, so that both cases are tested.
open class UITextView: UIScrollView, UITextInput, TextEditing {
    public static let textDidChangeNotification = Notification.Name("UITextViewTextDidChange")

    open var isEditable = true
    open var isSecureTextEntry = false
    open var selectedTextRange: UITextRange? = UITextRange(0..<0)
    open override var canBecomeFirstResponder: Bool { isEditable && window != nil }
    var codeUnits: [UInt16] = []

    open var text: String! {
        get { content }
        set { content = newValue ?? "" }
    }

    open override func touchesEnded(_ touches: Set<UITouch>, with event: UIEvent?) { becomeFirstResponder() }

    func didEdit() {}
}
