package mobilebridge.compose

import androidx.compose.foundation.layout.offset
import androidx.compose.foundation.layout.padding
import androidx.compose.foundation.layout.width
import androidx.compose.material3.AlertDialog
import androidx.compose.material3.Badge
import androidx.compose.material3.Button
import androidx.compose.material3.Checkbox
import androidx.compose.material3.DatePicker
import androidx.compose.material3.DatePickerDialog
import androidx.compose.material3.DatePickerState
import androidx.compose.material3.DrawerState
import androidx.compose.material3.DrawerValue
import androidx.compose.material3.DropdownMenu
import androidx.compose.material3.DropdownMenuItem
import androidx.compose.material3.ExposedDropdownMenuBox
import androidx.compose.material3.FilterChip
import androidx.compose.material3.ModalBottomSheet
import androidx.compose.material3.ModalDrawerSheet
import androidx.compose.material3.ModalNavigationDrawer
import androidx.compose.material3.NavigationBar
import androidx.compose.material3.NavigationBarItem
import androidx.compose.material3.NavigationDrawerItem
import androidx.compose.material3.PrimaryTabRow
import androidx.compose.material3.RadioButton
import androidx.compose.material3.Slider
import androidx.compose.material3.SnackbarHost
import androidx.compose.material3.SnackbarHostState
import androidx.compose.material3.SnackbarResult
import androidx.compose.material3.Switch
import androidx.compose.material3.Tab
import androidx.compose.material3.Text
import androidx.compose.material3.TextField
import androidx.compose.material3.rememberDatePickerState
import androidx.compose.runtime.Composable
import androidx.compose.runtime.LaunchedEffect
import androidx.compose.runtime.getValue
import androidx.compose.runtime.mutableStateListOf
import androidx.compose.runtime.mutableStateOf
import androidx.compose.runtime.rememberCoroutineScope
import androidx.compose.runtime.setValue
import androidx.compose.ui.Modifier
import androidx.compose.ui.platform.testTag
import androidx.compose.ui.unit.dp
import kotlinx.coroutines.launch
import java.time.Instant
import kotlin.test.Test
import kotlin.test.assertEquals
import kotlin.test.assertTrue

class Material3Test : ComposeTest() {
    /**
     * Also waits for `mayAnimate` to clear. An infinite loop that is mistaken for an animation would delay every action
     * by a second.
     */
    override fun waitForIdle() {
        super.waitForIdle()
        headlessSystem.runUntil(TIMEOUT_MILLIS) { !toolkit.readTree().mayAnimate }
    }

    private fun setValue(target: String, value: Any) = performAction("set_value", "target" to target, "value" to value)

    @Test
    fun `set_value checks a switch, a checkbox, a radio button and a chip`() {
        val checkedStates = mutableStateListOf(false, false, false, false)
        setComposeContent {
            Switch(checkedStates[0], { checkedStates[0] = it }, Modifier.testTag("switch"))
            Checkbox(checkedStates[1], { checkedStates[1] = it }, Modifier.testTag("checkbox"))
            RadioButton(checkedStates[2], { checkedStates[2] = true }, Modifier.testTag("radio"))
            FilterChip(checkedStates[3], { checkedStates[3] = !checkedStates[3] }, { Text("Vegan") })
        }
        assertEquals(listOf("switch #switch", "checkbox #checkbox", "radio #radio", "checkbox Vegan"), getOutline())
        for (target in listOf("switch", "checkbox", "radio", "Vegan")) {
            repeat(2) { assertEquals(true, setValue(target, true)["element.checked"], target) }
        }
        assertEquals(listOf(true, true, true, true), checkedStates.toList())
    }

    @Test
    fun `set_value snaps a slider to its step and rejects a value out of range`() {
        var level by mutableStateOf(2f)
        setComposeContent {
            Slider(level, { level = it }, Modifier.testTag("level"), true, 0f..10f, 4, { events += "finished" })
        }
        assertEquals("8", setValue("level", 7.9)["element.value"])
        assertEquals(8f to listOf<Any?>("finished"), level to events)
        assertEquals("invalid_value", getRefusalCode("set_value", "target" to "level", "value" to 11))
    }

    @Test
    fun `dropdown menu covers the screen and closes on go_back`() {
        var isOpen by mutableStateOf(false)
        setComposeContent {
            Button({ isOpen = true }) { Text("More") }
            DropdownMenu(isOpen, { isOpen = false }) {
                DropdownMenuItem({ Text("Rename") }, { events += "Rename" })
                DropdownMenuItem({ Text("Archive") }, { events += "Archive" }, enabled = false)
            }
        }
        tapTarget("More")
        assertEquals(listOf("menu", "button Rename", "button Archive"), getOutline())
        assertEquals("covered", getRefusalCode("tap", "target" to "More"))
        assertEquals("disabled", getRefusalCode("tap", "target" to "Archive"))
        tapTarget("Rename")
        performAction("go_back")
        assertEquals(listOf<Any?>("Rename") to listOf("button More"), events to getOutline())
    }

