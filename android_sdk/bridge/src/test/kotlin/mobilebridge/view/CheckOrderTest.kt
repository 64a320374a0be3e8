package mobilebridge.view

import android.animation.ObjectAnimator
import android.animation.ValueAnimator
import android.view.View
import android.view.animation.LinearInterpolator
import android.widget.EditText
import android.widget.FrameLayout
import android.widget.ScrollView
import android.widget.SeekBar
import mobilebridge.readVectors
import org.junit.Test
import org.robolectric.annotation.Config
import org.robolectric.util.ReflectionHelpers
import kotlin.test.assertEquals

@Config(sdk = [36])
class CheckOrderTest : AdapterTest() {
    @Test
    fun `refusal codes match the check-order vectors`() {
        for (case in readVectors("check-order.json")) {
            val conditions = case["conditions"] as List<*>
            val subject = showSubject(case["role"] as String, conditions)
            val animator = if ("moving" in conditions) startMoving(subject) else null
            setWindowFocus("inactive" !in conditions)
            val params = (case["params"] as Map<*, *>?).orEmpty().map { (name, value) -> "$name" to value }

            val response = sendRequest(case["method"] as String, "key" to "subject", *params.toTypedArray())

            val expected = case["error"] to (case["error"] == null)
            assertEquals(expected, response["error.code"] to (response["success"] == true), "$case")
            animator?.cancel()
            setWindowFocus(true)
        }
    }

    private fun showSubject(role: String, conditions: List<*>): View {
        val subject = when (role) {
            "button" -> createButton("Save")
            "field" -> EditText(activity)
            "slider" -> SeekBar(activity)
            else -> ScrollView(activity).apply { addView(createLabel("Row\n".repeat(100))) }
        }
        subject.tag = if ("missing" in conditions) "other" else "subject"
        subject.isEnabled = "disabled" !in conditions
        if ("off_screen" in conditions) subject.translationX = 5_000f
        val root = FrameLayout(activity).apply { addView(subject.withSize(200, 100)) }
        if ("covered" in conditions) {
            val overlay = View(activity).apply {
                isClickable = true
                elevation = 100f
            }
            root.addView(overlay)
        }
        setContent(root)
        return subject
    }

    /** Returns once [view] has moved, so that the next request cannot see it at its initial position. */
    private fun startMoving(view: View): ValueAnimator {
        val animator = ObjectAnimator.ofFloat(view, View.TRANSLATION_Y, 1_000f).setDuration(10_000).apply {
            interpolator = LinearInterpolator()
            repeatCount = ValueAnimator.INFINITE
            start()
        }
        headlessSystem.runUntil(TIMEOUT_MILLIS) { view.translationY > 0 }
        return animator
    }

    private fun setWindowFocus(hasFocus: Boolean) {
        val attachInfo = ReflectionHelpers.getField<Any>(activity.window.decorView, "mAttachInfo")
        ReflectionHelpers.setField(attachInfo, "mHasWindowFocus", hasFocus)
    }
}
