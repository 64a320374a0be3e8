package mobilebridge.core.rpc

import mobilebridge.core.tree.Selector

private val REF_PATTERN = Regex("@[a-z]{2}[0-9]+")

/** Parses the selector parameters. Returns null if they identify no element. */
internal fun Params.getSelector(): Selector? {
    fun getNonEmpty(vararg aliases: String) = aliases.mapNotNull(::getString).find { it.isNotEmpty() }
    val target = getNonEmpty("target")
    val selector = Selector(
        key = getNonEmpty("key", "testID") ?: target,
        text = getNonEmpty("text") ?: target,
        label = getNonEmpty("label", "accessibilityLabel") ?: target,
        role = getNonEmpty("role"),
        within = getNestedSelector("within"),
        index = getInteger("index", 0L..Int.MAX_VALUE)?.toInt(),
    )
    val ref = getNonEmpty("ref") ?: target?.takeIf(REF_PATTERN::matches)
    return if (ref != null) Selector(ref) else selector.takeIf { it.hasName || it.role != null }
}

internal fun Params.requireSelector(): Selector =
    getSelector() ?: throwInvalid("One of target, ref, key, text, label or role is required")

/** Parses the parameter [name], which is a `target` string or a selector object. */
internal fun Params.getNestedSelector(name: String): Selector? = when (val value = get(name)) {
    is String -> Params(mapOf("target" to value)).getSelector()
    else -> getObject(name)?.getSelector()
}
