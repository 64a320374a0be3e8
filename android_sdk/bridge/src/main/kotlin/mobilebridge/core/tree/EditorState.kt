package mobilebridge.core.tree

/** The unmasked content of a text field, and its selection as offsets in [text]. */
internal class EditorState(val text: String, selectionStart: Int, selectionEnd: Int) {
    private val start = minOf(selectionStart, selectionEnd).coerceIn(0, text.length)
    private val end = maxOf(selectionStart, selectionEnd).coerceIn(0, text.length)

    fun getTextAfterInsert(insertion: String): String = text.replaceRange(start, end, insertion)

    fun getTextAfterBackspace(): String =
        text.removeRange(if (start == end && start > 0) text.offsetByCodePoints(start, -1) else start, end)

    fun getTextAfterDelete(): String =
        text.removeRange(start, if (start == end && end < text.length) text.offsetByCodePoints(end, 1) else end)
}
