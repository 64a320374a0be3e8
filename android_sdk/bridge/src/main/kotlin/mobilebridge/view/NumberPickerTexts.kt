package mobilebridge.view

import android.widget.NumberPicker
import java.util.WeakHashMap

/**
 * Reads the texts that a NumberPicker displays for its values.
 *
 * The picker's formatter is not accessible, but its accessibility nodes have the formatted texts of the two adjacent
 * values. A text is therefore read by temporarily setting an adjacent value, which calls no listener.
 */
internal object NumberPickerTexts {
    private const val NEXT_VALUE_NODE_ID = 1
    private const val PREVIOUS_VALUE_NODE_ID = 3

    private class CachedText(val pickerState: List<Any?>, val text: String)

    private val cachedTexts = WeakHashMap<NumberPicker, CachedText>()

    /** The text is cached, because setting a value requests a layout, and the screen would never be idle. */
    fun getCurrentText(picker: NumberPicker): String {
        picker.displayedValues?.getOrNull(picker.value - picker.minValue)?.let { return it }
        val pickerState =
            listOf(picker.value, readNodeText(picker, NEXT_VALUE_NODE_ID), readNodeText(picker, PREVIOUS_VALUE_NODE_ID))
        cachedTexts[picker]?.let { if (it.pickerState == pickerState) return it.text }
        return readTexts(picker, picker.value..picker.value).single()
            .also { cachedTexts[picker] = CachedText(pickerState, it) }
    }

    /** Returns the texts of the first [maxCount] values. */
    fun getTexts(picker: NumberPicker, maxCount: Int): List<String> =
        readTexts(picker, (picker.minValue..picker.maxValue).take(maxCount))

    private fun readTexts(picker: NumberPicker, values: Iterable<Int>): List<String> {
        val initialValue = picker.value
        try {
            return values.map { value ->
                picker.displayedValues?.getOrNull(value - picker.minValue)
                    ?: readFormattedText(picker, value)
                    ?: value.toString()
            }
        } finally {
            picker.value = initialValue
        }
    }

    private fun readFormattedText(picker: NumberPicker, value: Int): String? {
        if (picker.minValue == picker.maxValue) return null
        val hasPreviousValue = value > picker.minValue
        picker.value = if (hasPreviousValue) value - 1 else value + 1
        return readNodeText(picker, if (hasPreviousValue) NEXT_VALUE_NODE_ID else PREVIOUS_VALUE_NODE_ID)
    }

    private fun readNodeText(picker: NumberPicker, nodeId: Int): String? =
        picker.accessibilityNodeProvider?.createAccessibilityNodeInfo(nodeId)?.text.toNonEmptyString()
}
