package mobilebridge.view

import android.widget.CheckBox
import android.widget.NumberPicker
import android.widget.RatingBar
import android.widget.SeekBar
import com.google.android.material.slider.Slider
import kotlin.test.Test
import kotlin.test.assertEquals

class SetValueTest : AdapterTest() {
    private fun setValue(value: Any) = performAction("set_value", "key" to "control", "value" to value)

    private fun showSeekBar(onRelease: (SeekBar) -> Unit) {
        val seekBar = SeekBar(activity).apply { tag = "control" }
        seekBar.setOnSeekBarChangeListener(
            object : SeekBar.OnSeekBarChangeListener {
                override fun onStartTrackingTouch(bar: SeekBar) {
                    events += "start ${bar.progress}"
                }

                override fun onProgressChanged(bar: SeekBar, progress: Int, fromUser: Boolean) {
                    events += "change $progress"
                }

                override fun onStopTrackingTouch(bar: SeekBar) = onRelease(bar)
            },
        )
        setContent(createColumn(seekBar))
    }

    @Test
    fun `seek bar receives the callbacks of a drag`() {
        showSeekBar { events += "stop ${it.progress}" }

        setValue(35)

        assertEquals<Any>(listOf("start 0", "change 35", "stop 35"), events)
    }

    @Test
    fun `Material slider receives the callbacks of a drag`() {
        val slider = Slider(activity).apply { tag = "control" }
        slider.addOnSliderTouchListener(
            object : Slider.OnSliderTouchListener {
                override fun onStartTrackingTouch(slider: Slider) {
                    events += "start ${slider.value}"
                }

                override fun onStopTrackingTouch(slider: Slider) {
                    events += "stop ${slider.value}"
                }
            },
        )
        setContent(createColumn(slider))

        setValue(0.3)

        assertEquals<Any>(listOf("start 0.0", "stop 0.3"), events)
    }

    @Test
    fun `rating bar is set in stars and calls its listener once`() {
        val ratingBar = RatingBar(activity).withSize(WRAP_CONTENT, WRAP_CONTENT).apply {
            tag = "control"
            stepSize = 0.5f
            setOnRatingBarChangeListener { _, rating, fromUser -> events += rating to fromUser }
        }
        setContent(createColumn(ratingBar))

        assertEquals("3.5", setValue(3.5)["element.value"])

        assertEquals<Any>(listOf(3.5f to true), events)
        assertEquals("invalid_value", getRefusalCode("set_value", "key" to "control", "value" to 6))
    }

    @Test
    fun `number picker is read and set in the units of its formatter`() {
        val picker = NumberPicker(activity).apply {
            tag = "control"
            maxValue = 11
            value = 6
            setFormatter { "%02d".format(it * 5) }
            setOnValueChangedListener { _, _, value -> events += value }
        }
        setContent(createColumn(picker))
        assertEquals("30", waitForElement("control")["value"])
        assertEquals<Any>(emptyList<Int>(), events)

        for ((value, expectedIndex) in listOf("05" to 1, 10 to 2, 0 to 0, "55" to 11)) {
            setValue(value)
            assertEquals<Any?>(expectedIndex to expectedIndex, picker.value to events.last())
        }
        assertEquals("invalid_value", getRefusalCode("set_value", "key" to "control", "value" to 7))
    }

    @Test
    fun `set_value is not applied if the app limits the slider`() {
        showSeekBar { it.progress = minOf(it.progress, 50) }

        assertEquals(false, setValue(80)["applied"])
    }

    @Test
    fun `set_value is not applied if the app reverts the checkbox`() {
        val checkBox = CheckBox(activity).apply {
            tag = "control"
            setOnClickListener {
                events += "click"
                isChecked = false
            }
        }
        setContent(createColumn(checkBox))

        assertEquals(false, setValue(true)["applied"])
        assertEquals<Any>(listOf("click"), events)
    }

    @Test
    fun `set_value waits for a value that the app applies asynchronously`() {
        val checkBox = CheckBox(activity).apply {
            tag = "control"
            setOnClickListener {
                isChecked = false
                postDelayed({ isChecked = true }, 300)
            }
        }
        setContent(createColumn(checkBox))

        assertEquals(true, setValue(true)["element.checked"])
    }
}
