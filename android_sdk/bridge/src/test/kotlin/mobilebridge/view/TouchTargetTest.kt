package mobilebridge.view

import android.text.SpannableString
import android.text.method.LinkMovementMethod
import android.text.style.ClickableSpan
import android.view.Gravity
import android.view.MotionEvent
import android.view.View
import android.view.ViewGroup
import android.widget.CheckBox
import android.widget.FrameLayout
import androidx.recyclerview.widget.LinearLayoutManager
import androidx.recyclerview.widget.RecyclerView
import kotlin.test.Test
import kotlin.test.assertEquals

/** A touch by name must not reach another control inside its target. */
class TouchTargetTest : AdapterTest() {
    /** Shows a row that has no click listener, a title at its start and a button at its center. */
    private fun showRow(): View {
        val title = createLabel("Stretch")
        val row = FrameLayout(activity).withSize(height = 60).apply {
            addView(title, FrameLayout.LayoutParams(WRAP_CONTENT, WRAP_CONTENT))
            addView(createButton("Done"), FrameLayout.LayoutParams(WRAP_CONTENT, MATCH_PARENT, Gravity.CENTER))
        }
        val list = RecyclerView(activity).apply { layoutManager = LinearLayoutManager(activity) }
        list.adapter = object : RecyclerView.Adapter<RecyclerView.ViewHolder>() {
            override fun getItemCount() = 1

            override fun onCreateViewHolder(parent: ViewGroup, type: Int) = object : RecyclerView.ViewHolder(row) {}

            override fun onBindViewHolder(holder: RecyclerView.ViewHolder, position: Int) {}
        }
        list.addOnItemTouchListener(
            object : RecyclerView.SimpleOnItemTouchListener() {
                override fun onInterceptTouchEvent(view: RecyclerView, event: MotionEvent): Boolean {
                    if (event.action == MotionEvent.ACTION_UP && event.x < title.right) events += "title"
                    return false
                }
            },
        )
        setContent(list)
        return title
    }

    @Test
    fun `tap and long press on a row touch its title instead of the button at its center`() {
        showRow()

        tapTarget("Stretch")
        performAction("long_press", "target" to "Stretch")

        assertEquals<Any>(listOf("title", "title"), events)
    }

    @Test
    fun `tap on a row whose title is clipped avoids the button`() {
        showRow().translationX = -1000f
        waitForIdle()

        tapTarget("Stretch")

        assertEquals(false, "Done" in events)
    }

    @Test
    fun `set_value avoids the link in a checkbox caption, and the link is a separate target`() {
        val caption = SpannableString("I have read the privacy policy")
        val link = object : ClickableSpan() {
            override fun onClick(widget: View) {
                widget.cancelPendingInputEvents()
                events += "link"
            }
        }
        caption.setSpan(link, caption.indexOf("privacy"), caption.length, 0)
        val checkBox = CheckBox(activity).apply {
            tag = "agree"
            text = caption
            movementMethod = LinkMovementMethod.getInstance()
            setOnCheckedChangeListener { _, isChecked -> events += isChecked }
        }
        setContent(createColumn(checkBox))

        performAction("set_value", "key" to "agree", "value" to true)
        tapTarget("privacy policy")

        assertEquals<Any>(listOf(true, "link"), events)
    }
}
