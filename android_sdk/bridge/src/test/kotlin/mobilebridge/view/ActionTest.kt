package mobilebridge.view

import android.animation.ObjectAnimator
import android.animation.ValueAnimator
import android.app.Dialog
import android.graphics.BitmapFactory
import android.graphics.Color
import android.graphics.Insets
import android.graphics.Rect
import android.text.InputType
import android.util.Base64
import android.view.GestureDetector
import android.view.MotionEvent
import android.view.View
import android.view.WindowInsets
import android.view.WindowManager
import android.view.animation.LinearInterpolator
import android.view.inputmethod.EditorInfo
import android.widget.EditText
import android.widget.FrameLayout
import android.widget.LinearLayout
import android.widget.ScrollView
import androidx.core.widget.doAfterTextChanged
import mobilebridge.MobileBridge
import mobilebridge.ToolParam
import mobilebridge.core.rpc.RpcError
import org.robolectric.annotation.Config
import org.robolectric.util.ReflectionHelpers
import kotlin.test.Test
import kotlin.test.assertContains
import kotlin.test.assertEquals
import kotlin.test.assertFailsWith
import kotlin.test.assertFalse
import kotlin.test.assertTrue

class OrderHistoryActivity : TestActivity()

class ActionTest : AdapterTest() {
    @Test
    fun `sibling covers an element only if it consumes touches`() {
        val overlay = View(activity).apply { elevation = 100f }
        setContent(FrameLayout(activity).apply { listOf(overlay, createButton("Pay")).forEach(::addView) })

        tapTarget("Pay")
        overlay.setOnTouchListener { _, _ -> true }

        assertEquals("covered", getRefusalCode("tap", "text" to "Pay"))
        assertEquals<Any>(listOf("Pay"), events)
    }

    @Test
    fun `tap on a row avoids the button at its center`() {
        val row = LinearLayout(activity).withSize(MATCH_PARENT, 60).apply {
            addView(createLabel("Order").withSize(100))
            addView(createButton("Delete").withSize(200))
            setOnClickListener { events += "row" }
        }
        setContent(createColumn(row))

        assertEquals(listOf("button Order", "button Delete"), getOutline())
        tapTarget("Order")

        assertEquals<Any>(listOf("row"), events)
    }

    @Test
    fun `tap reaches a view in a scaled and translated parent`() {
        val inner = createColumn(createButton("Far").withSize(100, 40)).withSize(200, 200).apply {
            scaleX = 0.5f
            scaleY = 0.5f
            translationY = 600f
        }
        setContent(createColumn(inner))

        val bounds = tapTarget("Far")["element.bounds"]

        assertEquals(mapOf("x" to 50L, "y" to 350L, "width" to 50L, "height" to 20L), bounds)
        assertEquals<Any>(listOf("Far"), events)
    }

    @Test
    fun `animating element is refused with moving until it stops`() {
        val target = createButton("Target")
        val animator = ObjectAnimator.ofFloat(target, View.TRANSLATION_Y, 1_000f).setDuration(600_000).apply {
            interpolator = LinearInterpolator()
            repeatCount = ValueAnimator.INFINITE
        }
        setContent(createColumn(createButton("Start") { animator.start() }, target))

        sendRequest("tap", "text" to "Start")
        val idleStatus = sendRequest("wait_for_idle", "timeout" to 300)
        assertEquals(false, idleStatus["idle"])
        assertEquals("moving", getRefusalCode("tap", "text" to "Target"))
        assertEquals(true, sendRequest("wait_for_idle", "ignore" to listOf(waitForElement("Target")["ref"]))["idle"])
        animator.cancel()
        waitForIdle()
        tapTarget("Target")

        assertEquals<Any>(listOf("Target"), events)
    }

    @Test
    fun `tap after a fling reaches its target`() {
        val rows = createColumn(*Array(60) { createButton("Row") { events += "tapped" } })
        val scroller = setContent(ScrollView(activity).apply { addView(rows) })

        performAction("swipe", "distance" to 150)
        assertTrue(
            scroller.scrollY > 150 * activity.resources.displayMetrics.density,
            "The swipe did not start a fling",
        )
        performAction("tap", "text" to "Row", "index" to 3)

        assertEquals<Any>(listOf("tapped"), events)
    }

