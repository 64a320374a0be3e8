package mobilebridge.view

import android.os.Build
import android.os.Bundle
import android.view.View
import android.view.accessibility.AccessibilityNodeInfo
import android.view.accessibility.AccessibilityNodeInfo.AccessibilityAction.ACTION_SET_PROGRESS
import android.widget.ProgressBar
import android.widget.RatingBar
import android.widget.SeekBar

/** Reads and sets SeekBar, RatingBar and Material's Slider. */
internal object SliderControls {
    /** The value of a RatingBar is its number of stars, not its progress. */
    fun getValue(view: View, kind: ViewKind): Double = when {
        view is RatingBar -> view.rating.toDouble()
        kind == ViewKind.SEEK_BAR -> (view as ProgressBar).progress.toDouble()
        else -> view.readNumber("getValue")
    }

    fun getStep(view: View): Double =
        if (view is ProgressBar && view !is RatingBar) 1.0 else view.readNumber("getStepSize")

    fun getRange(view: View, kind: ViewKind): ClosedFloatingPointRange<Double> = when {
        view is RatingBar -> 0.0..view.numStars.toDouble()
        kind != ViewKind.SEEK_BAR -> view.readNumber("getValueFrom")..view.readNumber("getValueTo")
        Build.VERSION.SDK_INT >= 26 -> getMinimum(view as ProgressBar)..view.max.toDouble()
        else -> 0.0..(view as ProgressBar).max.toDouble()
    }

    /** Uses the accessibility action, which is exact and reports the change to listeners as made by the user. */
    fun setValue(view: View, number: Double): Boolean {
        val step = getStep(view)
        val start = getRange(view, ViewKind.fromView(view)).start
        // Material's Slider throws on its next draw if the value is between two steps.
        val snappedValue = if (step > 0) start + Math.round((number - start) / step) * step else number
        val progress = if (view is RatingBar) Math.round(snappedValue / step).toFloat() else snappedValue.toFloat()
        val arguments = Bundle().apply {
            putFloat(AccessibilityNodeInfo.ACTION_ARGUMENT_PROGRESS_VALUE, progress)
        }
        val thumbProvider = view.accessibilityNodeProvider
        if (view !is ProgressBar && thumbProvider == null) return false
        dispatchAsUser {
            runAsDrag(view) {
                thumbProvider?.performAction(0, ACTION_SET_PROGRESS.id, arguments)
                    ?: view.performAccessibilityAction(ACTION_SET_PROGRESS.id, arguments)
            }
        }
        return true
    }

    /** Surrounds [changeValue] with the callbacks of a drag. The accessibility action omits them. */
    private fun runAsDrag(view: View, changeValue: () -> Unit) {
        when (view) {
            is SeekBar -> {
                val listener = view.readField("mOnSeekBarChangeListener") as SeekBar.OnSeekBarChangeListener?
                listener?.onStartTrackingTouch(view)
                changeValue()
                listener?.onStopTrackingTouch(view)
            }

            is RatingBar -> {
                val initialRating = view.rating
                changeValue()
                if (view.rating == initialRating) return
                view.onRatingBarChangeListener?.onRatingChanged(view, view.rating, true)
            }

            else -> {
                notifyTouchListeners(view, "onStartTrackingTouch")
                changeValue()
                notifyTouchListeners(view, "onStopTrackingTouch")
            }
        }
    }

    /** Calls the method [callbackName] of each `OnSliderTouchListener` of a Material [slider]. */
    private fun notifyTouchListeners(slider: View, callbackName: String) {
        for (listener in (slider.readField("touchListeners") as? List<*>).orEmpty().filterNotNull()) {
            listener.javaClass.getMethod(callbackName, Any::class.java).apply { isAccessible = true }
                .invoke(listener, slider)
        }
    }

    @NewerApi(26)
    private fun getMinimum(bar: ProgressBar) = bar.min.toDouble()

    /** Converts through a string, so that 0.1f becomes 0.1. */
    private fun View.readNumber(getterName: String) = invokeGetter(getterName)?.toString()?.toDouble() ?: 0.0
}
