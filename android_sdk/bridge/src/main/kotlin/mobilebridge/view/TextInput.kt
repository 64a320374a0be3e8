package mobilebridge.view

import android.os.SystemClock
import android.text.InputType
import android.text.method.PasswordTransformationMethod
import android.view.InputDevice
import android.view.KeyCharacterMap
import android.view.KeyEvent
import android.view.View
import android.view.ViewGroup
import android.view.inputmethod.EditorInfo
import android.view.inputmethod.InputConnection
import android.view.inputmethod.InputMethodManager
import android.widget.EditText
import android.widget.TextView
import mobilebridge.core.tree.Refusal
import mobilebridge.core.tree.RefusalCode
import mobilebridge.core.ui.Key

/** Enters text through the focused view's `InputConnection`, like a soft keyboard, so that filters and watchers run. */
internal object TextInput {
    private const val TYPE_MASK = InputType.TYPE_MASK_CLASS or InputType.TYPE_MASK_VARIATION
    private val PASSWORD_TYPES = intArrayOf(
        InputType.TYPE_CLASS_TEXT or InputType.TYPE_TEXT_VARIATION_PASSWORD,
        InputType.TYPE_CLASS_TEXT or InputType.TYPE_TEXT_VARIATION_VISIBLE_PASSWORD,
        InputType.TYPE_CLASS_TEXT or InputType.TYPE_TEXT_VARIATION_WEB_PASSWORD,
        InputType.TYPE_CLASS_NUMBER or InputType.TYPE_NUMBER_VARIATION_PASSWORD,
    )

    /** The input type keeps a password field secure while the app's reveal toggle displays its content. */
    fun isSecure(view: TextView): Boolean =
        view.transformationMethod is PasswordTransformationMethod || (view.inputType and TYPE_MASK) in PASSWORD_TYPES

    fun getHint(field: EditText): String? = readFromInputLayout(field, "getHint") ?: field.hint.toNonEmptyString()

    fun getError(field: EditText): String? = field.error.toNonEmptyString() ?: readFromInputLayout(field, "getError")

    fun replaceText(view: View, text: String): Boolean {
        if (view !is EditText || !view.onCheckIsTextEditor() || !view.isFocusable) return false
        dispatchAsUser {
            view.requestFocus()
            replaceContent(view.onCreateInputConnection(EditorInfo()) ?: return false, view.length(), text)
        }
        return true
    }

    /** Replaces the field's content, which has [length] characters, in one batch edit. */
    fun replaceContent(connection: InputConnection, length: Int, text: String) {
        connection.beginBatchEdit()
        connection.finishComposingText()
        connection.setSelection(0, length)
        connection.commitText(text, 1)
        connection.endBatchEdit()
    }

    fun typeCharacter(window: AppWindow, character: String) {
        val connection = window.root.findFocus()?.onCreateInputConnection(EditorInfo())
            ?: throw Refusal(RefusalCode.UNSUPPORTED, "the focused field is not editable")
        dispatchAsUser { connection.commitText(character, 1) }
    }

    fun pressKey(window: AppWindow, key: Key) = when (key) {
        Key.SPACE -> typeCharacter(window, " ")
        Key.ENTER -> performEditorAction(window)
        Key.ESCAPE -> endEditing(window.root)
        Key.BACKSPACE -> dispatchKey(window, KeyEvent.KEYCODE_DEL)
        Key.DELETE -> dispatchKey(window, KeyEvent.KEYCODE_FORWARD_DEL)
        Key.HOME -> dispatchKey(window, KeyEvent.KEYCODE_MOVE_HOME)
        Key.END -> dispatchKey(window, KeyEvent.KEYCODE_MOVE_END)
        Key.PAGEUP -> dispatchKey(window, KeyEvent.KEYCODE_PAGE_UP)
        Key.PAGEDOWN -> dispatchKey(window, KeyEvent.KEYCODE_PAGE_DOWN)
        Key.TAB -> injectKey(window, KeyEvent.KEYCODE_TAB)
        Key.UP -> injectKey(window, KeyEvent.KEYCODE_DPAD_UP)
        Key.DOWN -> injectKey(window, KeyEvent.KEYCODE_DPAD_DOWN)
        Key.LEFT -> injectKey(window, KeyEvent.KEYCODE_DPAD_LEFT)
        Key.RIGHT -> injectKey(window, KeyEvent.KEYCODE_DPAD_RIGHT)
    }

    /**
     * Injects a key at the window level, where the framework handles focus navigation and predictive back callbacks.
     */
    fun injectKey(window: AppWindow, keyCode: Int) {
        val target = window.window ?: return dispatchKey(window, keyCode)
        createKeyEvents(keyCode).forEach(target::injectInputEvent)
    }

    private fun dispatchKey(window: AppWindow, keyCode: Int) = dispatchAsUser {
        createKeyEvents(keyCode).forEach(window.root::dispatchKeyEvent)
    }

    private fun createKeyEvents(keyCode: Int) = listOf(KeyEvent.ACTION_DOWN, KeyEvent.ACTION_UP).map { action ->
        val nowMillis = SystemClock.uptimeMillis()
        val deviceId = KeyCharacterMap.VIRTUAL_KEYBOARD
        val flags = KeyEvent.FLAG_KEEP_TOUCH_MODE
        KeyEvent(nowMillis, nowMillis, action, keyCode, 0, 0, deviceId, 0, flags, InputDevice.SOURCE_KEYBOARD)
    }

    /** Performs the field's IME action (Go, Next, Done), or sends Enter if a keyboard would show the Enter key. */
    private fun performEditorAction(window: AppWindow) {
        val editorInfo = EditorInfo()
        val connection = window.root.findFocus()?.onCreateInputConnection(editorInfo)
        val imeOptions = editorInfo.imeOptions
        val action = if (editorInfo.actionId != 0) editorInfo.actionId else imeOptions and EditorInfo.IME_MASK_ACTION
        val isEnter = action == EditorInfo.IME_ACTION_NONE || imeOptions and EditorInfo.IME_FLAG_NO_ENTER_ACTION != 0
        if (connection == null || isEnter) return dispatchKey(window, KeyEvent.KEYCODE_ENTER)
        dispatchAsUser { connection.performEditorAction(action) }
    }

    private fun endEditing(root: View) {
        root.context.getSystemService(InputMethodManager::class.java)?.hideSoftInputFromWindow(root.windowToken, 0)
        val editor = root.findFocus()?.takeIf { it.onCheckIsTextEditor() } ?: return
        val group = root as? ViewGroup ?: return
        // Before API 28, clearFocus would otherwise move the focus to the first field.
        val focusability = group.descendantFocusability
        group.descendantFocusability = ViewGroup.FOCUS_BLOCK_DESCENDANTS
        dispatchAsUser(editor::clearFocus)
        group.descendantFocusability = focusability
    }

    /** A `TextInputLayout` holds the hint and the error of its field, and is the field's grandparent. */
    private fun readFromInputLayout(field: EditText, getterName: String): String? {
        val layout = field.selfAndAncestors.take(3).find { it.isInstanceOf(MaterialClasses.TEXT_INPUT_LAYOUT) }
        return (layout?.invokeGetter(getterName) as? CharSequence).toNonEmptyString()
    }
}
