package mobilebridge.headless.shadows

import android.animation.Animator
import android.animation.AnimatorSet
import android.graphics.drawable.AnimatedVectorDrawable
import android.os.Build
import org.robolectric.annotation.Implementation
import org.robolectric.annotation.Implements
import org.robolectric.shadow.api.Shadow
import org.robolectric.shadows.GraphicsShadowPicker
import org.robolectric.shadows.ShadowNativeAnimatedVectorDrawable
import org.robolectric.util.ReflectionHelpers

/**
 * Runs animated vector drawables, such as spinners and check marks, on the main thread.
 *
 * They normally run on the render thread, which under Robolectric runs only for a screenshot. They would never advance
 * or end, and native code would leak their activities.
 */
@Implements(
    value = AnimatedVectorDrawable::class,
    minSdk = Build.VERSION_CODES.O,
    callNativeMethodsByDefault = true,
    shadowPicker = HeadlessShadowAnimatedVectorDrawable.Picker::class,
)
class HeadlessShadowAnimatedVectorDrawable : ShadowNativeAnimatedVectorDrawable() {
    @Implementation
    public override fun start() = animateOnMainThread("start")

    @Implementation
    fun reverse() = animateOnMainThread("reverse")

    private fun animateOnMainThread(methodName: String) {
        val drawable = realAnimatedVectorDrawable
        drawable.forceAnimationOnUI()
        Shadow.directlyOn<Any?, AnimatedVectorDrawable>(drawable, AnimatedVectorDrawable::class.java, methodName)

        // On a device a spinner schedules no frames on the main thread, so an infinite animation is paused partway.
        val animator = ReflectionHelpers.getField<Any>(drawable, "mAnimatorSet")
        val animation = ReflectionHelpers.getField<Animator?>(animator, "mSet") as? AnimatorSet ?: return
        if (animation.totalDuration == Animator.DURATION_INFINITE) {
            animation.currentPlayTime = PAUSED_PLAY_TIME_MILLIS
            animation.pause()
        }
    }

    class Picker : GraphicsShadowPicker<Any>(null, HeadlessShadowAnimatedVectorDrawable::class.java)

    private companion object {
        const val PAUSED_PLAY_TIME_MILLIS = 600L
    }
}