    @Test
    fun `gesture detector receives long_press and swipe`() {
        val listener = object : GestureDetector.SimpleOnGestureListener() {
            override fun onDown(event: MotionEvent) = true

            override fun onLongPress(event: MotionEvent) {
                events += "held at ${event.rawX.toInt()}"
            }

            override fun onScroll(down: MotionEvent?, event: MotionEvent, dx: Float, dy: Float) = events.add(dx > 0)
        }
        val detector = GestureDetector(activity, listener)
        setContent(createLabel("Pad")).setOnTouchListener { _, event -> detector.onTouchEvent(event) }

        performAction("long_press", "text" to "Pad")
        performAction("swipe", "text" to "Pad", "direction" to "left")

        assertEquals(listOf<Any?>("held at 390", true), events.distinct())
    }

    @Test
    fun `exception in a touch handler crashes the app`() {
        setContent(createLabel("Pad")).setOnTouchListener { _, event ->
            check(event.action != MotionEvent.ACTION_DOWN) { "boom" }
            true
        }

        assertEquals("boom", assertFailsWith<IllegalStateException> { tapTarget("Pad") }.message)
    }

    @Test
    fun `enter focuses the next field and escape clears the focus`() {
        val fields = listOf("First", "Second").map { name ->
            EditText(activity).apply {
                hint = name
                inputType = InputType.TYPE_CLASS_TEXT
                imeOptions = EditorInfo.IME_ACTION_NEXT
            }
        }
        setContent(createColumn(*fields.toTypedArray()))

        performAction("enter_text", "label" to "First", "text" to "one")
        performAction("press_key", "key" to "enter")
        performAction("enter_text", "text" to "two")
        performAction("press_key", "key" to "escape")

        assertEquals(listOf("one", "two"), fields.map { it.text.toString() })
        assertEquals("no_focus", getRefusalCode("press_key", "key" to "x"))
    }

    @Test
    @Config(sdk = [36])
    fun `keyboard covers the elements behind it`() {
        setContent(createColumn(View(activity).withSize(MATCH_PARENT, 700), createButton("Send")))
        showKeyboard()

        val response = sendRequest("tap", "text" to "Send")

        assertEquals(listOf("keyboard", 544L), listOf(response["error.cover.role"], response["error.cover.bounds.y"]))
        assertEquals("covered", getRefusalCode("tap_at", "x" to 100, "y" to 720))
    }

    @Test
    @Config(sdk = [36])
    fun `enter_text ignores the keyboard only for the focused field`() {
        val fields = listOf("Focused", "Other").map { name -> EditText(activity).apply { hint = name } }
        setContent(createColumn(View(activity).withSize(MATCH_PARENT, 600), *fields.toTypedArray()))
        fields.first().requestFocus()
        waitForIdle()
        showKeyboard()

        assertEquals("covered", getRefusalCode("enter_text", "label" to "Other", "text" to "b"))
        assertEquals("a", sendRequest("enter_text", "label" to "Focused", "text" to "a")["value"])
        assertEquals(listOf("a", ""), fields.map { it.text.toString() })
    }

    @Test
    fun `tap_at rejects a count of 2 with a duration`() {
        setContent(createButton("Pay"))

        val response = sendRequest("tap_at", "x" to 50, "y" to 50, "count" to 2, "duration" to 600)

        assertEquals(RpcError.INVALID_PARAMS.toLong(), response["code"])
        assertEquals(emptyList(), events)
    }

    @Test
    fun `visible password field is redacted`() {
        val field = EditText(activity).apply {
            hint = "Password"
            inputType = InputType.TYPE_CLASS_TEXT or InputType.TYPE_TEXT_VARIATION_VISIBLE_PASSWORD
            doAfterTextChanged { MobileBridge.log("typed $it") }
        }
        setContent(createColumn(field))

        val responses =
            listOf(
                performAction("enter_text", "label" to "Password", "text" to "hunter2"),
                sendRequest("inspect"),
                sendRequest("get_logs"),
            )

        assertEquals("hunter2", field.text.toString())
        assertFalse("hunter2" in responses.toString())
        assertContains(responses.last().toString(), "typed •••")
    }

