package mobilebridge.headless.shadows

import android.os.SystemClock
import mobilebridge.headless.HeadlessSystem
import org.robolectric.annotation.Implementation
import org.robolectric.annotation.Implements
import org.robolectric.shadows.LooperShadowPicker
import org.robolectric.shadows.ShadowLegacySystemClock
import org.robolectric.shadows.ShadowPausedSystemClock
import org.robolectric.shadows.ShadowSystemClock
import java.time.Duration
import java.util.concurrent.CompletableFuture
import java.util.concurrent.TimeUnit

/** Sleeps in real time. Robolectric's `sleep` only advances the clock, which would fire every timer early. */
@Implements(value = SystemClock::class, shadowPicker = HeadlessShadowSystemClock.Picker::class)
class HeadlessShadowSystemClock : ShadowPausedSystemClock() {
    class Picker :
        LooperShadowPicker<ShadowSystemClock>(
            ShadowLegacySystemClock::class.java,
            HeadlessShadowSystemClock::class.java,
        )

    companion object {
        @JvmStatic
        @Implementation(methodName = "sleep")
        fun sleepInRealTime(millis: Long) {
            if (HeadlessSystem.current == null) return advanceBy(Duration.ofMillis(millis))
            // `join` ignores interrupts, as Android's `SystemClock.sleep` does.
            CompletableFuture<Unit>().completeOnTimeout(Unit, millis, TimeUnit.MILLISECONDS).join()
        }
    }
}
