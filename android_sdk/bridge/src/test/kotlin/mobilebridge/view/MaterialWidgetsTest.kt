package mobilebridge.view

import android.os.Bundle
import android.text.InputType
import android.view.Gravity
import android.view.LayoutInflater
import android.view.View
import android.view.ViewGroup
import android.widget.FrameLayout
import android.widget.TextView
import androidx.appcompat.widget.Toolbar
import androidx.coordinatorlayout.widget.CoordinatorLayout
import androidx.drawerlayout.widget.DrawerLayout
import androidx.fragment.app.Fragment
import androidx.recyclerview.widget.LinearLayoutManager
import androidx.recyclerview.widget.RecyclerView
import androidx.viewpager2.widget.ViewPager2
import com.google.android.material.appbar.AppBarLayout
import com.google.android.material.appbar.AppBarLayout.LayoutParams.SCROLL_FLAG_SCROLL
import com.google.android.material.appbar.AppBarLayout.ScrollingViewBehavior
import com.google.android.material.appbar.CollapsingToolbarLayout
import com.google.android.material.bottomsheet.BottomSheetDialog
import com.google.android.material.chip.Chip
import com.google.android.material.navigation.NavigationView
import com.google.android.material.slider.Slider
import com.google.android.material.snackbar.Snackbar
import com.google.android.material.tabs.TabLayout
import com.google.android.material.tabs.TabLayoutMediator
import com.google.android.material.textfield.MaterialAutoCompleteTextView
import com.google.android.material.textfield.TextInputEditText
import com.google.android.material.textfield.TextInputLayout
import kotlin.test.Test
import kotlin.test.assertContains
import kotlin.test.assertEquals
import kotlin.test.assertFalse
import kotlin.test.assertTrue

class OrderDetailFragment : Fragment() {
    override fun onCreateView(inflater: LayoutInflater, container: ViewGroup?, state: Bundle?): View =
        TextView(inflater.context).also { it.text = tag }
}

class MaterialWidgetsTest : AdapterTest() {
    @Test
    fun `toolbar overflow menu reports a tapped item`() {
        val toolbar = Toolbar(activity).apply {
            menu.add("Settings")
            setOnMenuItemClickListener { events.add(it.title) }
        }
        setContent(createColumn(toolbar))

        tapTarget("More options")
        waitForElement("Settings")
        waitForIdle()
        assertEquals(listOf("menu", "list", "item Settings"), getOutline())
        tapTarget("Settings")

        assertEquals<Any>(listOf("Settings"), events)
    }

    @Test
    fun `text input layout supplies the label and error of its field`() {
        val layout = TextInputLayout(activity).apply {
            hint = "Email"
            addView(TextInputEditText(context))
        }
        setContent(createColumn(layout))

        assertEquals("ada@", performAction("enter_text", "label" to "Email", "text" to "ada@")["value"])
        layout.error = "Not an address"

        assertEquals("ada@", layout.editText?.text.toString())
        assertEquals("Not an address", waitForElement("Email")["error"])
    }

    @Test
    fun `dropdown option is selected by tap and by set_value`() {
        val style = com.google.android.material.R.attr.textInputFilledExposedDropdownMenuStyle
        val layout = TextInputLayout(activity, null, style).apply { hint = "Fruit" }
        val dropdown = MaterialAutoCompleteTextView(layout.context).apply {
            inputType = InputType.TYPE_NULL
            setSimpleItems(arrayOf("Apple", "Pear", "Plum"))
            setOnItemClickListener { _, _, position, _ -> events += position }
        }
        setContent(createColumn(layout.apply { addView(dropdown) }))

        tapTarget("Fruit")
        waitForElement("Pear")
        waitForIdle()
        tapTarget("Pear")
        assertEquals(listOf("select", "Pear"), waitForElement("Fruit").let { listOf(it["role"], it["value"]) })
        assertEquals("Plum", performAction("set_value", "label" to "Fruit", "value" to "Plum")["element.value"])

        assertEquals<Any>(listOf(1, 2), events)
    }

    @Test
    fun `bottom sheet receives taps and closes on go_back`() {
        val sheet = BottomSheetDialog(activity).apply { setContentView(createColumn(createButton("Share"))) }
        setContent(createColumn(createButton("Open") { sheet.show() }))

        tapTarget("Open")
        assertEquals("covered", getRefusalCode("tap", "text" to "Open"))
        tapTarget("Share")
        performAction("go_back")

        assertEquals<Any>(listOf("Share"), events)
        assertFalse(sheet.isShowing)
    }

    @Test
    fun `snackbar action receives a tap`() {
        val screen = setContent(CoordinatorLayout(activity))
        Snackbar.make(screen, "Deleted", Snackbar.LENGTH_INDEFINITE).setAction("Undo") { events += "undone" }.show()

        waitForElement("Deleted")
        waitForIdle()
        tapTarget("Undo")

        assertEquals<Any>(listOf("undone"), events)
    }

    @Test
    fun `tabs and their pager stay synchronized`() {
        val pager = ViewPager2(activity).withSize()
        pager.adapter = TextAdapter(MutableList(3) { "Page $it" }, MATCH_PARENT)
        val tabs = TabLayout(activity)
        TabLayoutMediator(tabs, pager) { tab, position -> tab.text = "Tab $position" }.attach()
        setContent(createColumn(tabs, pager))

        tapTarget("Tab 1")
        assertEquals(listOf("button Page 1"), getOutline().filter { "Page" in it })
        val scrolled = performAction("scroll", "direction" to "right")

        assertEquals(listOf(390L, true), listOf(scrolled["moved"], scrolled["at_end"]))
        assertEquals(listOf("tab", true), waitForElement("Tab 2").let { listOf(it["role"], it["selected"]) })
    }

