package mobilebridge.core.logs

internal val String.codePointLength: Int get() = codePointCount(0, length)

/** One [encoding] of a secret, and the [scope] in which its occurrences are redacted. */
internal data class SecretPattern(private val encoding: String, private val scope: Scope) {
    enum class Scope {
        /** Every occurrence. */
        ANYWHERE,

        /** An occurrence that is not part of a longer word or identifier. */
        TOKEN,

        /** A token that follows a label such as `password=`, or that is the entire message. */
        VALUE,
    }

    /**
     * Returns the ranges of [text] to redact, including overlapping ones.
     *
     * @param label the object key whose value is [text], an empty string if there is none, or null if [text] is itself
     *   a key
     */
    fun findMatches(text: String, label: String?): List<IntRange> {
        var start = text.indexOf(encoding)
        if (start < 0) return emptyList()
        val matches = ArrayList<IntRange>()
        while (start >= 0) {
            val end = start + encoding.length
            if (isInScope(text, start, end, label)) matches.add(start until end)
            start = text.indexOf(encoding, start + 1)
        }
        return matches
    }

    private fun isInScope(text: String, start: Int, end: Int, label: String?): Boolean = when (scope) {
        Scope.ANYWHERE -> true
        Scope.TOKEN -> isToken(text, start, end)
        Scope.VALUE -> label != null && isToken(text, start, end) && isValue(text, start, end, label)
    }

    private fun isToken(text: String, start: Int, end: Int): Boolean {
        val before = text.substring(maxOf(start - 3, 0), start).lowercase()
        val after = text.substring(end, minOf(end + 2, text.length))
        val isJoinedBefore = JOINED_BEFORE.containsMatchIn(before) && !ESCAPE_BEFORE.containsMatchIn(before)
        return !isJoinedBefore && !JOINED_AFTER.containsMatchIn(after)
    }

    private fun isValue(text: String, start: Int, end: Int, label: String): Boolean {
        if (text.startsWith("@", end)) return false
        // A code point has at most two UTF-16 units.
        val window = text.substring(maxOf(start - 2 * CONTEXT_LENGTH, 0), start)
        val excess = maxOf(window.codePointLength - CONTEXT_LENGTH, 0)
        val before = window.substring(window.offsetByCodePoints(0, excess)).lowercase()
        val endsText = end == text.length
        if (endsText && encoding.codePointLength >= MIN_TOKEN_LENGTH && LOG_PREFIX.matches(before)) return true
        return LABEL_BEFORE.containsMatchIn(if (start == 0 && endsText) "${label.lowercase()}=" else before)
    }

    companion object {
        private const val CONTEXT_LENGTH = 256
        private const val MIN_TOKEN_LENGTH = 4
        private const val MIN_DISTINCTIVE_LENGTH = 6
        private const val MIN_DISTINCTIVE_DRAFT_WORD_LENGTH = 8
        private const val MIN_PASSPHRASE_LENGTH = 16

        private val COMMON_WORD = Regex(
            "password|passcode|secret|welcome|testing|invalid|incorrect|correct|default|example|sample|account|" +
                "android|iphone|mobile|master|manager|administrator|private|public|secure|security|system|access|" +
                "change|changed|unknown|nothing|something|anything|whatever|internet|computer|service|server|letter|" +
                "number|username|required|success|failed",
        )

        /** Letters in lower case, capitalized or in upper case. Any non-ASCII character counts as a letter. */
        private val WORD = Regex("""[^\x00-\x60\x7b-\x7f]+|[A-Z][^\x00-\x60\x7b-\x7f]*|[^\x00-\x40\x5b-\x7f]+""")
        private val JOINED_BEFORE = Regex("""[a-z0-9_][.-]?\z""")
        private val ESCAPE_BEFORE = Regex("""(%[0-9a-f]{2}|\\[nrt])\z""")
        private val JOINED_AFTER = Regex("^[.-]?[A-Za-z0-9_]")
        private val LOG_PREFIX = Regex("""(\[[a-z]+\] ([^ ]+: )?)?""")
        private val LABEL_BEFORE = Regex(
            "((pass(word|code|phrase|wd)?|pwd?|pin|otp|secret|token|credentials?|typed|entered|text.?changed)" +
                """(?![a-z])[^=:,&\n]{0,24}[=:>] *|(password|passcode|pin)( is)? |""" +
                """(sign.?in|log.?in|auth|credential).* / )[\\"'\[(]*\z""",
            RegexOption.UNIX_LINES,
        )

        /** Returns the patterns for [secret]. [isDraft] is true for an intermediate content of a field. */
        fun buildAll(secret: String, isDraft: Boolean): List<SecretPattern> {
            // Logcat splits a message into lines, and apps trim their input.
            val variants = setOf(secret) + secret.split('\r', '\n').map { it.trim(' ', '\t') }
            return variants.filter { it.trim(' ', '\t', '\r', '\n').isNotEmpty() }.flatMap { variant ->
                val scope = getScope(variant, isDraft)
                getSecretEncodings(variant).map { SecretPattern(it, scope) }
            }
        }

        private fun getScope(secret: String, isDraft: Boolean): Scope {
            val length = secret.codePointLength
            val word = secret.trim(' ')
            val minWordLength = if (isDraft) MIN_DISTINCTIVE_DRAFT_WORD_LENGTH else MIN_DISTINCTIVE_LENGTH
            val isOrdinaryWord = word.codePointLength < minWordLength || COMMON_WORD.matches(word.lowercase())
            return when {
                length >= MIN_PASSPHRASE_LENGTH -> if (isDraft) Scope.TOKEN else Scope.ANYWHERE
                WORD.matches(word) -> if (isOrdinaryWord) Scope.VALUE else Scope.TOKEN
                length < MIN_TOKEN_LENGTH -> Scope.VALUE
                isDraft || length < MIN_DISTINCTIVE_LENGTH || secret.all { it in '0'..'9' } -> Scope.TOKEN
                else -> Scope.ANYWHERE
            }
        }
    }
}
