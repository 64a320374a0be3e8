package mobilebridge.headless.shadows

import android.app.Activity
import android.app.Application
import android.app.Instrumentation
import android.content.ComponentName
import android.content.Context
import android.content.Intent
import android.os.Bundle
import android.os.IBinder
import android.util.Log
import mobilebridge.headless.ActivityRequest
import mobilebridge.headless.HeadlessSystem
import mobilebridge.headless.LOG_TAG
import mobilebridge.headless.ResultTarget
import org.robolectric.annotation.Implementation
import org.robolectric.annotation.Implements
import org.robolectric.shadows.ShadowInstrumentation

/** Intercepts every `startActivity` and `startService` call in the process. */
@Implements(Instrumentation::class)
class HeadlessShadowInstrumentation : ShadowInstrumentation() {
    @Implementation
    fun callApplicationOnCreate(app: Application) {
        onBeforeApplicationCreate(app)
        app.onCreate()
    }

    @Implementation
    public override fun execStartActivity(
        who: Context?,
        contextThread: IBinder?,
        token: IBinder?,
        target: Activity?,
        intent: Intent,
        requestCode: Int,
        options: Bundle?,
    ): Instrumentation.ActivityResult? = if (tryStartActivity(intent, target, null, requestCode)) {
        null
    } else {
        super.execStartActivity(who, contextThread, token, target, intent, requestCode, options)
    }

    @Implementation
    public override fun execStartActivity(
        who: Context?,
        contextThread: IBinder?,
        token: IBinder?,
        target: String?,
        intent: Intent,
        requestCode: Int,
        options: Bundle?,
    ): Instrumentation.ActivityResult? = if (tryStartActivity(intent, who as? Activity, target, requestCode)) {
        null
    } else {
        super.execStartActivity(who, contextThread, token, target, intent, requestCode, options)
    }

    override fun startService(intent: Intent): ComponentName? {
        Log.w(LOG_TAG, "The headless runner does not start services. Ignored: ${intent.toUri(0)}")
        return super.startService(intent)
    }

    /** Returns false if no [HeadlessSystem] is installed, in which case Robolectric records the intent. */
    private fun tryStartActivity(intent: Intent, caller: Activity?, fragmentId: String?, requestCode: Int): Boolean {
        val system = HeadlessSystem.current ?: return false
        val resultTarget = caller?.takeIf { requestCode >= 0 }?.let { ResultTarget(it, fragmentId, requestCode) }
        system.stack.startActivity(ActivityRequest(intent, resultTarget, caller))
        return true
    }

    internal companion object {
        /** Called before `Application.onCreate`, which is when Android starts content providers. */
        var onBeforeApplicationCreate: (Application) -> Unit = {}
    }
}
