package mobilebridge.core.logs

import mobilebridge.core.common.Limits
import mobilebridge.core.json.JsonObject
import mobilebridge.core.json.jsonOf

/** An error as reported by `get_errors` and the `crash` notification. */
internal class ErrorRecord(val message: String, val stack: String?) {
    fun toJson(): JsonObject = jsonOf("message" to message, "stack" to stack)
}

/** The entries that a read returns, and the `since` value that continues after them. */
internal class LogPage<T>(val entries: List<T>, val nextIndex: Long)

/** Stores the app's most recent log lines and errors, with secrets redacted. Thread-safe. */
internal class LogStore(private val redactor: SecretRedactor) {
    private val lines = RingBuffer<RedactedText>(Limits.MAX_LOG_LINE_COUNT)
    private val errors = RingBuffer<StoredError>(Limits.MAX_ERROR_COUNT)

    val errorCount: Long
        @Synchronized get() = errors.nextIndex

    /** Adds a line. [level] is `debug`, `info`, `warn` or `error`. An `error` is also added to the errors. */
    @Synchronized
    fun addLine(level: String, message: String, stack: String? = null) {
        if (level == "error") addError(message, stack) else lines.add(RedactedText("[$level] $message"))
    }

    /** Adds an error and its log line, and returns the redacted error. */
    @Synchronized
    fun addError(message: String, stack: String?): ErrorRecord = storeError(message, stack).toRecord()

    /** Adds an error whose stack trace has not arrived yet. Returns a function that sets the stack trace. */
    @Synchronized
    fun addIncompleteError(message: String): (String) -> Unit {
        val error = storeError(message, null)
        return { stack -> synchronized(this) { error.stack = RedactedText(stack) } }
    }

    @Synchronized
    fun getLines(since: Long = 0, limit: Long = Long.MAX_VALUE): LogPage<String> =
        LogPage(lines.getEntries(since, limit).map { it.getText() }, lines.nextIndex)

    @Synchronized
    fun getErrors(since: Long = 0, limit: Long = Long.MAX_VALUE): LogPage<ErrorRecord> =
        LogPage(errors.getEntries(since, limit).map { it.toRecord() }, errors.nextIndex)

    @Synchronized
    fun clear() {
        lines.clear()
        errors.clear()
    }

    private fun storeError(message: String, stack: String?): StoredError {
        lines.add(RedactedText("[error] $message"))
        return StoredError(RedactedText(message), stack?.let { RedactedText(it) }).also(errors::add)
    }

    /**
     * Redacted before truncation, which could split a secret. It is redacted again on a read if the secrets have
     * changed, because text from a real keyboard can be logged before the bridge reads the field.
     */
    private inner class RedactedText(original: String) {
        private var redactorVersion = redactor.version
        private var text = redactAndTruncate(original)

        fun getText(): String {
            if (redactorVersion != redactor.version) {
                redactorVersion = redactor.version
                text = redactAndTruncate(text)
            }
            return text
        }

        private fun redactAndTruncate(text: String) = redactor.redactText(text).take(Limits.MAX_LINE_LENGTH)
    }

    private class StoredError(val message: RedactedText, var stack: RedactedText?) {
        fun toRecord() = ErrorRecord(message.getText(), stack?.getText())
    }
}
