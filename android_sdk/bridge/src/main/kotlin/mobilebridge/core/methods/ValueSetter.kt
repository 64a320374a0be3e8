package mobilebridge.core.methods

import mobilebridge.core.common.Limits
import mobilebridge.core.common.formatNumber
import mobilebridge.core.common.quoteText
import mobilebridge.core.json.JsonObject
import mobilebridge.core.rpc.Params
import mobilebridge.core.rpc.RequestContext
import mobilebridge.core.rpc.requireSelector
import mobilebridge.core.tree.Action
import mobilebridge.core.tree.Point
import mobilebridge.core.tree.Refusal
import mobilebridge.core.tree.RefusalCode
import mobilebridge.core.tree.Role
import mobilebridge.core.tree.TreeNode
import mobilebridge.core.tree.normalizeText
import mobilebridge.core.ui.GesturePlan
import mobilebridge.core.ui.UiServices
import kotlin.math.abs

/** Implements `set_value`: changes the value of a toggle, a slider or a select, and verifies the result. */
internal class ValueSetter(private val ui: UiServices) {
    /**
     * A change of [control] whose input has started.
     *
     * @property delayMillis the time until the app's handlers have been called
     * @property isApplied returns true if a later state of [control] has the requested value
     */
    private class Change(val control: TreeNode, val delayMillis: Long = 0, val isApplied: (TreeNode) -> Boolean)

    fun setValue(params: Params, context: RequestContext): JsonObject {
        val selector = params.requireSelector()
        val value = params["value"] ?: params.throwMissing("value")
        if (value is Map<*, *> || value is List<*>) params.throwInvalid("value must be a boolean, a number or a string")
        return ui.actionRunner.runExclusively(context) {
            val change = ui.actionRunner.startAction {
                val control = requireNode(selector, Action.SET_VALUE)
                if (Action.SET_VALUE !in control.actions) throwUnsupported(control, "has no value to set")
                val point = requireTouchPoint(control)
                when (control.role) {
                    Role.SLIDER -> setSliderValue(control, value)
                    Role.SELECT -> selectOption(control, value)
                    else -> setChecked(control, point, value)
                }
            }
            waitUntilApplied(change)
        }
    }

    /**
     * Waits up to [APPLY_TIMEOUT_MILLIS] for the expected value, which an app may store asynchronously, and returns the
     * result of `set_value`. A control that has left the tree or displays other data cannot be verified, so the result
     * has its earlier state and no `applied`.
     */
    private fun waitUntilApplied(change: Change): JsonObject {
        var delayMillis = change.delayMillis
        var remainingPollCount = APPLY_TIMEOUT_MILLIS / POLL_INTERVAL_MILLIS
        while (true) {
            val current = ui.actionRunner.finishAndReadNode(change.control, delayMillis) ?: break
            val isApplied = change.isApplied(current)
            if (!isApplied && current.ref != change.control.ref) break
            if (isApplied || remainingPollCount-- == 0L) {
                return mapOf("element" to current.toJson(), "applied" to isApplied)
            }
            delayMillis = POLL_INTERVAL_MILLIS
        }
        return mapOf("element" to change.control.toJson())
    }

    /** Taps [control] if its state differs from [value]. */
    private fun setChecked(control: TreeNode, point: Point, value: Any): Change {
        val isChecked = value.toString().trim().lowercase().toBooleanStrictOrNull()
            ?: throwInvalidValue(control, "true or false")
        val needsTap = isChecked != control.isChecked
        if (needsTap && !isChecked && control.role == Role.RADIO) {
            throwInvalidValue(control, "true; select another radio button to clear it")
        }
        val delayMillis = if (needsTap) ui.gesturePerformer.startGesture(GesturePlan(control, point)) else 0
        return Change(control, delayMillis) { it.isChecked == isChecked }
    }

    private fun setSliderValue(slider: TreeNode, value: Any): Change {
        val range = checkNotNull(slider.range)
        val number = ((value as? Number)?.toDouble() ?: (value as? String)?.toDoubleOrNull())?.takeIf { it in range }
        if (number == null) {
            throwInvalidValue(
                slider,
                "a number from ${formatNumber(range.start)} to ${formatNumber(range.endInclusive)}",
            )
        }
        // A slider snaps to its nearest step, and stores a 32-bit float.
        val tolerance = slider.handle.sliderStep / 2 + maxOf(abs(range.start), abs(range.endInclusive)) * FLOAT_ERROR
        if (number != slider.value?.toDoubleOrNull() && !slider.handle.setSliderValue(number)) {
            throwUnsupported(slider, "cannot be set; drag it instead")
        }
        return Change(slider) { current ->
            current.value?.toDoubleOrNull()?.let { abs(it - number) <= tolerance } == true
        }
    }

    private fun selectOption(select: TreeNode, value: Any): Change {
        val optionText = if (value is Number) formatNumber(value.toDouble()) else value.toString()
        val options = select.handle.options
        val index = findOptionIndex(options, optionText) ?: throwInvalidValue(
            select,
            "one of ${options.joinToString(limit = MAX_LISTED_OPTIONS, transform = ::quoteText)}",
        )
        val option = options[index]
        if (option != select.value && !select.handle.selectOption(index)) {
            throw Refusal(RefusalCode.DISABLED, "the option ${quoteText(option)} of $select is disabled", select)
        }
        // A dropdown may display a selected option with another text than its row has, such as an abbreviation.
        return Change(select) { it.value == option || (it.value != select.value && it.value !in options) }
    }

    /** Matches exactly, then by normalized text, then by numeric value, so that 5 selects "05". */
    private fun findOptionIndex(options: List<String>, text: String): Int? {
        val normalizedText = normalizeText(text)
        val number = text.toBigDecimalOrNull()
        return options.indices.run {
            find { options[it] == text }
                ?: find { normalizeText(options[it]) == normalizedText }
                ?: find { number != null && options[it].toBigDecimalOrNull()?.compareTo(number) == 0 }
        }
    }

    private fun throwInvalidValue(control: TreeNode, expected: String): Nothing =
        throw Refusal(RefusalCode.INVALID_VALUE, "the value of $control must be $expected", control)

    private companion object {
        const val MAX_LISTED_OPTIONS = 2 * Limits.MAX_CANDIDATE_COUNT
        const val APPLY_TIMEOUT_MILLIS = 1000L
        const val POLL_INTERVAL_MILLIS = 25L
        const val FLOAT_ERROR = 1e-6
    }
}
