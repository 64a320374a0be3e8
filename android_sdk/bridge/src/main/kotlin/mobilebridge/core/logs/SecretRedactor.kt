package mobilebridge.core.logs

import mobilebridge.core.common.Limits

/**
 * Replaces secrets with `•••` wherever they can be distinguished from ordinary text. Thread-safe.
 *
 * `protocol/vectors/README.md` specifies the rules, which the host and the iOS SDK share.
 */
internal class SecretRedactor {
    private class FieldContent(val text: String) {
        val patterns = SecretPattern.buildAll(text, isDraft = false)
    }

    // Drafts have their own capacity, so that typing cannot evict a secret.
    private val secrets = LinkedHashMap<String, List<SecretPattern>>()
    private val drafts = LinkedHashMap<String, List<SecretPattern>>()
    private val fields = LinkedHashMap<Any, FieldContent>()

    @Volatile private var patterns = emptySet<SecretPattern>()

    /** Increases when the secrets change, which invalidates any cached redacted text. */
    @Volatile var version = 0L
        private set

    /** Registers [text] as a complete secret. An empty [text] is ignored. */
    @Synchronized
    fun addSecret(text: String) {
        if (text.isEmpty()) return
        secrets.putNewest(text, SecretPattern.buildAll(text, isDraft = false))
        rebuildPatterns()
    }

    /**
     * Registers the current or imminent [content] of a secure field. Its previous content becomes a draft if it was an
     * intermediate state of typing or deleting, and otherwise a secret.
     *
     * @param fieldId identifies the field. It is retained, so it must not be a view.
     */
    @Synchronized
    fun setFieldContent(fieldId: Any, content: String) {
        val previous = fields[fieldId]?.text.orEmpty()
        if (content == previous) return
        val growth = content.codePointLength - previous.codePointLength
        val isDraft = growth > 0 || (growth == -1 && secrets.keys.any { it.startsWith(previous) })
        if (previous.isNotEmpty()) {
            (if (isDraft) drafts else secrets).putNewest(previous, SecretPattern.buildAll(previous, isDraft))
        }
        fields.putNewest(fieldId, FieldContent(content))
        rebuildPatterns()
    }

    /** Returns [text] with each secret replaced. Call it before truncating or escaping [text]. */
    fun redactText(text: String): String = replaceSecrets(text, label = "")

    /**
     * Returns a copy of the JSON [value] with its strings, integers and object keys redacted.
     *
     * @param key the object key of [value]. A key such as `pin` marks even a short secret.
     */
    fun redactJson(value: Any?, key: String = ""): Any? = when (value) {
        is CharSequence -> replaceSecrets(value.toString(), key)
        is Number -> if (containsSecret(value, key)) REDACTION_MARK else value
        is Map<*, *> -> redactObject(value)
        is Iterable<*> -> value.map { redactJson(it, key) }
        is Array<*> -> redactJson(value.asList(), key)
        else -> value
    }

    private fun containsSecret(number: Number, key: String): Boolean {
        val digits = number.toLong().toString()
        return number.toDouble() % 1 == 0.0 && replaceSecrets(digits, key) != digits
    }

    private fun redactObject(json: Map<*, *>): Map<String, Any?> {
        val redacted = LinkedHashMap<String, Any?>()
        for ((key, value) in json) {
            var redactedKey = replaceSecrets(key.toString(), label = null)
            while (redactedKey in redacted) redactedKey += "•"
            redacted[redactedKey] = redactJson(value, key.toString())
        }
        return redacted
    }

    /** Replaces each run of overlapping matches with one mark. See [SecretPattern.findMatches] for [label]. */
    private fun replaceSecrets(text: String, label: String?): String {
        val matches = patterns.flatMap { it.findMatches(text, label) }.ifEmpty { return text }
        val result = StringBuilder()
        var offset = 0
        for (match in matches.sortedBy { it.first }) {
            if (match.first >= offset) result.append(text, offset, match.first).append(REDACTION_MARK)
            offset = maxOf(offset, match.last + 1)
        }
        return result.append(text, offset, text.length).toString()
    }

    private fun rebuildPatterns() {
        patterns = (secrets.values + drafts.values + fields.values.map { it.patterns }).flatten().toSet()
        version++
    }

    private fun <K, V> MutableMap<K, V>.putNewest(key: K, value: V) {
        remove(key)
        put(key, value)
        if (size > Limits.MAX_SECRET_COUNT) remove(keys.first())
    }

    private companion object {
        const val REDACTION_MARK = "•••"
    }
}
