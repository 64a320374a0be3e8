package mobilebridge.core.tree

/** The criteria by which a request identifies an element. No property is an empty string. */
internal data class Selector(
    val ref: String? = null,
    val key: String? = null,
    val text: String? = null,
    val label: String? = null,
    val role: String? = null,
    val within: Selector? = null,
    val index: Int? = null,
) {
    val hasName: Boolean get() = key != null || text != null || label != null
}
