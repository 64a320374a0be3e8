package mobilebridge.core.logs

/** The punctuation left unescaped by RFC 3986, an HTML form, `encodeURIComponent` and Foundation's URL query. */
private val URL_SAFE_PUNCTUATION = listOf("-._~", "-._*", "-._~!'()*", "-._~!$&'()*+,/:;=?@")

private const val JSON_ESCAPED_CHARACTERS = "\"\\\b\u000C\n\r\t"
private const val JSON_ESCAPE_LETTERS = "\"\\bfnrt"

/** Returns [secret] as it appears in plain text, in a JSON string and in a URL, as an HTTP logger would write it. */
internal fun getSecretEncodings(secret: String): Set<String> {
    val inJson = listOf(true, false).map { escapesNonAscii -> escapeJson(secret, escapesNonAscii) }
    val inUrl = URL_SAFE_PUNCTUATION.map { punctuation -> encodeUrl(secret, punctuation) }
    return setOf(secret) + inJson + inJson.map { it.replace("/", "\\/") } + inUrl + inUrl.map { it.replace("%20", "+") }
}

private fun escapeJson(text: String, escapesNonAscii: Boolean): String = buildString {
    for (char in text) {
        val escapeIndex = JSON_ESCAPED_CHARACTERS.indexOf(char)
        when {
            escapeIndex >= 0 -> append('\\').append(JSON_ESCAPE_LETTERS[escapeIndex])
            char < ' ' || (escapesNonAscii && char > '~') -> append("\\u").append(formatHex(char.code, 4))
            else -> append(char)
        }
    }
}

private fun encodeUrl(text: String, safePunctuation: String): String = buildString {
    for (byte in text.toByteArray()) {
        val char = (byte.toInt() and 0xFF).toChar()
        val isSafe = byte >= 0 && (char.isLetterOrDigit() || char in safePunctuation)
        if (isSafe) append(char) else append('%').append(formatHex(char.code, 2).uppercase())
    }
}

private fun formatHex(number: Int, digitCount: Int) = number.toString(16).padStart(digitCount, '0')
