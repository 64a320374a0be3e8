package mobilebridge.view

import android.content.Context
import android.graphics.Rect
import android.os.Bundle
import android.view.MotionEvent
import android.view.View
import androidx.core.view.ViewCompat
import androidx.core.view.accessibility.AccessibilityNodeInfoCompat
import androidx.customview.widget.ExploreByTouchHelper
import kotlin.test.Test
import kotlin.test.assertEquals

class AccessibilityNodesTest : AdapterTest() {
    /** Has one cell for each of [CELL_NAMES], side by side: a button, a checkbox and a disabled button. */
    private inner class CellStrip(context: Context) : View(context) {
        var isRepeating = false

        init {
            ViewCompat.setAccessibilityDelegate(this, CellHelper(this))
        }

        override fun onTouchEvent(event: MotionEvent): Boolean {
            if (event.action != MotionEvent.ACTION_UP) return true
            val index = (event.x * CELL_NAMES.size / width).toInt()
            if (index == 1) isRepeating = !isRepeating
            events += CELL_NAMES[index]
            return true
        }
    }

    private class CellHelper(private val strip: CellStrip) : ExploreByTouchHelper(strip) {
        override fun getVirtualViewAt(x: Float, y: Float) = INVALID_ID

        override fun getVisibleVirtualViews(ids: MutableList<Int>) {
            ids += CELL_NAMES.indices.map { FIRST_CELL_ID + it }
        }

        @Suppress("DEPRECATION") // ExploreByTouchHelper requires the bounds in the parent.
        override fun onPopulateNodeForVirtualView(id: Int, info: AccessibilityNodeInfoCompat) {
            val index = id - FIRST_CELL_ID
            val cellWidth = strip.width / CELL_NAMES.size
            info.contentDescription = CELL_NAMES[index]
            info.setBoundsInParent(Rect(index * cellWidth, 0, (index + 1) * cellWidth, strip.height))
            info.addAction(AccessibilityNodeInfoCompat.ACTION_CLICK)
            info.isCheckable = index == 1
            info.isChecked = index == 1 && strip.isRepeating
            info.isEnabled = index != 2
        }

        override fun onPerformActionForVirtualView(id: Int, action: Int, arguments: Bundle?) = false
    }

    @Test
    fun `virtual nodes are listed with their states and receive touches`() {
        setContent(createColumn(createLabel("Player"), CellStrip(activity).withSize(height = 60)))

        assertEquals(listOf("text Player", "button Play", "checkbox Repeat", "button Skip"), getOutline())
        performAction("tap", "ref" to waitForElement("Play")["ref"])
        assertEquals(true, performAction("set_value", "target" to "Repeat", "value" to true)["element.checked"])
        assertEquals("disabled", getRefusalCode("tap", "target" to "Skip"))

        assertEquals<Any>(listOf("Play", "Repeat"), events)
    }

    private companion object {
        const val FIRST_CELL_ID = 500
        val CELL_NAMES = listOf("Play", "Repeat", "Skip")
    }
}
