package mobilebridge.headless.shadows

import android.view.View
import android.webkit.WebView
import org.robolectric.annotation.Implementation
import org.robolectric.annotation.Implements
import org.robolectric.annotation.RealObject
import org.robolectric.shadow.api.Shadow
import org.robolectric.shadows.ShadowWebView
import org.robolectric.util.ReflectionHelpers.ClassParameter

/** Lays out a WebView as a plain view. It normally delegates to the browser engine, and has size zero without one. */
@Implements(WebView::class)
class HeadlessShadowWebView : ShadowWebView() {
    @RealObject
    private lateinit var webView: WebView

    @Implementation
    fun setFrame(left: Int, top: Int, right: Int, bottom: Int): Boolean {
        val edges = listOf(left, top, right, bottom).map { ClassParameter.from(Int::class.java, it) }
        return Shadow.directlyOn(webView, View::class.java, "setFrame", *edges.toTypedArray())
    }
}