    @Test
    @Config(sdk = [28, 36]) // Robolectric renders pixels from API 26.
    fun `screenshot composes all windows and blacks out a secure one`() {
        setContent(View(activity).apply { setBackgroundColor(Color.RED) })
        val dialog = Dialog(activity).apply {
            val content = View(activity).apply { setBackgroundColor(Color.BLUE) }
            setContentView(content, FrameLayout.LayoutParams(400, 400))
            window?.setDimAmount(0.5f)
            show()
        }
        waitForIdle()
        fun readCornerAndCenterPixels(): List<Int> {
            val png = Base64.decode(sendRequest("screenshot")["image"] as String, Base64.DEFAULT)
            return BitmapFactory.decodeByteArray(png, 0, png.size).run { listOf(getPixel(5, 100), getPixel(195, 422)) }
        }

        assertEquals(listOf(Color.rgb(128, 0, 0), Color.BLUE), readCornerAndCenterPixels())
        dialog.window?.addFlags(WindowManager.LayoutParams.FLAG_SECURE)
        assertEquals(Color.BLACK, readCornerAndCenterPixels().last())
    }

    @Test
    fun `activities are routes and a stopped activity leaves the tree`() {
        setContent(createColumn(createButton("History")))
        val ref = waitForElement("History")["ref"]

        headlessSystem.launch(OrderHistoryActivity::class.java)
        waitForIdle()
        assertEquals(listOf("test", "order_history"), sendRequest("get_navigation_stack")["stack"])
        assertEquals("stale_ref", getRefusalCode("tap", "ref" to ref))
        performAction("go_back")

        assertEquals("test", sendRequest("get_route")["route"])
        assertEquals("not_found", getRefusalCode("open_link", "url" to "nowhere://at.all"))
        MobileBridge.routes { listOf("own") }
        assertEquals("own", sendRequest("inspect")["route"])
    }

    @Test
    fun `registered element is tapped at its bounds until it is unregistered`() {
        val canvas = setContent(View(activity))
        canvas.setOnTouchListener { _, event -> events.add(event.x to event.y) }
        val bounds = Rect(0, 0, 100, 100)
        val pin = MobileBridge.register(canvas, key = "pin", bounds = bounds)
        MobileBridge.register(canvas, text = "Zoom") { events += "zoomed" }
        bounds.offset(200, 0)

        tapTarget("pin")
        tapTarget("Zoom")
        pin.close()

        assertEquals(listOf<Any?>(250f to 50f, "zoomed"), events.distinct())
        assertEquals(listOf("button Zoom"), getOutline())
    }

    @Test
    fun `tool receives typed arguments and rejects invalid ones`() {
        val count = ToolParam.integer("count")
        val note = ToolParam.string("note").optional()
        MobileBridge.tool("echo", "Echoes.", count, note) { listOf(it[count] + 1, it[note]) }
        MobileBridge.tool("odd", "Returns a value that is not serializable.") { activity }

        assertEquals(
            listOf(6L, null),
            sendRequest("call_tool", "name" to "echo", "args" to mapOf("count" to 5.0))["result"],
        )
        val outOfRange = sendRequest("call_tool", "name" to "echo", "args" to mapOf("count" to 1e10))
        assertEquals(RpcError.INVALID_PARAMS.toLong(), outOfRange["code"])
        assertContains("${outOfRange["message"]}", "args.count")
        assertEquals("tool_failed", getRefusalCode("call_tool", "name" to "odd"))
    }

    private fun showKeyboard() {
        val insets = WindowInsets.Builder().setInsets(WindowInsets.Type.ime(), Insets.of(0, 0, 0, 600)).build()
        ReflectionHelpers.setField(activity.window.decorView.parent, "mLastWindowInsets", insets)
    }
}
