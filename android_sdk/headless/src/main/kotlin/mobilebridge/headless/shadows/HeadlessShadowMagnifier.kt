package mobilebridge.headless.shadows

import android.os.Build
import org.robolectric.annotation.Implementation
import org.robolectric.annotation.Implements

/** Disables the text magnifier. It copies from its window's surface, and would crash the app without one. */
@Implements(className = "android.widget.Magnifier", minSdk = Build.VERSION_CODES.P)
@Suppress("UNUSED_PARAMETER")
class HeadlessShadowMagnifier {
    @Implementation
    fun show(sourceX: Float, sourceY: Float) = Unit

    @Implementation(minSdk = Build.VERSION_CODES.Q)
    fun show(sourceX: Float, sourceY: Float, centerX: Float, centerY: Float) = Unit
}
