open class UIResponder: NSObject {
    static weak var focused: UIResponder?

    // objc: UIKeyboardWillChangeFrameNotification
    public static let keyboardWillChangeFrameNotification = Notification.Name("UIKeyboardWillChangeFrame")
    // objc: UIKeyboardDidChangeFrameNotification
    public static let keyboardDidChangeFrameNotification = Notification.Name("UIKeyboardDidChangeFrame")
    // objc: UIKeyboardFrameEndUserInfoKey
    public static let keyboardFrameEndUserInfoKey = "UIKeyboardFrameEndUserInfoKey"

    open var next: UIResponder? { nil }  // objc: nextResponder
    open var canBecomeFirstResponder: Bool { false }
    open var isFirstResponder: Bool { Self.focused === self }
    open var inputView: UIView? { nil }
    open var inputAccessoryView: UIView? { nil }

    @discardableResult
    open func becomeFirstResponder() -> Bool {
        guard canBecomeFirstResponder else { return false }
        Self.focused = self
        SystemKeyboard.update()
        return true
    }

    @discardableResult
    open func resignFirstResponder() -> Bool {
        if isFirstResponder { Self.focused = nil }
        SystemKeyboard.update()
        return true
    }

    open func touchesBegan(_ touches: Set<UITouch>, with event: UIEvent?) { next?.touchesBegan(touches, with: event) }
    open func touchesMoved(_ touches: Set<UITouch>, with event: UIEvent?) { next?.touchesMoved(touches, with: event) }
    open func touchesEnded(_ touches: Set<UITouch>, with event: UIEvent?) { next?.touchesEnded(touches, with: event) }
    open func touchesCancelled(_ touches: Set<UITouch>, with event: UIEvent?) {
        next?.touchesCancelled(touches, with: event)
    }
}

/// As on iOS 16 and later, the keyboard is not in any window of the app.
@MainActor
enum SystemKeyboard {
    private static var isVisible = false

    static func update() {
        guard isVisible != (UIResponder.focused is any UITextInput) else { return }
        isVisible.toggle()
        let screen = UIScreen.builtIn.bounds
        let frame = CGRect(x: 0, y: screen.height - (isVisible ? 336 : 0), width: screen.width, height: 336)
        for name in [UIResponder.keyboardWillChangeFrameNotification, UIResponder.keyboardDidChangeFrameNotification] {
            let info = [UIResponder.keyboardFrameEndUserInfoKey: frame]
            NotificationCenter.default.post(name: name, object: nil, userInfo: info)
        }
    }
}
