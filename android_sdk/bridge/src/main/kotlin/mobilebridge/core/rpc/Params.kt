package mobilebridge.core.rpc

import mobilebridge.core.json.wireName

/**
 * The named parameters of a request.
 *
 * Each getter returns null for an absent or null parameter, and throws [RpcError.INVALID_PARAMS] for a wrong type or a
 * value out of range. The error names the parameter and never quotes its value, which may be a password.
 *
 * @param pathPrefix precedes the parameter's name in errors, such as `args.` for a nested object
 */
internal class Params(val values: Map<*, *>, private val pathPrefix: String = "") {
    operator fun get(name: String): Any? = values[name]

    /** Returns the first of [aliases] that is present, or the first alias if none is. */
    fun resolveAlias(vararg aliases: String): String = aliases.find { get(it) != null } ?: aliases.first()

    fun withoutParam(name: String) = Params(values - name, pathPrefix)

    fun withParam(name: String, value: Any?) = Params(values + (name to value), pathPrefix)

    fun getString(name: String): String? = convertParam(name, "a string") { it as? String }

    fun requireString(name: String): String = getString(name) ?: throwMissing(name)

    fun getBoolean(name: String): Boolean? = convertParam(name, "true or false") { it as? Boolean }

    fun getNumber(name: String): Double? = convertParam(name, "a number") { (it as? Number)?.toDouble() }

    fun getPositiveNumber(name: String, max: Int? = null): Double? =
        convertParam(name, "a number above 0" + max?.let { " and at most $it" }.orEmpty()) { value ->
            (value as? Number)?.toDouble()?.takeIf { it > 0 && (max == null || it <= max) }
        }

    fun getMillis(name: String, max: Long): Long? = convertParam(name, "a number from 0 to $max") { value ->
        (value as? Number)?.toDouble()?.takeIf { it >= 0 && it <= max }?.toLong()
    }

    fun getInteger(name: String, range: LongRange = Long.MIN_VALUE..Long.MAX_VALUE): Long? {
        val rangeDescription = when {
            range.first == Long.MIN_VALUE -> ""
            range.last == Long.MAX_VALUE -> " from ${range.first}"
            else -> " from ${range.first} to ${range.last}"
        }
        return convertParam(name, "an integer$rangeDescription") { value ->
            (value as? Number)?.takeIf { it.toDouble() % 1 == 0.0 }?.toLong()?.takeIf { it in range }
        }
    }

    fun getStringList(name: String): List<String>? = convertParam(name, "a list of strings") { value ->
        (value as? List<*>)?.let { list -> list.filterIsInstance<String>().takeIf { it.size == list.size } }
    }

    fun getObject(name: String): Params? = convertParam(name, "an object") { value ->
        (value as? Map<*, *>)?.let { Params(it, "$pathPrefix$name.") }
    }

    fun <T : Enum<T>> getEnum(name: String, entries: List<T>): T? =
        convertParam(name, "one of ${entries.joinToString { it.wireName }}") { value ->
            entries.find { it.wireName == value }
        }

    fun throwMissing(name: String): Nothing = throwInvalid("$pathPrefix$name is required")

    fun throwInvalid(message: String): Nothing = throw RpcError(RpcError.INVALID_PARAMS, message)

    private inline fun <T : Any> convertParam(name: String, expected: String, convert: (Any) -> T?): T? =
        get(name)?.let { convert(it) ?: throwInvalid("$pathPrefix$name must be $expected") }
}
