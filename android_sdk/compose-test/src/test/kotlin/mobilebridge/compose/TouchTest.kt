package mobilebridge.compose

import android.widget.EditText
import android.widget.FrameLayout
import androidx.compose.foundation.background
import androidx.compose.foundation.clickable
import androidx.compose.foundation.combinedClickable
import androidx.compose.foundation.gestures.detectTapGestures
import androidx.compose.foundation.layout.Box
import androidx.compose.foundation.layout.Column
import androidx.compose.foundation.layout.fillMaxWidth
import androidx.compose.foundation.layout.offset
import androidx.compose.foundation.layout.size
import androidx.compose.material3.Button
import androidx.compose.material3.Text
import androidx.compose.ui.Alignment
import androidx.compose.ui.Modifier
import androidx.compose.ui.graphics.Color
import androidx.compose.ui.input.pointer.pointerInput
import androidx.compose.ui.platform.testTag
import androidx.compose.ui.unit.dp
import androidx.compose.ui.viewinterop.AndroidView
import androidx.compose.ui.zIndex
import kotlin.test.Test
import kotlin.test.assertEquals

class TouchTest : ComposeTest() {
    private fun Modifier.consumeTouches() = pointerInput(Unit) { detectTapGestures { events += "swallowed" } }

    @Test
    fun `overlay without semantics covers a button only if it consumes touches`() {
        setComposeContent {
            Box {
                RecordingButton("Under a shield")
                Box(Modifier.matchParentSize().consumeTouches())
            }
            Box {
                RecordingButton("Under a tint")
                Box(Modifier.matchParentSize().background(Color.Gray))
            }
        }
        assertEquals("covered", getRefusalCode("tap", "target" to "Under a shield"))
        tapTarget("Under a tint")
        assertEquals(listOf<Any?>("Under a tint"), events)
    }

    @Test
    fun `zIndex determines the covering element`() {
        setComposeContent {
            Box {
                RecordingButton("Raised", Modifier.zIndex(1f).size(200.dp))
                RecordingButton("Later", Modifier.align(Alignment.Center))
                Text("Caption", Modifier.zIndex(2f).align(Alignment.Center))
            }
        }
        assertEquals("Raised", sendRequest("tap", "target" to "Later")["error.cover.text"])
        tapTarget("Caption")
        assertEquals(listOf<Any?>("Raised"), events)
    }

    @Test
    fun `tap on a row avoids the button at its center`() {
        setComposeContent {
            Box(Modifier.fillMaxWidth().clickable { events += "row" }.testTag("row"), Alignment.Center) {
                RecordingButton("Delete")
            }
        }
        tapTarget("row")
        tapTarget("Delete")
        assertEquals(listOf<Any?>("row", "Delete"), events)
    }

    @Test
    fun `long_press and tap send pointer events and a disabled button is refused`() {
        setComposeContent {
            val gestures = Modifier.combinedClickable(onLongClick = { events += "long" }) { events += "short" }
            Text("Photo", gestures.size(100.dp))
            Button({ events += "disabled" }, enabled = false) { Text("Pay") }
        }
        performAction("long_press", "target" to "Photo", "duration" to 1_500)
        tapTarget("Photo")
        assertEquals("disabled", getRefusalCode("tap", "target" to "Pay"))
        assertEquals(listOf<Any?>("long", "short"), events)
    }

    @Test
    fun `nested views and Compose content form one tree`() {
        val inner = createComposeView {
            Column(Modifier.testTag("outer")) {
                AndroidView({
                    createColumn(
                        createButton("View in Compose"),
                        createComposeView {
                            RecordingButton("Compose in that")
                        },
                    )
                })
                AndroidView({ EditText(it) }, Modifier.fillMaxWidth().testTag("hosted_field"))
            }
        }
        setContent(createColumn(createButton("Before"), inner, createButton("After")))
        val buttons = listOf("Before", "View in Compose", "Compose in that", "After")
        assertEquals(buttons, getOutline().filter { it.startsWith("button") }.map { it.removePrefix("button ") })
        buttons.forEach(::tapTarget)
        assertEquals<List<Any?>>(buttons, events)
        assertEquals("typed", enterText("hosted_field", "typed")["value"])
        assertEquals(true, sendRequest("find_element", "text" to "Compose in that", "within" to "outer")["found"])
    }

    @Test
    fun `hosted view with a clickable modifier is a button`() {
        setComposeContent {
            AndroidView({ createLabel("Legacy") }, Modifier.clickable { events += "tap" }.testTag("legacy"))
        }
        assertEquals(listOf("button Legacy #legacy"), getOutline())
        tapTarget("Legacy")
        assertEquals(listOf<Any?>("tap"), events)
    }

    @Test
    fun `views and Compose content can cover each other`() {
        val front = createComposeView {
            Box {
                AndroidView({ createButton("Hosted") }, Modifier.size(100.dp))
                RecordingButton("Over a view", Modifier.size(120.dp))
                RecordingButton("Under a view", Modifier.offset(y = 200.dp))
                AndroidView({ createButton("Shield") }, Modifier.offset(y = 190.dp).size(200.dp))
            }
        }
        val behind = createButton("Beside").apply { translationX = 500f }.withSize(WRAP_CONTENT, WRAP_CONTENT)
        setContent(FrameLayout(activity).apply { listOf(behind, front.withSize()).forEach(::addView) })
        assertEquals("Shield", sendRequest("tap", "target" to "Under a view")["error.cover.text"])
        tapTarget("Over a view")
        tapTarget("Beside")
        assertEquals(listOf<Any?>("Over a view", "Beside"), events)
    }

    @Test
    fun `view under a Compose overlay is covered`() {
        setComposeContent {
            Box {
                AndroidView({ createButton("Hosted") })
                Box(Modifier.matchParentSize().clickable { events += "scrim" }.testTag("scrim"))
            }
        }
        assertEquals("scrim", sendRequest("tap", "target" to "Hosted")["error.cover.key"])
        assertEquals(emptyList(), events)
    }
}