    @Test
    @Suppress("DEPRECATION") // The replacement of menuAnchor() is missing in the oldest version.
    fun `exposed dropdown is a select whose options are tappable`() {
        var isOpen by mutableStateOf(false)
        var size by mutableStateOf("Small")
        setComposeContent {
            ExposedDropdownMenuBox(isOpen, { isOpen = it }) {
                TextField(size, {}, Modifier.menuAnchor(), readOnly = true, label = { Text("Size") })
                ExposedDropdownMenu(isOpen, { isOpen = false }) {
                    val selectLarge = {
                        size = "Large"
                        isOpen = false
                    }
                    DropdownMenuItem({ Text("Large") }, selectLarge)
                }
            }
        }
        assertEquals("select" to "Small", waitForElement("Size").let { it["role"] to it["value"] })
        tapTarget("Size")
        tapTarget("Large")
        assertEquals("Large" to "Large", size to waitForElement("Size")["value"])
    }

    @Test
    fun `alert dialog covers the screen and its field is editable`() {
        var isOpen by mutableStateOf(true)
        var name by mutableStateOf("")
        setComposeContent {
            RecordingButton("Behind")
            if (isOpen) {
                AlertDialog(
                    onDismissRequest = { isOpen = false },
                    confirmButton = { RecordingButton("Save") },
                    title = { Text("Rename") },
                    text = { TextField(name, { name = it }, label = { Text("Name") }) },
                )
            }
        }
        assertEquals(listOf("dialog Rename", "field Name", "button Save"), getOutline())
        assertEquals("Rename", sendRequest("tap", "target" to "Behind")["error.cover.text"])
        enterText("Name", "Draft")
        tapTarget("Save")
        performAction("go_back")
        assertEquals(listOf("Draft", listOf("Save"), false), listOf<Any>(name, events, isOpen))
    }

    @Test
    fun `modal bottom sheet covers the screen and closes on go_back`() {
        var isOpen by mutableStateOf(false)
        setComposeContent {
            Button({ isOpen = true }) { Text("Open") }
            if (isOpen) ModalBottomSheet({ isOpen = false }) { RecordingButton("Share", Modifier.padding(40.dp)) }
        }
        tapTarget("Open")
        assertEquals("covered", getRefusalCode("tap", "target" to "Open"))
        tapTarget("Share")
        performAction("go_back")
        assertEquals(listOf<Any?>("Share") to false, events to isOpen)
    }

    @Test
    fun `date picker selects the tapped day`() {
        lateinit var picker: DatePickerState
        setComposeContent {
            picker = rememberDatePickerState(initialDisplayedMonthMillis = parseDateMillis("2024-01-01"))
            DatePickerDialog({}, { RecordingButton("OK") }) { DatePicker(picker) }
        }
        tapTarget("Change to next month")
        tapTarget("Thursday, February 29, 2024")
        assertEquals(true, waitForElement("Thursday, February 29, 2024")["selected"])
        tapTarget("OK")
        assertEquals(parseDateMillis("2024-02-29"), picker.selectedDateMillis)
        assertEquals(listOf<Any?>("OK"), events)
    }

    @Test
    fun `tabs and navigation bar items have the role tab`() {
        var tab by mutableStateOf(0)
        setComposeContent {
            PrimaryTabRow(tab) { repeat(2) { Tab(tab == it, { tab = it }, text = { Text("Tab $it") }) } }
            NavigationBar {
                NavigationBarItem(false, { events += "Inbox" }, { Badge { Text("3") } }, label = { Text("Inbox") })
            }
        }
        assertEquals(listOf("tab Tab 0", "tab Tab 1", "tab Inbox"), getOutline())
        tapTarget("Tab 1")
        tapTarget("Inbox")
        assertEquals(listOf(1, true, listOf("Inbox")), listOf(tab, waitForElement("Tab 1")["selected"], events))
    }

    @Test
    fun `navigation drawer is listed as a menu only while it is open`() {
        val drawer = DrawerState(DrawerValue.Closed)
        setComposeContent {
            val scope = rememberCoroutineScope()
            val sheet = @Composable {
                ModalDrawerSheet(Modifier.width(280.dp)) {
                    NavigationDrawerItem({ Text("Sent") }, false, { events += "Sent" })
                }
            }
            ModalNavigationDrawer(sheet, drawerState = drawer) {
                Button({ scope.launch { drawer.open() } }, Modifier.offset(x = 290.dp)) { Text("Open") }
            }
        }
        assertEquals("not_found", getRefusalCode("tap", "target" to "Sent"))
        tapTarget("Open")
        assertEquals("covered", getRefusalCode("tap", "target" to "Open"))
        performAction("tap", "text" to "Sent", "within" to mapOf("role" to "menu"))
        tapTarget("Close navigation menu")
        assertEquals(listOf<Any?>("Sent") to true, events to drawer.isClosed)
    }

    @Test
    fun `snackbar action receives a tap`() {
        val host = SnackbarHostState()
        setComposeContent {
            SnackbarHost(host)
            LaunchedEffect(host) { events += host.showSnackbar("Deleted", "Undo") }
        }
        assertTrue(isVisible("Deleted"))
        tapTarget("Undo")
        assertEquals(listOf<Any?>(SnackbarResult.ActionPerformed), events)
    }

    private fun parseDateMillis(date: String) = Instant.parse("${date}T00:00:00Z").toEpochMilli()
}
