package mobilebridge.headless

import android.app.Application
import android.content.ContentProvider
import android.content.pm.PackageManager
import android.content.pm.ProviderInfo
import android.content.res.XmlResourceParser
import android.os.Build
import org.robolectric.Shadows.shadowOf
import org.robolectric.android.controller.ContentProviderController

private const val ANDROID_NAMESPACE = "http://schemas.android.com/apk/res/android"

/** Applies the app's manifest, as Android does before `Application.onCreate`. */
internal class AppInstaller(private val app: Application) {
    private val packageInfo =
        app.packageManager.getPackageInfo(
            app.packageName,
            PackageManager.GET_PROVIDERS or PackageManager.GET_PERMISSIONS,
        )

    /** Grants every requested permission, like `adb install -g`, because there is no system permission dialog. */
    fun grantPermissions() = shadowOf(app).grantPermissions(*packageInfo.requestedPermissions.orEmpty())

    /** Applies `enableOnBackInvokedCallback`. Robolectric ignores both it and its default, true from API 36. */
    fun configurePredictiveBack() {
        if (Build.VERSION.SDK_INT < Build.VERSION_CODES.TIRAMISU) return
        val apiLevel = minOf(Build.VERSION.SDK_INT, app.applicationInfo.targetSdkVersion)
        val isEnabledByDefault = apiLevel >= Build.VERSION_CODES.BAKLAVA
        val isEnabled = app.assets.openXmlResourceParser("AndroidManifest.xml").use { parser ->
            while (parser.next() != XmlResourceParser.END_DOCUMENT && parser.name != "application") continue
            parser.getAttributeBooleanValue(ANDROID_NAMESPACE, "enableOnBackInvokedCallback", isEnabledByDefault)
        }
        app.applicationInfo.setEnableOnBackInvokedCallback(isEnabled)
    }

    fun startProviders(excludedClassName: String? = null) = packageInfo.providers.orEmpty()
        .filter { it.enabled && it.name != excludedClassName }
        .sortedByDescending { it.initOrder }
        .forEach(::startProvider)

    fun startProvider(info: ProviderInfo) {
        val provider = Class.forName(info.name).getDeclaredConstructor().newInstance() as ContentProvider
        ContentProviderController.of(provider).create(info)
    }
}
