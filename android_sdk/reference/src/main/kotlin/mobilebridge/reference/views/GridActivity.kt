package mobilebridge.reference.views

import android.content.Context
import android.os.Bundle
import android.view.Gravity
import android.view.View
import android.view.ViewGroup
import android.view.ViewGroup.LayoutParams.MATCH_PARENT
import android.widget.Button
import android.widget.FrameLayout
import android.widget.PopupWindow
import android.widget.TextView
import mobilebridge.reference.R
import mobilebridge.reference.state.GridModel
import mobilebridge.reference.state.Screen
import mobilebridge.reference.state.appState

class GridActivity : ScreenActivity(R.layout.grid) {
    private val popups = mutableListOf<PopupWindow>()

    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        val model = GridModel(appState, screen as Screen.Grid)
        val statusView = findViewById<TextView>(R.id.grid_text)
        model.statusText.observe(this) { statusView.text = it }
        val innermostLayer = model.layerKeys.fold(statusView.parent as ViewGroup) { outer, key ->
            FrameLayout(this).apply { tag = key }.also { outer.addView(it, MATCH_PARENT, MATCH_PARENT) }
        }
        innermostLayer.addView(CellGrid(this, model), MATCH_PARENT, MATCH_PARENT)
        // Posted, because a popup requires its parent window to be attached.
        statusView.post {
            model.windowTitles.forEachIndexed { index, title -> showPopup(title, index, anchor = statusView) }
        }
    }

    override fun onDestroy() {
        popups.forEach(PopupWindow::dismiss)
        super.onDestroy()
    }

    private fun showPopup(title: String, index: Int, anchor: View) {
        if (isDestroyed) return
        val sizePx = (GridModel.WINDOW_SIZE_DP * resources.displayMetrics.density).toInt()
        val label = TextView(this).apply {
            textSize = 6f
            text = title
        }
        popups += PopupWindow(label, sizePx, sizePx).apply {
            showAtLocation(anchor, Gravity.TOP or Gravity.END, index * sizePx, anchor.top)
        }
    }
}

/** Fills its bounds with buttons of equal size. They are unstyled, because there can be 25,000 of them. */
private class CellGrid(context: Context, private val model: GridModel) : ViewGroup(context) {
    init {
        for (cell in 1..model.cellCount) {
            val button = Button(context, null, 0).apply {
                tag = model.getCellKey(cell)
                gravity = Gravity.CENTER
                textSize = 8f
                text = model.getCellTitle(cell)
                setOnClickListener { model.onTap(cell) }
            }
            addView(button)
        }
    }

    override fun onLayout(changed: Boolean, left: Int, top: Int, right: Int, bottom: Int) {
        val cellWidth = width / model.columnCount
        val cellHeight = height / model.rowCount
        for (index in 0 until childCount) {
            val x = index % model.columnCount * cellWidth
            val y = index / model.columnCount * cellHeight
            getChildAt(index).apply {
                measure(createExactSpec(cellWidth), createExactSpec(cellHeight))
                layout(x, y, x + cellWidth, y + cellHeight)
            }
        }
    }

    private fun createExactSpec(sizePx: Int) = MeasureSpec.makeMeasureSpec(sizePx, MeasureSpec.EXACTLY)
}
