package mobilebridge.core.common

import java.util.concurrent.TimeUnit

/** A point in time [timeoutMillis] after construction, on the monotonic clock. */
internal class Deadline(timeoutMillis: Long) {
    private val endNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(timeoutMillis)

    val remainingNanos: Long get() = endNanos - System.nanoTime()
    val hasExpired: Boolean get() = remainingNanos <= 0
}
