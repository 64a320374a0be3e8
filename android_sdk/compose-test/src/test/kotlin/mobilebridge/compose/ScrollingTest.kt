package mobilebridge.compose

import androidx.compose.foundation.clickable
import androidx.compose.foundation.horizontalScroll
import androidx.compose.foundation.layout.PaddingValues
import androidx.compose.foundation.layout.Row
import androidx.compose.foundation.layout.fillMaxWidth
import androidx.compose.foundation.layout.height
import androidx.compose.foundation.layout.width
import androidx.compose.foundation.lazy.LazyColumn
import androidx.compose.foundation.lazy.LazyRow
import androidx.compose.foundation.lazy.grid.GridCells
import androidx.compose.foundation.lazy.grid.LazyVerticalGrid
import androidx.compose.foundation.lazy.items
import androidx.compose.foundation.pager.HorizontalPager
import androidx.compose.foundation.pager.PagerState
import androidx.compose.foundation.pager.rememberPagerState
import androidx.compose.foundation.rememberScrollState
import androidx.compose.material3.Button
import androidx.compose.material3.Surface
import androidx.compose.material3.SwipeToDismissBox
import androidx.compose.material3.SwipeToDismissBoxValue
import androidx.compose.material3.Text
import androidx.compose.material3.rememberSwipeToDismissBoxState
import androidx.compose.runtime.CompositionLocalProvider
import androidx.compose.runtime.LaunchedEffect
import androidx.compose.runtime.getValue
import androidx.compose.runtime.mutableStateListOf
import androidx.compose.runtime.mutableStateOf
import androidx.compose.runtime.setValue
import androidx.compose.ui.Modifier
import androidx.compose.ui.platform.LocalLayoutDirection
import androidx.compose.ui.platform.testTag
import androidx.compose.ui.unit.LayoutDirection
import androidx.compose.ui.unit.dp
import kotlin.test.Test
import kotlin.test.assertEquals

class ScrollingTest : ComposeTest() {
    private val listModifier = Modifier.height(300.dp).fillMaxWidth().testTag("list")

    @Test
    fun `lazy list scrolls an exact distance and reports its end`() {
        setComposeContent { LazyColumn(listModifier) { items(40) { Text("Row $it", Modifier.height(50.dp)) } } }
        val top = waitForElement("list").getInt("bounds.y")
        assertEquals(1_010, scrollTarget("list", "down", 1_010).getInt("moved"))
        assertEquals(top + 40, waitForElement("Row 21").getInt("bounds.y"))
        val end = scrollTarget("list", "down", 5_000)
        assertEquals(690 to true, end.getInt("moved") to end["at_end"])
        assertEquals(listOf("up"), waitForElement("list")["can_scroll"])
    }

    @Test
    fun `scroll directions are relative to the screen in reversed and right-to-left lists`() {
        setComposeContent {
            LazyColumn(listModifier, reverseLayout = true) { items(40) { Text("Message $it", Modifier.height(50.dp)) } }
            CompositionLocalProvider(LocalLayoutDirection provides LayoutDirection.Rtl) {
                Row(Modifier.testTag("mirrored").horizontalScroll(rememberScrollState())) {
                    repeat(20) { Text("Card $it", Modifier.width(100.dp)) }
                }
            }
        }
        assertEquals(listOf("up"), waitForElement("list")["can_scroll"])
        assertEquals(listOf("left"), waitForElement("mirrored")["can_scroll"])
        val before = waitForElement("Message 3").getInt("bounds.y") to waitForElement("Card 2").getInt("bounds.x")
        scrollTarget("list", "up", 60)
        scrollTarget("mirrored", "left", 60)
        assertEquals(
            before,
            waitForElement("Message 3").getInt("bounds.y") - 60 to waitForElement("Card 2").getInt("bounds.x") - 60,
        )
    }

    @Test
    fun `lazy grid scrolls and a list with scrolling disabled is unsupported`() {
        setComposeContent {
            LazyVerticalGrid(GridCells.Fixed(2), listModifier) {
                items(100) { RecordingButton("Cell $it", Modifier.height(50.dp)) }
            }
            LazyRow(Modifier.testTag("locked"), userScrollEnabled = false) { items(50) { Text("Fixed $it") } }
        }
        scrollTarget("list", "down", 1_000)
        tapTarget("Cell 41")
        assertEquals(listOf<Any?>("Cell 41"), events)
        assertEquals("unsupported", getRefusalCode("scroll", "target" to "locked", "direction" to "right"))
    }

    @Test
    fun `pager scrolls one whole page`() {
        lateinit var pager: PagerState
        setComposeContent {
            pager = rememberPagerState { 3 }
            HorizontalPager(pager, listModifier, PaddingValues(horizontal = 30.dp), pageSpacing = 8.dp) {
                Text("Page $it")
            }
        }
        assertEquals(false, scrollTarget("list", "right", 10)["at_end"])
        assertEquals(1 to 0f, pager.settledPage to pager.currentPageOffsetFraction)
        assertEquals(true, scrollTarget("list", "right")["at_end"])
        assertEquals(2, pager.settledPage)
    }

    @Test
    fun `recycled row has a stale ref even with the same text`() {
        setComposeContent { LazyColumn(listModifier) { items(100) { RecordingButton("Buy", Modifier.height(50.dp)) } } }
        val firstRef = sendRequest("find_element", "text" to "Buy", "index" to 0)["element.ref"]
        scrollTarget("list", "down", 1_000)
        assertEquals("stale_ref", getRefusalCode("tap", "ref" to firstRef))
        assertEquals(emptyList(), events)
    }

    @Test
    fun `swipe-to-dismiss row is named by its foreground and removed by a swipe`() {
        val names = mutableStateListOf("Ada", "Bob")
        setComposeContent {
            LazyColumn(listModifier) {
                items(names, key = { it }) { name ->
                    val swipe = rememberSwipeToDismissBoxState()
                    LaunchedEffect(swipe.currentValue) {
                        if (swipe.currentValue != SwipeToDismissBoxValue.Settled) names -= name
                    }
                    SwipeToDismissBox(swipe, { Text("Remove") }) {
                        Surface { Row(Modifier.fillMaxWidth().height(50.dp).clickable {}) { Text(name) } }
                    }
                }
            }
        }
        assertEquals(listOf("list #list", "item Ada", "item Bob"), getOutline())
        performAction("swipe", "target" to "Ada", "direction" to "left")
        assertEquals(listOf("Bob"), names.toList())
    }

    @Test
    fun `row without semantics is an item and its refs become stale when its data changes`() {
        var names by mutableStateOf(listOf("Ada", "Bob", "Cy"))
        setComposeContent {
            LazyColumn(listModifier) {
                items(names) { name ->
                    Row {
                        Text(name)
                        Button({ names = names - name }) { Text("Remove") }
                    }
                }
            }
        }
        val buttonRef = performAction("tap", "text" to "Remove", "within" to "Bob")["element.ref"]
        assertEquals(listOf("list #list", "item Ada", "button Remove", "item Cy", "button Remove"), getOutline())
        assertEquals("stale_ref", getRefusalCode("tap", "ref" to buttonRef))
    }
}
