package mobilebridge

import mobilebridge.core.json.JsonObject
import mobilebridge.core.json.jsonOf
import mobilebridge.core.rpc.Params

/** The implementation of a tool. See [MobileBridge.tool]. */
public fun interface ToolHandler {
    /**
     * Runs on the UI thread. An exception is reported to the host as `tool_failed`.
     *
     * @param arguments the arguments, already validated against the declared types
     * @return null, a string, a number, a boolean, or a list or map of those
     */
    public fun call(arguments: ToolArguments): Any?
}

/** The arguments of one tool call. */
public class ToolArguments internal constructor(private val values: Map<ToolParam<*>, Any?>) {
    /**
     * Returns the argument for [param], or null if it is optional and was omitted.
     *
     * @throws IllegalArgumentException if [param] was not passed to [MobileBridge.tool]
     */
    @Suppress("UNCHECKED_CAST")
    public operator fun <T> get(param: ToolParam<T>): T {
        require(param in values) { "${param.name} is not a parameter of this tool" }
        return values[param] as T
    }
}

/**
 * A tool parameter with a value of type [T]. It is immutable, and required unless created with [optional].
 *
 * @property name the parameter's name in the tool's JSON schema
 */
public class ToolParam<T> private constructor(
    public val name: String,
    internal val schema: JsonObject,
    internal val isRequired: Boolean,
    private val getter: (Params) -> T?,
) {
    /** Returns a copy of this parameter that a caller may omit. Its value is then null. */
    public fun optional(): ToolParam<T?> = ToolParam(name, schema, false, getter)

    internal fun parseArgument(arguments: Params): T? =
        getter(arguments) ?: if (isRequired) arguments.throwMissing(name) else null

    public companion object {
        /** Returns a required string parameter called [name]. [description] is shown to an agent. */
        @JvmStatic
        @JvmOverloads
        public fun string(name: String, description: String? = null): ToolParam<String> =
            createRequired(name, "string", description) { it.getString(name) }

        /** Returns a required 32-bit integer parameter called [name]. [description] is shown to an agent. */
        @JvmStatic
        @JvmOverloads
        public fun integer(name: String, description: String? = null): ToolParam<Int> =
            createRequired(name, "integer", description) {
                it.getInteger(name, Int.MIN_VALUE.toLong()..Int.MAX_VALUE)?.toInt()
            }

        /** Returns a required floating-point parameter called [name]. [description] is shown to an agent. */
        @JvmStatic
        @JvmOverloads
        public fun number(name: String, description: String? = null): ToolParam<Double> =
            createRequired(name, "number", description) { it.getNumber(name) }

        /** Returns a required boolean parameter called [name]. [description] is shown to an agent. */
        @JvmStatic
        @JvmOverloads
        @JvmName("bool")
        public fun boolean(name: String, description: String? = null): ToolParam<Boolean> =
            createRequired(name, "boolean", description) { it.getBoolean(name) }

        private fun <T> createRequired(name: String, type: String, description: String?, getter: (Params) -> T?) =
            ToolParam(name, jsonOf("type" to type, "description" to description), true, getter)
    }
}
