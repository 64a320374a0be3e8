package mobilebridge.headless.shadows

import android.app.Activity
import android.os.Build
import android.view.View
import mobilebridge.headless.HeadlessSystem
import org.robolectric.annotation.Implementation
import org.robolectric.annotation.Implements
import org.robolectric.shadows.ShadowActivity

/** Forwards to the activity stack the calls that Robolectric only records. */
@Implements(Activity::class)
class HeadlessShadowActivity : ShadowActivity() {
    private val stack get() = HeadlessSystem.current?.stack

    @Implementation
    public override fun finish() {
        super.finish()
        stack?.finishActivity(realActivity)
    }

    @Implementation
    public override fun finishAffinity() {
        super.finishAffinity()
        stack?.finishActivity(realActivity, includeActivitiesBelow = true)
    }

    /** As on a device, only the root activity removes its task. Any other activity finishes alone. */
    @Implementation
    public override fun finishAndRemoveTask() {
        super.finish()
        stack?.finishAndRemoveTask(realActivity)
    }

    @Implementation
    public override fun recreate() = stack?.recreateActivity(realActivity) ?: super.recreate()

    @Implementation
    public override fun isTaskRoot() = stack?.isRoot(realActivity) ?: super.isTaskRoot()

    @Implementation
    public override fun getCurrentFocus(): View? = realActivity.window.currentFocus

    @Implementation
    @Suppress("DEPRECATION")
    public override fun onBackPressed() {
        if (realActivity.actionBar?.collapseActionView() == true) return
        if (!realActivity.fragmentManager.popBackStackImmediate()) realActivity.finish()
    }

    /** The default handler of predictive back, which runs if the app has registered no callback. */
    @Implementation(minSdk = Build.VERSION_CODES.UPSIDE_DOWN_CAKE)
    fun onBackInvoked() = realActivity.finish()
}
