package mobilebridge.compose

import android.graphics.Rect
import androidx.compose.animation.AnimatedVisibility
import androidx.compose.animation.animateColor
import androidx.compose.animation.core.infiniteRepeatable
import androidx.compose.animation.core.rememberInfiniteTransition
import androidx.compose.animation.core.tween
import androidx.compose.animation.fadeIn
import androidx.compose.foundation.Canvas
import androidx.compose.foundation.Image
import androidx.compose.foundation.ScrollState
import androidx.compose.foundation.gestures.detectTapGestures
import androidx.compose.foundation.layout.Box
import androidx.compose.foundation.layout.Row
import androidx.compose.foundation.layout.fillMaxWidth
import androidx.compose.foundation.layout.padding
import androidx.compose.foundation.layout.size
import androidx.compose.foundation.layout.wrapContentSize
import androidx.compose.foundation.selection.toggleable
import androidx.compose.foundation.verticalScroll
import androidx.compose.material3.Button
import androidx.compose.material3.CircularProgressIndicator
import androidx.compose.material3.IconButton
import androidx.compose.material3.LinearProgressIndicator
import androidx.compose.material3.Scaffold
import androidx.compose.material3.Surface
import androidx.compose.material3.Text
import androidx.compose.runtime.DisposableEffect
import androidx.compose.runtime.LaunchedEffect
import androidx.compose.runtime.getValue
import androidx.compose.runtime.mutableStateOf
import androidx.compose.runtime.setValue
import androidx.compose.runtime.withFrameNanos
import androidx.compose.ui.Alignment
import androidx.compose.ui.Modifier
import androidx.compose.ui.draw.alpha
import androidx.compose.ui.draw.clipToBounds
import androidx.compose.ui.draw.scale
import androidx.compose.ui.graphics.Color
import androidx.compose.ui.graphics.painter.ColorPainter
import androidx.compose.ui.input.pointer.pointerInput
import androidx.compose.ui.layout.Layout
import androidx.compose.ui.platform.LocalView
import androidx.compose.ui.platform.testTag
import androidx.compose.ui.semantics.Role
import androidx.compose.ui.semantics.ScrollAxisRange
import androidx.compose.ui.semantics.clearAndSetSemantics
import androidx.compose.ui.semantics.contentDescription
import androidx.compose.ui.semantics.semantics
import androidx.compose.ui.semantics.verticalScrollAxisRange
import androidx.compose.ui.unit.dp
import androidx.navigation.compose.NavHost
import androidx.navigation.compose.composable
import androidx.navigation.compose.rememberNavController
import androidx.navigation.navArgument
import mobilebridge.MobileBridge
import kotlin.test.Test
import kotlin.test.assertContains
import kotlin.test.assertEquals
import kotlin.test.assertTrue

class SemanticsReaderTest : ComposeTest() {
    @Test
    fun `control is named by its content and wrappers are omitted`() {
        setComposeContent {
            Surface { Text("Title", Modifier.testTag("title")) }
            RecordingButton("Save", Modifier.testTag("save"))
            IconButton({}) { Image(ColorPainter(Color.Red), "Share") }
            Row(Modifier.toggleable(true, role = Role.Checkbox) {}) { Text("Agree") }
            Image(ColorPainter(Color.Red), "A red square", Modifier.size(20.dp))
            Image(ColorPainter(Color.Red), null, Modifier.size(20.dp))
            CircularProgressIndicator()
            LinearProgressIndicator({ 0.25f }, Modifier.testTag("upload"))
        }
        val controls = listOf("text Title #title", "button Save #save", "button Share", "checkbox Agree")
        assertEquals(controls + listOf("image A red square", "progress", "progress #upload"), getOutline())
        assertEquals(true, waitForElement("Agree")["checked"])
        assertEquals("0.25", waitForElement("upload")["value"])
        assertEquals(true, sendRequest("find_element", "role" to "progress", "index" to 0)["element.busy"])
    }

    @Test
    fun `transparent, unplaced and cleared nodes are omitted`() {
        setComposeContent {
            Box(Modifier.alpha(0f)) { RecordingButton("Transparent") }
            Layout({ RecordingButton("Unplaced") }) { _, _ -> layout(10, 10) {} }
            Row(Modifier.clearAndSetSemantics { contentDescription = "Four stars" }) {
                Text("****")
                RecordingButton("Rate")
            }
        }
        assertEquals(listOf("group Four stars", "button Rate"), getOutline())
    }