    @Test
    fun `open drawer covers the content and closes on go_back`() {
        val menu = NavigationView(activity).apply {
            menu.add("Inbox")
            setNavigationItemSelectedListener { events.add(it.title) }
        }
        val drawer = DrawerLayout(activity)
        drawer.addView(
            createColumn(
                createButton("Open") {
                    drawer.open()
                },
            ),
            DrawerLayout.LayoutParams(MATCH_PARENT, MATCH_PARENT),
        )
        drawer.addView(menu, DrawerLayout.LayoutParams(300, MATCH_PARENT, Gravity.START))
        setContent(drawer)
        assertFalse(isVisible("Inbox"))

        tapTarget("Open")
        assertEquals("menu", sendRequest("tap", "text" to "Open")["error.cover.role"])
        assertContains(getOutline(), "item Inbox")
        tapTarget("Inbox")
        performAction("go_back")

        assertEquals<Any>(listOf("Inbox"), events)
        assertFalse(drawer.isOpen)
    }

    @Test
    fun `scroll collapses the toolbar before the list moves and expands it again`() {
        val collapsing = CollapsingToolbarLayout(activity).apply { title = "Album" }
        val appBar = AppBarLayout(activity)
        appBar.addView(
            collapsing,
            AppBarLayout.LayoutParams(MATCH_PARENT, 400).apply {
                scrollFlags = SCROLL_FLAG_SCROLL
            },
        )
        val list = createRecyclerView(TextAdapter(MutableList(100) { "Song $it" }, 50))
        val screen = CoordinatorLayout(activity).apply {
            addView(appBar, MATCH_PARENT, WRAP_CONTENT)
            val listParams = CoordinatorLayout.LayoutParams(MATCH_PARENT, MATCH_PARENT)
            addView(list, listParams.apply { behavior = ScrollingViewBehavior() })
        }
        setContent(screen)
        assertTrue(isVisible("Album"))

        assertEquals(150L, performAction("scroll", "distance" to 150)["moved"])
        assertEquals(listOf(-300, 0), listOf(appBar.top, list.computeVerticalScrollOffset()))
        assertEquals(150L, performAction("scroll", "distance" to 150)["moved"])
        assertFalse(isVisible("Song 1"))

        assertEquals(300L, performAction("scroll", "direction" to "up", "distance" to 5_000)["moved"])
        assertEquals(0, appBar.top)
    }

    @Test
    fun `row keeps its ref when an earlier row is removed and loses it when recycled`() {
        val rows = TextAdapter(MutableList(100) { "Same" }, 50)
        setContent(createRecyclerView(rows))
        val thirdRef = sendRequest("find_element", "text" to "Same", "index" to 2)["element.ref"] as String

        rows.texts.removeAt(0)
        rows.notifyItemRemoved(0)
        waitForIdle()
        assertEquals(50L, waitForElement(thirdRef)["bounds.y"])
        performAction("scroll", "distance" to 2_000)

        assertEquals("stale_ref", getRefusalCode("tap", "ref" to thirdRef))
    }

    @Test
    fun `back stack fragments are routes`() {
        val container = setContent(FrameLayout(activity).apply { id = View.generateViewId() })
        for ((tag, name) in listOf("First" to "basket", "Second" to null)) {
            activity.supportFragmentManager.beginTransaction()
                .replace(container.id, OrderDetailFragment(), tag).addToBackStack(name).commit()
        }
        waitForIdle()
        assertEquals(listOf("test", "basket", "order_detail"), sendRequest("get_navigation_stack")["stack"])

        performAction("go_back")
        assertEquals(listOf("text First"), getOutline())
        performAction("go_back")

        assertEquals("at_root", getRefusalCode("go_back"))
        assertFalse(activity.isFinishing)
    }

    @Test
    fun `slider snaps to its step and only a checkable chip is a checkbox`() {
        val slider = Slider(activity).apply {
            tag = "volume"
            stepSize = 0.25f
            addOnChangeListener { _, value, _ -> events += value }
        }
        fun createChip(name: String, isToggle: Boolean) = Chip(activity).apply {
            text = name
            isCheckable = isToggle
        }
        setContent(createColumn(slider, createChip("Vegan", true), createChip("Help", false)))

        assertEquals(listOf("checkbox Vegan", "button Help"), getOutline().drop(1))
        assertEquals("0.75", performAction("set_value", "key" to "volume", "value" to 0.7)["element.value"])
        assertEquals(true, performAction("set_value", "text" to "Vegan", "value" to true)["element.checked"])

        assertEquals<Any>(listOf(0.75f), events)
    }

    private fun createRecyclerView(rows: TextAdapter) = RecyclerView(activity).apply {
        layoutManager = LinearLayoutManager(activity)
        adapter = rows
    }

    private inner class TextAdapter(val texts: MutableList<String>, val height: Int) :
        RecyclerView.Adapter<RecyclerView.ViewHolder>() {
        override fun getItemCount() = texts.size

        override fun onCreateViewHolder(parent: ViewGroup, type: Int) = object : RecyclerView.ViewHolder(
            createLabel("").withSize(MATCH_PARENT, height).apply {
                isClickable = true
            },
        ) {}

        override fun onBindViewHolder(holder: RecyclerView.ViewHolder, position: Int) {
            (holder.itemView as TextView).text = texts[position]
        }
    }
}
