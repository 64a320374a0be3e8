package mobilebridge.view

import android.app.AlertDialog
import android.app.DatePickerDialog
import android.text.SpannableString
import android.text.method.LinkMovementMethod
import android.text.style.ClickableSpan
import android.view.Gravity
import android.view.View
import android.widget.AdapterView
import android.widget.ArrayAdapter
import android.widget.ListView
import android.widget.NumberPicker
import android.widget.PopupMenu
import android.widget.PopupWindow
import android.widget.SearchView
import android.widget.Spinner
import org.robolectric.annotation.Config
import kotlin.test.Test
import kotlin.test.assertContains
import kotlin.test.assertEquals
import kotlin.test.assertFalse

class FrameworkWidgetsTest : AdapterTest() {
    @Test
    fun `alert dialog covers the screen until a button is tapped`() {
        val dialog = AlertDialog.Builder(activity).setTitle("Discard?").setMessage("It is not saved.")
            .setPositiveButton("Discard") { _, _ -> events += "discarded" }
        setContent(createColumn(createButton("Close") { dialog.show() }))

        tapTarget("Close")
        assertEquals(listOf("dialog Discard?", "text It is not saved.", "button Discard #button1"), getOutline())
        assertEquals("Discard?", sendRequest("tap", "text" to "Close")["error.cover.text"])
        tapTarget("Discard")

        headlessSystem.runUntil { events == listOf("discarded") }
        assertEquals(listOf("button Close"), getOutline())
    }

    @Test
    fun `single-choice dialog item has the role radio`() {
        AlertDialog.Builder(activity)
            .setSingleChoiceItems(arrayOf("Small", "Large"), 0) { _, index -> events += index }
            .show()
        waitForIdle()

        val response = performAction("set_value", "text" to "Large", "value" to true)

        assertEquals(listOf("radio", true), listOf(response["element.role"], response["element.checked"]))
        assertEquals<Any>(listOf(1), events)
    }

    @Test
    fun `date picker reports the tapped day`() {
        val listener = DatePickerDialog.OnDateSetListener { _, year, month, day ->
            events.addAll(listOf(year, month, day))
        }
        DatePickerDialog(activity, listener, 2024, 0, 10).show()
        waitForIdle()

        tapTarget("Next month")
        waitForElement("29 February 2024")
        waitForIdle()
        tapTarget("29")
        tapTarget("OK")

        headlessSystem.runUntil { events.isNotEmpty() }
        assertEquals<Any>(listOf(2024, 1, 29), events)
    }

    @Test
    fun `spinner option is selected by tap and by set_value`() {
        val rowLayout = android.R.layout.simple_spinner_dropdown_item
        val spinner = Spinner(activity).apply {
            tag = "size"
            adapter = object : ArrayAdapter<String>(activity, rowLayout, listOf("S", "M", "L", "Sold out")) {
                override fun isEnabled(position: Int) = position < 3
            }
        }
        setContent(createColumn(spinner))
        spinner.onItemSelectedListener = object : AdapterView.OnItemSelectedListener {
            override fun onItemSelected(parent: AdapterView<*>?, view: View?, position: Int, id: Long) {
                events += position
            }

            override fun onNothingSelected(parent: AdapterView<*>?) {}
        }

        tapTarget("size")
        assertEquals(listOf("menu", "list"), getOutline().take(2))
        tapTarget("M")
        assertEquals("M", waitForElement("size")["value"])
        assertEquals("L", performAction("set_value", "key" to "size", "value" to "l")["element.value"])

        assertEquals<Any>(listOf(1, 2), events)
        assertEquals("invalid_value", getRefusalCode("set_value", "key" to "size", "value" to "XL"))
        assertEquals("disabled", getRefusalCode("set_value", "key" to "size", "value" to "Sold out"))
    }

