#if MOBILE_BRIDGE && canImport(UIKit)
import UIKit

typealias TextEditor = UIView & UITextInput

/// Types as the keyboard does: it calls the delegate, which `insertText` does not, and then edits at the selection.
@MainActor
struct TextInput {
    /// Longer text is pasted, because each keystroke causes a layout pass in the app.
    private static let maxKeystrokeCount = 256

    let secureFieldTracker: SecureFieldTracker

    func replaceContent(of node: TreeNode, with text: String) throws {
        guard let editor = node.handle as? any TextEditor, editor.isFirstResponder || editor.becomeFirstResponder()
        else {
            throw Refusal(.unsupported, node.element, "cannot become the first responder")
        }
        editor.selectedTextRange = editor.textRange(from: editor.beginningOfDocument, to: editor.endOfDocument)
        if editor.hasText { replaceSelection(in: editor, with: "") }
        // Pasting into a single-line field replaces line breaks with spaces. Typing them would submit the field.
        let text = editor is UITextField ? String(text.map { $0.isNewline ? " " : $0 }) : text
        // A password is pasted, so that a listener never logs a prefix of it that is too short to redact.
        if !text.isEmpty, node.element.secure || text.count > Self.maxKeystrokeCount {
            let previousContent = getContent(of: editor)
            if replaceSelection(in: editor, with: text) || getContent(of: editor) != previousContent { return }
        }
        for character in text.prefix(Limits.maxLineLength) {
            // The focus may move while typing, as it does between the fields of a one-time code.
            guard let focusedView = editor.isFirstResponder ? editor : editor.window?.firstResponder as? any TextEditor
            else {
                return
            }
            replaceSelection(in: focusedView, with: String(character))
        }
    }

    func pressKey(_ key: Key, in tree: ElementTree) throws {
        let focusedView = WindowStack.firstResponder
        if key == .named(.escape) {
            guard focusedView?.resignFirstResponder() ?? true else {
                throw Refusal(.unsupported, "the focused field rejected the request to end editing")
            }
            return
        }
        if key == .named(.tab) { return try focusNextField(in: tree) }
        guard let editor = focusedView as? any TextEditor, let selection = editor.selectedTextRange else {
            throw Refusal(.noFocus, "no field has the focus; tap one first")
        }
        func moveCaret(to position: UITextPosition?) {
            if let position { editor.selectedTextRange = editor.textRange(from: position, to: position) }
        }
        switch key {
        case .character(let text) where text.contains(where: \.isNewline): submit(editor)
        case .character(let text): replaceSelection(in: editor, with: text)
        case .named(.space): replaceSelection(in: editor, with: " ")
        case .named(.enter): submit(editor)
        case .named(.backspace): deleteText(.left, in: editor, from: selection)
        case .named(.delete): deleteText(.right, in: editor, from: selection)
        case .named(.left):
            moveCaret(
                to: selection.isEmpty ? getAdjacentPosition(.left, from: selection.start, in: editor) : selection.start)
        case .named(.right):
            moveCaret(
                to: selection.isEmpty ? getAdjacentPosition(.right, from: selection.end, in: editor) : selection.end)
        case .named(.home): moveCaret(to: editor.beginningOfDocument)
        case .named(.end): moveCaret(to: editor.endOfDocument)
        case .named(let name): throw Refusal(.unsupported, "key=\(name.rawValue) is not supported on iOS; use scroll")
        }
    }

    private func focusNextField(in tree: ElementTree) throws {
        let fields = tree.nodes.filter { $0.handle is any TextEditor && $0.element.role == .field }
            .filter { $0.element.enabled && !$0.element.covered }
        let nextField = fields.drop { !$0.element.focused }.dropFirst().first ?? fields.first
        guard (nextField?.handle as? UIView)?.becomeFirstResponder() == true else {
            throw Refusal(.noFocus, "no field can receive the focus")
        }
    }

    private func submit(_ editor: any TextEditor) {
        guard let field = editor as? UITextField else {
            replaceSelection(in: editor, with: "\n")
            return
        }
        guard field.delegate?.textFieldShouldReturn?(field) ?? true else { return }
        let endsOnReturn = field.allControlEvents.contains(.editingDidEndOnExit)
        ControlInput.sendPrimaryAction(.editingDidEndOnExit, from: field)
        if endsOnReturn { field.resignFirstResponder() }
    }

