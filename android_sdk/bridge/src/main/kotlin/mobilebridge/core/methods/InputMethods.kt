package mobilebridge.core.methods

import mobilebridge.core.json.JsonObject
import mobilebridge.core.json.jsonOf
import mobilebridge.core.json.wireName
import mobilebridge.core.rpc.ActionHandler
import mobilebridge.core.rpc.Params
import mobilebridge.core.rpc.RequestContext
import mobilebridge.core.rpc.getSelector
import mobilebridge.core.tree.Action
import mobilebridge.core.tree.Refusal
import mobilebridge.core.tree.RefusalCode
import mobilebridge.core.tree.TreeNode
import mobilebridge.core.ui.ActionContext
import mobilebridge.core.ui.Key
import mobilebridge.core.ui.UiServices
import java.text.BreakIterator

/** The methods that edit a field, press a key or set a control's value. */
internal class InputMethods(private val ui: UiServices) : MethodGroup {
    override val methods = mapOf(
        "enter_text" to ActionHandler(::enterText),
        "set_value" to ActionHandler(ValueSetter(ui)::setValue),
        "press_key" to ActionHandler(::pressKey),
    )

    private fun enterText(params: Params, context: RequestContext): JsonObject {
        val text = params.requireString("text")
        val selector = params.withoutParam("text").getSelector()
        return ui.actionRunner.runExclusively(context) {
            val field = ui.actionRunner.startAction {
                val field = if (selector == null) requireFocusedField() else requireNode(selector, Action.ENTER_TEXT)
                if (Action.ENTER_TEXT !in field.actions) throwUnsupported(field, "is not a field")
                // A user can type into the focused field even if the keyboard covers it.
                if (selector != null) requireTouchPoint(field, ignoresKeyboard = field.isFocused)
                if (field.isSecure) ui.secureFieldTracker.registerEnteredText(text)
                if (!field.handle.enterText(text)) throwUnsupported(field, "is not editable")
                field
            }
            val updatedField = ui.actionRunner.finishAndReadNode(field)
            jsonOf("element" to (updatedField ?: field).toJson(), "value" to updatedField?.content)
        }
    }

    private fun pressKey(params: Params, context: RequestContext): JsonObject {
        val keyName = params.requireString("key")
        val key = Key.entries.find { it.wireName == keyName.lowercase() }
        if (key == null && !isSingleCharacter(keyName)) {
            params.throwInvalid("key must be one character, or one of ${Key.entries.joinToString { it.wireName }}")
        }
        ui.actionRunner.runExclusively(context) {
            val secureField = ui.actionRunner.startAction {
                val field = if (key == null || key in EDITING_KEYS) requireFocusedField() else null
                val secureField = field?.takeIf { it.isSecure }?.also { registerPrediction(it, key, keyName) }
                if (key == null) ui.toolkit.typeCharacter(keyName) else ui.toolkit.pressKey(key)
                secureField
            }
            ui.actionRunner.finishAction()
            if (secureField != null) registerActualContent(secureField)
        }
        return emptyMap()
    }

    /** Registers the content that [key], or else [character], will produce: a listener may log it immediately. */
    private fun registerPrediction(field: TreeNode, key: Key?, character: String) {
        val state = field.handle.readEditorState() ?: return
        val content = when (key) {
            null -> state.getTextAfterInsert(character)
            Key.SPACE -> state.getTextAfterInsert(" ")
            Key.BACKSPACE -> state.getTextAfterBackspace()
            Key.DELETE -> state.getTextAfterDelete()
            else -> return
        }
        ui.secureFieldTracker.registerPrediction(field, content)
    }

    /** An input filter can make the actual content differ from the prediction. */
    private fun registerActualContent(field: TreeNode) {
        ui.actionRunner.finishAndReadNode(field)
        ui.uiThread.postTask(0) { ui.secureFieldTracker.expirePrediction(field) }
    }

    private fun ActionContext.requireFocusedField(): TreeNode = tree.trackedNodes.find { it.isFocused && !it.isCovered }
        ?: throw Refusal(RefusalCode.NO_FOCUS, "no field has the keyboard focus")

    private fun isSingleCharacter(text: String) =
        text.isNotEmpty() && BreakIterator.getCharacterInstance().apply { setText(text) }.next() == text.length

    private companion object {
        val EDITING_KEYS = setOf(Key.ENTER, Key.BACKSPACE, Key.SPACE, Key.DELETE)
    }
}

internal fun throwUnsupported(node: TreeNode, reason: String): Nothing =
    throw Refusal(RefusalCode.UNSUPPORTED, "$node $reason", node)
