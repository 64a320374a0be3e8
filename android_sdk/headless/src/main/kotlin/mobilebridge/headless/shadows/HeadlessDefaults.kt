package mobilebridge.headless.shadows

import org.robolectric.annotation.Config
import org.robolectric.pluginapi.config.GlobalConfigProvider

/**
 * The default Robolectric configuration: a phone-sized screen and this package's shadows. Robolectric loads it as a
 * service, so it applies wherever this module is on the class path.
 */
class HeadlessDefaults : GlobalConfigProvider {
    override fun get(): Config = Config.Builder()
        .setQualifiers("w390dp-h844dp-xhdpi")
        .setShadows(
            HeadlessShadowActivity::class.java,
            HeadlessShadowAnimatedVectorDrawable::class.java,
            HeadlessShadowConnectivityManager::class.java,
            HeadlessShadowInstrumentation::class.java,
            HeadlessShadowMagnifier::class.java,
            HeadlessShadowSystemClock::class.java,
            HeadlessShadowToast::class.java,
            HeadlessShadowValueAnimator::class.java,
            HeadlessShadowWebView::class.java,
        )
        .build()
}
