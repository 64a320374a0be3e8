package mobilebridge.headless

import android.app.Activity
import android.content.ActivityNotFoundException
import android.content.Intent
import android.content.pm.ActivityInfo
import android.content.pm.PackageManager
import android.util.Log

/** The receiver of an activity's result. [fragmentId] is Android's `who`: null for the activity itself. */
internal class ResultTarget(val activity: Activity, val fragmentId: String?, val requestCode: Int)

internal class ActivityResult(val target: ResultTarget, val code: Int, val data: Intent?)

/**
 * One call of `startActivity`, resolved against the app's manifest on the caller's thread.
 *
 * @throws ActivityNotFoundException if the intent targets this app and no activity in the manifest matches it.
 */
internal class ActivityRequest(
    originalIntent: Intent,
    val resultTarget: ResultTarget? = null,
    val caller: Activity? = null,
) {
    val intent = Intent(originalIntent)

    /** The resolved activity, or null if the intent targets another app. */
    val info: ActivityInfo? =
        intent.resolveActivityInfo(application.packageManager, 0)?.takeIf { it.packageName == application.packageName }

    init {
        if (info != null) {
            intent.setClassName(info.packageName, info.name)
        } else if ((intent.component?.packageName ?: intent.`package`) == application.packageName) {
            throw ActivityNotFoundException("No activity in the manifest handles $intent")
        }
    }

    fun hasFlag(flag: Int) = intent.flags and flag != 0

    /**
     * Returns the result of an intent that targets another app, or null if the caller requested no result.
     *
     * A permission request returns the permissions that the app already holds. Any other intent is logged as an error
     * and returns `RESULT_CANCELED`.
     */
    fun simulateExternalResult(): ActivityResult? {
        if (intent.action != PackageManager.ACTION_REQUEST_PERMISSIONS) {
            Log.e(LOG_TAG, "The intent targets another app, and the headless runner has none: ${intent.toUri(0)}")
            return resultTarget?.let { ActivityResult(it, Activity.RESULT_CANCELED, null) }
        }
        val permissions = intent.getStringArrayExtra(PackageManager.EXTRA_REQUEST_PERMISSIONS_NAMES).orEmpty()
        val grantResults = permissions.map(application::checkSelfPermission).toIntArray()
        val resultData = Intent(intent).putExtra(PackageManager.EXTRA_REQUEST_PERMISSIONS_RESULTS, grantResults)
        return resultTarget?.let { ActivityResult(it, Activity.RESULT_OK, resultData) }
    }
}