    @Test
    fun `popup menu closes on go_back and reports a tapped item`() {
        val moreButton = createButton("More") { anchor ->
            PopupMenu(activity, anchor).apply {
                menu.add("Rename")
                menu.add("Archive").isEnabled = false
                setOnMenuItemClickListener { events.add(it.title) }
            }.show()
        }
        setContent(createColumn(moreButton))

        tapTarget("More")
        assertEquals(listOf("menu", "list", "item Rename", "item Archive"), getOutline())
        assertEquals("disabled", getRefusalCode("tap", "text" to "Archive"))
        performAction("go_back")
        assertEquals(true, sendRequest("wait_for_gone", "role" to "menu", "timeout" to TIMEOUT_MILLIS)["gone"])
        tapTarget("More")
        sendRequest("tap", "text" to "Rename")

        assertEquals<Any>(listOf("Rename"), events)
    }

    @Test
    fun `non-focusable popup is a group and is ignored by go_back`() {
        val anchor = setContent(createColumn(createButton("Save")))
        PopupWindow(createColumn(createLabel("New")), 200, 100).showAtLocation(anchor, Gravity.CENTER, 0, 0)
        waitForIdle()

        assertEquals(listOf("button Save", "group", "text New"), getOutline())
        assertEquals("at_root", getRefusalCode("go_back"))
    }

    @Test
    fun `search view submits the entered query`() {
        val search = SearchView(activity).apply { queryHint = "Find a song" }
        search.setOnQueryTextListener(
            object : SearchView.OnQueryTextListener {
                override fun onQueryTextSubmit(query: String?) = events.add(query)

                override fun onQueryTextChange(text: String?) = false
            },
        )
        setContent(createColumn(search))

        tapTarget("Search")
        performAction("enter_text", "target" to "search_src_text", "text" to "你好 🎵")
        performAction("press_key", "key" to "backspace")
        performAction("press_key", "key" to "!")
        performAction("press_key", "key" to "Enter")

        assertEquals<Any>(listOf("你好 !"), events)
    }

    @Test
    fun `set_value on a number picker calls its listener`() {
        val picker = NumberPicker(activity).apply {
            tag = "guests"
            minValue = 1
            maxValue = 30
            setOnValueChangedListener { _, _, value -> events += value }
        }
        setContent(createColumn(picker))

        assertEquals("25", performAction("set_value", "key" to "guests", "value" to 25)["element.value"])
        assertEquals("3", performAction("set_value", "key" to "guests", "value" to "3")["element.value"])

        assertEquals(3, events.last())
        assertEquals("invalid_value", getRefusalCode("set_value", "key" to "guests", "value" to 31))
    }

    @Test
    fun `list view scrolls an exact distance and a recycled row has a stale ref`() {
        val list = ListView(activity).apply {
            adapter = ArrayAdapter(activity, android.R.layout.simple_list_item_1, List(200) { "Same" })
            setOnItemClickListener { _, _, position, _ -> events += position }
        }
        setContent(list)
        val firstRef = sendRequest("find_element", "text" to "Same", "index" to 0)["element.ref"]

        assertEquals(3_000L, performAction("scroll", "distance" to 3_000)["moved"])
        assertEquals("stale_ref", getRefusalCode("tap", "ref" to firstRef))
        sendRequest("tap", "text" to "Same", "index" to 1)
        assertEquals<Any>(listOf(list.firstVisiblePosition + 1), events)

        val upwardScroll = performAction("scroll", "direction" to "up", "distance" to 1e9)
        assertEquals(listOf(3_000L, true), listOf(upwardScroll["moved"], upwardScroll["at_end"]))
        assertFalse(list.canScrollList(-1))
    }

    @Test
    @Config(sdk = [28, 36]) // Robolectric measures text accurately from API 26.
    fun `tap on a link span calls its listener`() {
        val link = object : ClickableSpan() {
            override fun onClick(widget: View) {
                events += "terms"
            }
        }
        val text = createLabel("").apply {
            text = SpannableString("I accept the terms of use").apply { setSpan(link, 13, 18, 0) }
            movementMethod = LinkMovementMethod.getInstance()
        }
        setContent(createColumn(text))

        assertContains(getOutline(), "link terms")
        tapTarget("terms")

        assertEquals<Any>(listOf("terms"), events)
    }
}
