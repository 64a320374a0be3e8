package mobilebridge.core.tree

import mobilebridge.core.json.Json
import mobilebridge.core.json.JsonObject

/**
 * The serialized elements of one `inspect` result. An action changes few elements, so the JSON of the unchanged ones is
 * reused from `previous`.
 *
 * @param isLegacy whether to include the fields that flutter-skill's host reads
 */
internal class SnapshotCache(elements: List<Element>, isLegacy: Boolean, previous: SnapshotCache?) {
    private class Entry(val element: Element, isLegacy: Boolean) {
        val json = Json.Encoded(if (isLegacy) element.toLegacyJson() else element.toJson())
        val hash = json.text.fold(FNV_BASIS) { hash, char -> mixHash(hash, char.code.toLong()) }
    }

    private val entries: List<Entry> = elements.mapIndexed { index, element ->
        previous?.findEntry(element, index) ?: Entry(element, isLegacy)
    }
    private val entriesByRef by lazy { entries.associateBy { it.element.ref } }

    /**
     * A content hash, truncated to the 53 bits that a JavaScript number holds exactly. Unlike a counter, it is not
     * affected by the requests of other clients.
     */
    val revision: Long = entries.fold(FNV_BASIS) { hash, entry -> mixHash(hash.rotateLeft(23), entry.hash) } ushr 11

    val encodedElements: List<Json.Encoded> get() = entries.map { it.json }

    /** Returns `order`, and as `elements` those that are new or changed since [previous]. */
    fun getChangesSince(previous: SnapshotCache): JsonObject {
        val changed = entries.filterIndexed { index, entry -> previous.findEntry(entry.element, index) == null }
        return mapOf("order" to entries.map { it.element.ref }, "elements" to changed.map { it.json })
    }

    /** Tries [index] first: the order rarely changes between reads, so [entriesByRef] is rarely built. */
    private fun findEntry(element: Element, index: Int): Entry? =
        (entries.getOrNull(index)?.takeIf { it.element.ref == element.ref } ?: entriesByRef[element.ref])
            ?.takeIf { it.element == element }

    private companion object {
        const val FNV_BASIS = -0x340d631b7bdddcdbL
        const val FNV_PRIME = 0x100000001b3L

        fun mixHash(hash: Long, value: Long) = (hash xor value) * FNV_PRIME
    }
}
