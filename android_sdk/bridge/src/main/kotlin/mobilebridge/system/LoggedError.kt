package mobilebridge.system

import mobilebridge.core.logs.LogStore

/** An error from logcat. It is added to [logStore] immediately, and collects the stack trace from the next lines. */
internal class LoggedError(private val logStore: LogStore, val tag: String, message: String) {
    private val setStack = logStore.addIncompleteError("$tag: $message")
    private val stack = StringBuilder()

    /** The lines after an exception's header. They continue its message if a frame follows, or else are errors. */
    private val undecidedLines = ArrayList<String>()
    private var hasException = EXCEPTION_PATTERN.matches(message)
    private var isInExceptionMessage = hasException

    val hasUndecidedLines: Boolean get() = undecidedLines.isNotEmpty()

    /** Returns false, without any effect, if [line] does not belong to this error. */
    fun appendLine(line: String): Boolean {
        val isFrame = FRAME_PATTERN.matches(line)
        if (isFrame || CAUSE_PATTERN.matches(line) || (!hasException && EXCEPTION_PATTERN.matches(line))) {
            (undecidedLines + line).forEach(stack::appendLine)
            undecidedLines.clear()
            hasException = true
            isInExceptionMessage = !isFrame
            return true
        }
        val mayContinueMessage =
            isInExceptionMessage && undecidedLines.size < MAX_MESSAGE_LINE_COUNT && !EXCEPTION_PATTERN.matches(line)
        if (mayContinueMessage) undecidedLines += line
        return mayContinueMessage
    }

    fun storeStack() {
        if (stack.isNotEmpty()) setStack(stack.toString())
    }

    fun close() {
        storeStack()
        for (line in undecidedLines) logStore.addError("$tag: $line", null)
    }

    private companion object {
        const val MAX_MESSAGE_LINE_COUNT = 100
        val FRAME_PATTERN = Regex("""\s+(at |\.\.\. ).*""")
        val CAUSE_PATTERN = Regex("""\s*(Caused by|Suppressed): .*""")
        val EXCEPTION_PATTERN = Regex("""[\w.$]+(Exception|Error|Throwable)(:.*)?""")
    }
}
