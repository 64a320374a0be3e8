package mobilebridge.compose

import android.os.Handler
import android.os.Looper
import android.view.Choreographer
import android.view.View
import android.view.inputmethod.EditorInfo
import android.view.inputmethod.ExtractedTextRequest
import androidx.compose.ui.layout.LayoutInfo
import androidx.compose.ui.semantics.SemanticsActions
import androidx.compose.ui.semantics.SemanticsConfiguration
import androidx.compose.ui.semantics.SemanticsNode
import androidx.compose.ui.semantics.SemanticsProperties
import androidx.compose.ui.semantics.getOrNull
import androidx.compose.ui.text.AnnotatedString
import mobilebridge.core.tree.EditorState
import mobilebridge.core.tree.ElementTree
import mobilebridge.core.tree.Role
import mobilebridge.core.tree.TreeNode
import mobilebridge.view.TextInput
import mobilebridge.view.dispatchAsUser
import java.util.WeakHashMap

/** Reads and edits text fields, with either a `value` or a `TextFieldState`. UI thread only. */
internal object ComposeTextFields {
    private const val MAX_CONNECTION_FRAMES = 4

    /** Properties that a field exposed in an earlier read, and may not expose in the current one. */
    private class FieldHistory(val id: Int) {
        var hint: String? = null
        var isSecure = false
    }

    private val historyByLayout = WeakHashMap<LayoutInfo, FieldHistory>()

    /** The number of texts that are waiting for their field to start an input session. */
    var pendingInputCount = 0
        private set

    fun hasFocus(field: SemanticsNode) = field.config.getOrNull(SemanticsProperties.Focused) == true

    /** Before Compose 1.7, the only sign of a read-only field is the missing paste action. */
    fun isEditable(config: SemanticsConfiguration): Boolean {
        if (SemanticsActions.SetText !in config) return false
        val isEditableKey = ComposeReflection.isEditableKey ?: return SemanticsActions.PasteText in config
        return config.getOrNull(isEditableKey) != false
    }

    /** A password field stays secure while the app's reveal toggle displays its content. */
    fun isSecure(field: SemanticsNode): Boolean {
        val history = getHistory(field)
        history.isSecure = history.isSecure ||
            SemanticsProperties.Password in field.config ||
            ComposeReflection.hasPasswordKeyboard(field)
        return history.isSecure
    }

    /** Returns the unmasked content of [field], or null if only its masked form is available. */
    fun readEditorState(field: SemanticsNode): EditorState? {
        val displayedText = field.config.getOrNull(SemanticsProperties.EditableText)?.text
        val text = ComposeReflection.getInputText(field)
            ?: displayedText?.takeIf { it.isEmpty() || it.any(Char::isLetterOrDigit) }
            ?: return null
        val selection = field.config.getOrNull(SemanticsProperties.TextSelectionRange)
        return EditorState(text, selection?.start ?: text.length, selection?.end ?: text.length)
    }

    /**
     * Labels an unlabeled field with a placeholder text that overlaps it. The placeholder disappears when the field has
     * content, so it is cached. Otherwise the field would lose its label and its ref.
     */
    fun assignLabel(field: SemanticsNode, treeNode: TreeNode, tree: ElementTree) = getHistory(field).run {
        fun TreeNode.isPlaceholder() =
            role == Role.TEXT && parent === treeNode.parent && windowIndex == treeNode.windowIndex &&
                bounds.center in treeNode.bounds
        val isEmpty = treeNode.value == null && !treeNode.isFilled
        hint = treeNode.label ?: tree.nodes.find { isEmpty && it.isPlaceholder() }?.text ?: hint
        treeNode.label = hint
    }

    /** Focuses [field] and replaces its content through the input connection of [view]. */
    fun replaceText(view: View, field: SemanticsNode, text: String): Boolean {
        if (!isEditable(field.config)) return false
        if (hasFocus(field) && commitText(view, text)) return true
        dispatchAsUser { field.config.getOrNull(SemanticsActions.RequestFocus)?.action?.invoke() }
        commitWhenConnected(view, field, text, MAX_CONNECTION_FRAMES)
        return true
    }

    /**
     * Compose starts the input session in a coroutine. Until then, the view's connection may belong to the previous
     * field.
     */
    private fun commitWhenConnected(view: View, field: SemanticsNode, text: String, remainingFrames: Int) {
        pendingInputCount++
        Choreographer.getInstance().postFrameCallback {
            Handler(Looper.getMainLooper()).post {
                pendingInputCount--
                // A SemanticsNode is a snapshot, so look the field up again.
                val attachedField = field.takeIf { it.layoutInfo.isAttached }
                val currentField = attachedField?.parent?.children?.find { it.id == field.id }
                when {
                    currentField == null || !isEditable(currentField.config) -> {}

                    hasFocus(currentField) && commitText(view, text) -> {}

                    remainingFrames > 1 -> commitWhenConnected(view, currentField, text, remainingFrames - 1)

                    // The field suppresses the keyboard. The SetText action still runs its filters and listeners.
                    else -> dispatchAsUser {
                        currentField.config[SemanticsActions.SetText].action?.invoke(AnnotatedString(text))
                    }
                }
            }
        }
    }

    private fun commitText(view: View, text: String): Boolean {
        val connection = view.onCreateInputConnection(EditorInfo()) ?: return false
        val length = connection.getExtractedText(ExtractedTextRequest(), 0)?.text?.length ?: 0
        dispatchAsUser { TextInput.replaceContent(connection, length, text) }
        return true
    }

    private fun getHistory(field: SemanticsNode): FieldHistory =
        historyByLayout[field.layoutInfo]?.takeIf { it.id == field.id }
            ?: FieldHistory(field.id).also { historyByLayout[field.layoutInfo] = it }
}
