package mobilebridge

import java.util.function.BiConsumer
import java.util.function.Function
import java.util.function.Supplier

/** A method group that uses JDK types only, as one in the headless runner does. */
class ExternalClockMethods(private val sendNotification: BiConsumer<String, Map<String, Any?>>) :
    Supplier<Map<String, Function<Map<String, Any?>, Map<String, Any?>>>> {
    override fun get() = mapOf("advance_clock" to Function(::advanceClock))

    private fun advanceClock(params: Map<String, Any?>): Map<String, Any?> {
        val millis = requireNotNull(params["millis"] as? Long) { "millis must be an integer" }
        if (millis < 0) throw UnsupportedOperationException("the clock cannot move backwards")
        return mapOf("now" to millis).also { sendNotification.accept("clock_changed", it) }
    }
}
