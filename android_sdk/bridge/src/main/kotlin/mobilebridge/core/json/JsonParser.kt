package mobilebridge.core.json

import mobilebridge.core.common.Limits

/** Invalid JSON. [message] states the position and never quotes the input, which may contain a password. */
internal class JsonParseError(override val message: String) : Exception(message)

/** A strict parser for one JSON text. */
internal class JsonParser(private val text: String) {
    private var position = 0
    private var itemCount = 0

    fun parse(): Any? {
        val value = parseValue(depth = 0)
        skipWhitespace()
        if (position < text.length) throwParseError("the end of the input")
        return value
    }

    private fun parseValue(depth: Int): Any? {
        skipWhitespace()
        return when {
            consume('"') -> parseString()

            consume('{') -> LinkedHashMap<String, Any?>().apply {
                parseItems('}', depth) { put(parseFieldName(), parseValue(depth + 1)) }
            }

            consume('[') -> ArrayList<Any?>().apply { parseItems(']', depth) { add(parseValue(depth + 1)) } }

            consume("true") -> true

            consume("false") -> false

            consume("null") -> null

            else -> parseNumber()
        }
    }

    private inline fun parseItems(terminator: Char, depth: Int, parseItem: () -> Unit) {
        if (depth == Limits.MAX_JSON_DEPTH) throwParseError("at most ${Limits.MAX_JSON_DEPTH} levels of nesting")
        skipWhitespace()
        if (consume(terminator)) return
        do {
            if (++itemCount > Limits.MAX_JSON_ITEM_COUNT) throwParseError("at most ${Limits.MAX_JSON_ITEM_COUNT} items")
            parseItem()
            skipWhitespace()
        } while (consume(','))
        if (!consume(terminator)) throwParseError("',' or '$terminator'")
    }

    private fun parseFieldName(): String {
        skipWhitespace()
        val name = if (consume('"')) parseString() else throwParseError("a quoted field name")
        skipWhitespace()
        return if (consume(':')) name else throwParseError("':'")
    }

    private fun parseString(): String = buildString {
        while (!consume('"')) {
            val char = text.getOrNull(position)?.takeIf { it >= ' ' } ?: throwParseError("a closing quote")
            position++
            append(if (char == '\\') parseEscape() else char)
        }
    }

    private fun parseEscape(): Char {
        if (consume('u')) return String(CharArray(4) { consumeOneOf(HEX_DIGITS, "a hex digit") }).toInt(16).toChar()
        return ESCAPED_CHARACTERS[ESCAPE_LETTERS.indexOf(consumeOneOf(ESCAPE_LETTERS, "an escape sequence"))]
    }

    private fun parseNumber(): Number {
        val start = position
        consume('-')
        if (!consume('0')) consumeDigits("a value")
        if (consume('.')) consumeDigits("a digit")
        if (consume('e') || consume('E')) {
            if (!consume('+')) consume('-')
            consumeDigits("a digit")
        }
        val literal = text.substring(start, position)
        return literal.toLongOrNull() ?: literal.toDouble().takeIf { it.isFinite() }
            ?: throwParseError("a smaller number")
    }

    private fun consumeDigits(expected: String) {
        val start = position
        while (position < text.length && text[position] in '0'..'9') position++
        if (position == start) throwParseError(expected)
    }

    private fun consumeOneOf(chars: String, expected: String): Char =
        if (position < text.length && text[position] in chars) text[position++] else throwParseError(expected)

    private fun skipWhitespace() {
        while (position < text.length && text[position] in " \t\r\n") position++
    }

    private fun consume(char: Char): Boolean {
        val isMatch = position < text.length && text[position] == char
        if (isMatch) position++
        return isMatch
    }

    private fun consume(literal: String): Boolean {
        val isMatch = text.startsWith(literal, position)
        if (isMatch) position += literal.length
        return isMatch
    }

    private fun throwParseError(expected: String): Nothing =
        throw JsonParseError("Invalid JSON: expected $expected at character $position")

    private companion object {
        const val HEX_DIGITS = "0123456789abcdefABCDEF"
        const val ESCAPE_LETTERS = "\"\\/bfnrt"
        const val ESCAPED_CHARACTERS = "\"\\/\b\u000C\n\r\t"
    }
}
