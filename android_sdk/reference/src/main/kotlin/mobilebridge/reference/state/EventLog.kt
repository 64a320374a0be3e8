package mobilebridge.reference.state

/** The input events that the app's handlers received. Conformance checks read them to verify an action's effect. */
class EventLog {
    private val entries = ArrayDeque<Map<String, String>>()

    fun recordEvent(type: String, target: String, value: String? = null) {
        if (entries.size == MAX_EVENT_COUNT) entries.removeFirst()
        entries += listOfNotNull("type" to type, "target" to target, value?.let { "value" to it }).toMap()
    }

    fun recordTap(target: String, value: String? = null) = recordEvent("tap", target, value)

    fun toList(): List<Map<String, String>> = entries.toList()

    fun clear() = entries.clear()

    private companion object {
        const val MAX_EVENT_COUNT = 20_000
    }
}
