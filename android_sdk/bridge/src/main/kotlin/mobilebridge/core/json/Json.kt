package mobilebridge.core.json

/** A JSON object in the representation that [Json] reads and writes. */
internal typealias JsonObject = Map<String, Any?>

/** Builds a JSON object from [fields], omitting null values as the protocol requires. */
internal fun jsonOf(vararg fields: Pair<String, Any?>): JsonObject {
    val json = LinkedHashMap<String, Any?>()
    for ((name, value) in fields) if (value != null) json[name] = value
    return json
}

/** The name of an enum constant in the protocol. */
internal val Enum<*>.wireName: String get() = name.lowercase()

/**
 * Reads and writes JSON (RFC 8259) as plain values: null, Boolean, Long, Double, String, List and Map.
 *
 * Android's `org.json` is unsuitable: it accepts invalid JSON and has no recursion limit.
 */
internal object Json {
    /** A value that is already serialized. [write] embeds its [text] unchanged. */
    class Encoded(value: Any?) {
        val text = write(value)
    }

    /**
     * Parses [text].
     *
     * @throws JsonParseError if [text] is not valid JSON or exceeds the parser's limits
     */
    fun parse(text: String): Any? = JsonParser(text).parse()

    /**
     * Serializes [value]. NaN and infinities become null.
     *
     * @throws IllegalArgumentException if [value] contains an unsupported type
     */
    fun write(value: Any?): String = StringBuilder().apply { appendValue(value) }.toString()

    private fun StringBuilder.appendValue(value: Any?) {
        when (value) {
            is CharSequence -> appendString(value.toString())
            is Encoded -> append(value.text)
            null, is Boolean, is Int, is Long -> append(value)
            is Number -> appendNumber(value.toDouble())
            is Map<*, *> -> appendEach('{', value.entries, '}') { appendField(it) }
            is Iterable<*> -> appendEach('[', value, ']') { appendValue(it) }
            is Array<*> -> appendValue(value.asList())
            else -> throw IllegalArgumentException("Cannot serialize ${value.javaClass.name} as JSON")
        }
    }

    private fun StringBuilder.appendField(field: Map.Entry<*, *>) {
        appendString(field.key.toString())
        append(':')
        appendValue(field.value)
    }

    private inline fun <T> StringBuilder.appendEach(
        opener: Char,
        items: Iterable<T>,
        terminator: Char,
        appendItem: (T) -> Unit,
    ) {
        append(opener)
        items.forEachIndexed { index, item ->
            if (index > 0) append(',')
            appendItem(item)
        }
        append(terminator)
    }

    private fun StringBuilder.appendNumber(number: Double) {
        when {
            !number.isFinite() -> append("null")
            number == number.toInt().toDouble() -> append(number.toInt())
            else -> append(number)
        }
    }

    private fun StringBuilder.appendString(text: String) {
        append('"')
        var copiedLength = 0
        text.forEachIndexed { index, char ->
            if (char < ' ' || char == '"' || char == '\\') {
                append(text, copiedLength, index).append('\\')
                if (char < ' ') append('u').append(char.code.toString(16).padStart(4, '0')) else append(char)
                copiedLength = index + 1
            }
        }
        (if (copiedLength == 0) append(text) else append(text, copiedLength, text.length)).append('"')
    }
}
