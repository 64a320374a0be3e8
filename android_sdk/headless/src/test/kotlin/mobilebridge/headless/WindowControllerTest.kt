package mobilebridge.headless

import android.app.Dialog
import android.graphics.Rect
import android.view.Gravity
import android.view.View
import android.view.ViewGroup.LayoutParams
import android.view.Window
import android.webkit.WebView
import android.widget.EditText
import android.widget.LinearLayout
import android.widget.Magnifier
import android.widget.PopupWindow
import android.widget.ScrollView
import org.junit.Test
import org.robolectric.annotation.Config
import kotlin.test.assertEquals
import kotlin.test.assertFalse
import kotlin.test.assertNull
import kotlin.test.assertSame

class WindowControllerTest : HeadlessSystemTestBase() {
    private val View.screenBounds: Rect
        get() = IntArray(2).also(::getLocationOnScreen).let { (x, y) -> Rect(x, y, x + width, y + height) }

    private fun showDialog(content: View, gravity: Int = Gravity.CENTER) = Dialog(firstActivity).apply {
        requestWindowFeature(Window.FEATURE_NO_TITLE)
        setContentView(content, LayoutParams(300, 200))
        window!!.setGravity(gravity)
        show()
        system.runUntil { content.hasWindowFocus() }
    }

    @Test
    fun `activity window fills the screen`() {
        assertEquals(Rect(0, 0, 780, 1688), firstActivity.window.decorView.screenBounds)
    }

    @Test
    fun `dialog gains focus and returns it when dismissed`() {
        val dialog = showDialog(View(firstActivity))
        assertFalse(firstActivity.hasWindowFocus())

        dialog.dismiss()
        system.runUntil { firstActivity.hasWindowFocus() }
    }

    @Test
    fun `dialog is positioned by its gravity`() {
        val centeredBounds = showDialog(View(firstActivity)).window!!.decorView.screenBounds
        val bottomBounds = showDialog(View(firstActivity), Gravity.BOTTOM).window!!.decorView.screenBounds

        assertEquals(390 to 844, centeredBounds.centerX() to centeredBounds.centerY())
        assertEquals(1688, bottomBounds.bottom)
    }

    @Test
    fun `popup in a dialog is positioned below its anchor`() {
        val anchor = View(firstActivity).also(::showDialog)
        val content = View(firstActivity)

        PopupWindow(content, 100, 100, true).showAsDropDown(anchor)
        system.runUntil { content.hasWindowFocus() }

        assertEquals(anchor.screenBounds.left, content.screenBounds.left)
        assertEquals(anchor.screenBounds.bottom, content.screenBounds.top)
    }

    @Test
    fun `finishing an activity removes its dialogs and popups`() {
        val content = View(firstActivity)
        PopupWindow(content, 100, 100, true).showAsDropDown(View(firstActivity).also(::showDialog))
        system.runUntil { content.hasWindowFocus() }

        firstActivity.finish()
        val secondActivity = system.launch(SecondActivity::class.java)

        system.runUntil { rootViews == listOf(secondActivity.window.decorView) }
    }

    @Test
    @Config(sdk = [36])
    fun `magnifier is not shown`() {
        val magnifier = Magnifier.Builder(firstActivity.content).build()

        magnifier.show(10f, 10f)

        assertNull(magnifier.position)
    }

    @Test
    fun `draw pass advances a smooth scroll to its target`() {
        val column = LinearLayout(firstActivity).apply { addView(View(firstActivity), 100, 5000) }
        val scrollView = ScrollView(firstActivity).apply { addView(column) }
        firstActivity.content.addView(scrollView)
        system.runUntil { scrollView.isLaidOut }

        scrollView.smoothScrollTo(0, 1000)
        system.runUntil { scrollView.scrollY == 1000 }
    }

    @Test
    fun `WebView has the size that its parent assigns`() {
        val webView = WebView(firstActivity).also { firstActivity.content.addView(it, 200, 100) }
        system.runUntil { !firstActivity.content.isLayoutRequested }

        assertEquals(Rect(0, 0, 200, 100), webView.screenBounds)
    }

    @Test
    fun `currentFocus returns the focused view`() {
        val field = EditText(firstActivity).also(firstActivity.content::addView)
        system.runUntil { field.isLaidOut }
        field.requestFocus()

        assertSame(field, firstActivity.currentFocus)
    }
}
