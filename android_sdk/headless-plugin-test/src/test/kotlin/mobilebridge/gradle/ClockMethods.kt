package mobilebridge.gradle

import org.robolectric.shadows.ShadowSystemClock
import java.time.Duration
import java.util.function.BiConsumer
import java.util.function.Function
import java.util.function.Supplier

/**
 * A method group as the headless runner would define one: it uses Robolectric, and has no dependency on the bridge.
 * The bridge's `ExternalMethods` documents the contract.
 */
class ClockMethods(private val sendNotification: BiConsumer<String, Map<String, Any?>>) :
    Supplier<Map<String, Function<Map<String, Any?>, Map<String, Any?>>>> {
    override fun get() = mapOf("advance_clock" to Function(::advanceClock))

    private fun advanceClock(params: Map<String, Any?>): Map<String, Any?> {
        ShadowSystemClock.advanceBy(Duration.ofMillis(params["millis"] as Long))
        sendNotification.accept("clock_advanced", params)
        return emptyMap()
    }
}
