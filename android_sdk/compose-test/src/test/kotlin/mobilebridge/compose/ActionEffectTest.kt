package mobilebridge.compose

import androidx.compose.foundation.gestures.detectTapGestures
import androidx.compose.foundation.layout.Box
import androidx.compose.foundation.layout.fillMaxWidth
import androidx.compose.foundation.lazy.LazyColumn
import androidx.compose.material3.Slider
import androidx.compose.material3.Switch
import androidx.compose.material3.Text
import androidx.compose.runtime.getValue
import androidx.compose.runtime.mutableStateOf
import androidx.compose.runtime.setValue
import androidx.compose.ui.Alignment
import androidx.compose.ui.Modifier
import androidx.compose.ui.input.pointer.pointerInput
import androidx.compose.ui.platform.testTag
import kotlin.test.Test
import kotlin.test.assertEquals

/** An action must reach the control that it names, and have the requested effect. */
class ActionEffectTest : ComposeTest() {
    private fun setValue(target: String, value: Any) = performAction("set_value", "target" to target, "value" to value)

    @Test
    fun `tap on a row touches its title instead of the button at its center`() {
        setComposeContent {
            LazyColumn {
                item {
                    val tapDetector = Modifier.pointerInput(Unit) { detectTapGestures { events += "row" } }
                    Box(tapDetector.fillMaxWidth()) {
                        Text("Stretch")
                        RecordingButton("Done", Modifier.align(Alignment.Center))
                    }
                }
            }
        }

        tapTarget("Stretch")

        assertEquals<Any>(listOf("row"), events)
    }

    @Test
    fun `set_value is not applied if the app ignores or limits the value`() {
        var level by mutableStateOf(0f)
        setComposeContent {
            Switch(false, { events += it }, Modifier.testTag("sync"))
            Slider(level, { level = minOf(it, 0.5f) }, Modifier.testTag("level"))
        }

        assertEquals(false, setValue("sync", true)["applied"])
        assertEquals(false, setValue("level", 0.8)["applied"])

        assertEquals<Any>(listOf(true), events)
    }

    @Test
    fun `set_value waits for state that the app stores asynchronously`() {
        var isOn by mutableStateOf(false)
        setComposeContent {
            Switch(isOn, { activity.window.decorView.postDelayed({ isOn = it }, 300) }, Modifier.testTag("sync"))
        }

        assertEquals(true, setValue("sync", true)["element.checked"])
    }
}