    @Test
    fun `bounds are in dp, after scaling and before clipping`() {
        setComposeContent {
            Box(Modifier.padding(start = 10.dp).size(40.dp).clipToBounds().testTag("frame")) {
                Box(Modifier.wrapContentSize(Alignment.TopStart, unbounded = true).size(100.dp).testTag("large"))
            }
            Box(Modifier.size(100.dp).scale(0.5f).testTag("scaled"))
        }
        fun getLeftAndWidth(key: String) = waitForElement(key).run { getInt("bounds.x") to getInt("bounds.width") }
        assertEquals(10 to 100, getLeftAndWidth("large"))
        assertEquals(25 to 50, getLeftAndWidth("scaled"))
    }

    @Test
    fun `scaffold is listed from top to bottom`() {
        setComposeContent {
            Scaffold(topBar = { Surface(Modifier.fillMaxWidth()) { Text("Top") } }, bottomBar = { Text("Bottom") }) {
                Text("Body", Modifier.padding(it))
            }
        }
        assertEquals(listOf("text Top", "text Body", "text Bottom"), getOutline())
    }

    @Test
    fun `unreadable semantics are reported as opaque with the cause`() {
        val throwingRange = ScrollAxisRange({ throw NoSuchMethodError("getOffset") }, { 1f })
        val broken = Modifier.semantics { verticalScrollAxisRange = throwingRange }.verticalScroll(ScrollState(0))
        setContent(createColumn(createButton("Plain"), createComposeView { Box(broken) { RecordingButton("Inside") } }))
        val region = sendRequest("find_element", "role" to "opaque")
        assertEquals("Compose", region["element.opaque.toolkit"])
        assertContains(region["element.opaque.remedy"].toString(), "NoSuchMethodError: getOffset")
        val refusal = sendRequest("tap", "target" to "Inside")
        assertEquals("not_found", refusal["error.code"])
        assertEquals("Compose", refusal.getList("error.opaque").single()["opaque.toolkit"])
        performAction("tap_at", "x" to 30, "y" to region.getInt("element.bounds.y") + 24)
        tapTarget("Plain")
        assertEquals(listOf<Any?>("Inside", "Plain"), events)
    }

    @Test
    fun `registered element in a Compose view is tappable`() {
        setComposeContent {
            val view = LocalView.current
            val bounds = Rect(0, 0, 80, 80)
            DisposableEffect(view) { onDispose(MobileBridge.register(view, text = "Chart", bounds = bounds)::close) }
            Canvas(Modifier.size(40.dp).pointerInput(Unit) { detectTapGestures { events += "Chart" } }) {}
        }
        tapTarget("Chart")
        assertEquals(listOf<Any?>("Chart"), events)
    }

    @Test
    fun `routes are Navigation routes without their arguments`() {
        setComposeContent {
            val outer = rememberNavController()
            NavHost(outer, "shop") {
                composable("shop") {
                    NavHost(rememberNavController(), "shop/feed") {
                        composable("shop/feed") { Button({ outer.navigate("snack/7") }) { Text("Cupcake") } }
                    }
                }
                val from = navArgument("from") { defaultValue = "" }
                composable("snack/{id}?from={from}", listOf(from)) { Text("Details") }
            }
        }
        tapTarget("Cupcake")
        assertEquals(listOf("test", "shop", "shop/feed", "snack"), sendRequest("get_navigation_stack")["stack"])
        assertEquals(listOf("text Details"), getOutline())
        performAction("go_back")
        assertEquals("shop/feed", sendRequest("get_route")["route"])
        assertEquals("at_root", getRefusalCode("go_back"))
    }

    @Test
    fun `wait_for_idle waits for a delayed animation beside a spinner`() {
        var isShown by mutableStateOf(false)
        setComposeContent {
            CircularProgressIndicator()
            Button({ isShown = true }) { Text("Show") }
            AnimatedVisibility(isShown, enter = fadeIn(tween(100, delayMillis = 200))) { Text("Faded in") }
        }
        tapTarget("Show")
        assertTrue(isVisible("Faded in"))
    }

    @Test
    fun `infinite animations do not prevent the idle state`() {
        setComposeContent {
            val pulse = rememberInfiniteTransition()
            val color by pulse.animateColor(Color.Red, Color.Blue, infiniteRepeatable(tween(300)))
            Text("Pulsing", color = color)
            LaunchedEffect(Unit) { while (true) withFrameNanos {} }
        }
        assertEquals(true, sendRequest("wait_for_idle", "timeout" to TIMEOUT_MILLIS)["idle"])
    }
}
