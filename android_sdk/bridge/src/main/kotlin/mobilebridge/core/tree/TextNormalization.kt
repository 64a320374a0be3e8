package mobilebridge.core.tree

import java.text.Normalizer

private val INVISIBLE_CHARACTERS = Regex("[\u00AD\u200B\u200E\u200F\u202A-\u202E\u2066-\u2069\uFE0F\uFEFF]")
private val WHITESPACE = Regex("[\t-\r\u0085\\p{Z}]+")

/** Normalizes the case, whitespace, quotation marks and Unicode form of [text], for lenient matching. */
internal fun normalizeText(text: String): String {
    // Fast path: a failed exact match normalizes every text on the screen on the UI thread, and most are ASCII.
    if (text.all { it in ' '..'~' } && "  " !in text) return text.lowercase().trim(' ')
    return Normalizer.normalize(text, Normalizer.Form.NFKC)
        .replace(INVISIBLE_CHARACTERS, "")
        .replace('‘', '\'')
        .replace('’', '\'')
        .replace('“', '"')
        .replace('”', '"')
        .uppercase()
        .lowercase()
        .replace('ς', 'σ')
        .replace(WHITESPACE, " ")
        .trim(' ')
}
