package mobilebridge.headless.shadows

import android.util.Log
import android.widget.Toast
import org.robolectric.annotation.Implementation
import org.robolectric.annotation.Implements
import org.robolectric.shadows.ShadowToast

/** Logs each toast. On a device the system draws it, outside the app's windows. */
@Implements(Toast::class)
class HeadlessShadowToast : ShadowToast() {
    @Implementation
    public override fun show() {
        super.show()
        Log.i("Toast", getTextOfLatestToast().orEmpty())
    }
}
