package mobilebridge.view

import android.content.Context
import android.view.Menu
import android.view.MenuItem
import android.widget.FrameLayout
import androidx.appcompat.view.ActionMode
import kotlin.test.Test
import kotlin.test.assertEquals

class ScreenStructureTest : AdapterTest() {
    private class CustomScroller(context: Context) : FrameLayout(context) {
        override fun computeVerticalScrollRange() = 2 * height
    }

    @Test
    fun `layout marked as a scroll container is a list only if it scrolls`() {
        val layout = createColumn(createLabel("Theme")).apply { isScrollContainer = true }
        val row = createColumn(layout).apply { setOnClickListener { events += "row" } }
        val scroller = CustomScroller(activity).withSize(height = 100).apply { isScrollContainer = true }
        setContent(createColumn(row, scroller))

        assertEquals(listOf("button Theme", "list"), getOutline())
    }

    @Test
    fun `go_back finishes an action mode in the root activity`() {
        setContent(createLabel("Inbox"))
        activity.startSupportActionMode(
            object : ActionMode.Callback {
                override fun onCreateActionMode(mode: ActionMode, menu: Menu) = true.also { mode.title = "1 selected" }

                override fun onPrepareActionMode(mode: ActionMode, menu: Menu) = false

                override fun onActionItemClicked(mode: ActionMode, item: MenuItem) = false

                override fun onDestroyActionMode(mode: ActionMode) {
                    events += "destroyed"
                }
            },
        )
        waitForElement("1 selected")

        performAction("go_back")

        assertEquals<Any>(listOf("destroyed"), events)
        assertEquals("at_root", getRefusalCode("go_back"))
        assertEquals(false, activity.isFinishing)
    }
}