    private func deleteText(_ direction: Direction, in editor: any TextEditor, from selection: UITextRange) {
        if selection.isEmpty {
            guard let adjacentPosition = getAdjacentPosition(direction, from: selection.start, in: editor) else {
                return
            }
            let (start, end) =
                direction == .left ? (adjacentPosition, selection.start) : (selection.start, adjacentPosition)
            editor.selectedTextRange = editor.textRange(from: start, to: end)
        }
        let previousContent = getContent(of: editor)
        if !replaceSelection(in: editor, with: ""), getContent(of: editor) == previousContent {
            editor.selectedTextRange = selection
        }
    }

    /// Returns the position one grapheme cluster away, or nil at the end of the text. Offsets are in UTF-16 code units.
    private func getAdjacentPosition(_ direction: Direction, from position: UITextPosition, in editor: any TextEditor)
        -> UITextPosition?
    {
        let text = getContent(of: editor)
        let caret = String.Index(utf16Offset: editor.offset(from: editor.beginningOfDocument, to: position), in: text)
        guard caret <= text.endIndex, let character = direction == .left ? text[..<caret].last : text[caret...].first
        else { return nil }
        return editor.position(from: position, offset: character.utf16.count * Int(direction.sign))
    }

    /// Returns whether the delegate allowed the change. A delegate that rejects it may have changed the text itself.
    @discardableResult
    private func replaceSelection(in editor: any TextEditor, with text: String) -> Bool {
        guard let selection = editor.selectedTextRange else { return false }
        let range = NSRange(
            location: editor.offset(from: editor.beginningOfDocument, to: selection.start),
            length: editor.offset(from: selection.start, to: selection.end))
        // The delegate and the listeners may log the new content before this function returns.
        secureFieldTracker.trackPendingEdit(in: editor, replacing: range, with: text)
        defer { secureFieldTracker.trackContent(of: editor) }
        guard isChangeAllowed(editor, range, text) else { return false }
        withChangeNotification(of: editor) {
            if text.isEmpty { editor.deleteBackward() } else { editor.insertText(text) }
        }
        return true
    }

    private func isChangeAllowed(_ editor: any TextEditor, _ range: NSRange, _ text: String) -> Bool {
        let (field, view) = (editor as? UITextField, editor as? UITextView)
        #if compiler(>=6.2)
        if #available(iOS 26, *) {
            let ranges = [NSValue(range: range)]
            if let field,
                let isAllowed = field.delegate?.textField?(
                    field, shouldChangeCharactersInRanges: ranges, replacementString: text)
            {
                return isAllowed
            }
            if let view,
                let isAllowed = view.delegate?.textView?(view, shouldChangeTextInRanges: ranges, replacementText: text)
            {
                return isAllowed
            }
        }
        #endif
        if let field {
            return field.delegate?.textField?(field, shouldChangeCharactersIn: range, replacementString: text) ?? true
        }
        return view.flatMap { $0.delegate?.textView?($0, shouldChangeTextIn: range, replacementText: text) } ?? true
    }

    /// Runs `edit`. It is not documented whether an edit in code notifies listeners, so this notifies them if UIKit did
    /// not.
    private func withChangeNotification(of editor: any TextEditor, _ edit: () -> Void) {
        let name = editor is UITextField ? UITextField.textDidChangeNotification : UITextView.textDidChangeNotification
        var wasNotified = false
        let observer = NotificationCenter.default.observe(name) { _ in wasNotified = true }
        edit()
        NotificationCenter.default.removeObserver(observer)
        guard !wasNotified else { return }
        (editor as? UITextField)?.sendActions(for: .editingChanged)
        if let view = editor as? UITextView { view.delegate?.textViewDidChange?(view) }
        NotificationCenter.default.post(name: name, object: editor)
    }

    private func getContent(of editor: any TextEditor) -> String {
        editor.textRange(from: editor.beginningOfDocument, to: editor.endOfDocument).flatMap { editor.text(in: $0) }
            ?? ""
    }
}
#endif
