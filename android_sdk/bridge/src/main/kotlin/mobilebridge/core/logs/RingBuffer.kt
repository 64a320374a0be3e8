package mobilebridge.core.logs

/** Keeps the last [capacity] entries of a numbered sequence. Not thread-safe. */
internal class RingBuffer<T>(private val capacity: Int) {
    private val entries = ArrayDeque<T>()

    /** The sequence number of the next entry. [clear] does not reset it. */
    var nextIndex = 0L
        private set

    fun add(entry: T) {
        if (entries.size == capacity) entries.removeAt(0)
        entries.add(entry)
        nextIndex++
    }

    fun clear() = entries.clear()

    /** Returns the last [limit] entries whose sequence number is at least [since]. */
    fun getEntries(since: Long, limit: Long): List<T> =
        entries.takeLast(minOf(nextIndex - since, limit).coerceIn(0, capacity.toLong()).toInt())
}
