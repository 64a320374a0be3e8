package mobilebridge.headless.shadows

import android.animation.ValueAnimator
import org.robolectric.annotation.Implementation
import org.robolectric.annotation.Implements
import org.robolectric.annotation.RealObject
import org.robolectric.shadows.ShadowValueAnimator
import org.robolectric.util.ReflectionHelpers

/** Keeps infinite animations running. Robolectric limits them to one repetition, so that its looper becomes idle. */
@Implements(ValueAnimator::class)
class HeadlessShadowValueAnimator : ShadowValueAnimator() {
    @RealObject
    private lateinit var animator: ValueAnimator

    @Implementation
    public override fun setRepeatCount(count: Int) = ReflectionHelpers.setField(animator, "mRepeatCount", count)
}
