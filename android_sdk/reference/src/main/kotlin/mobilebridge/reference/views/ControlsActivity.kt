package mobilebridge.reference.views

import android.graphics.Rect
import android.os.Bundle
import android.view.MotionEvent
import android.view.View
import android.view.ViewGroup
import android.view.animation.LinearInterpolator
import android.widget.Button
import android.widget.EditText
import android.widget.SeekBar
import android.widget.TextView
import androidx.appcompat.widget.PopupMenu
import androidx.recyclerview.widget.RecyclerView
import mobilebridge.reference.R
import mobilebridge.reference.state.ControlsModel
import mobilebridge.reference.state.ControlsState
import mobilebridge.reference.state.appState

class ControlsActivity : ScreenActivity(R.layout.controls) {
    private lateinit var model: ControlsModel
    private var menu: PopupMenu? = null
    private var renderedState = ControlsState()
    private val density get() = resources.displayMetrics.density
    private val View.key: String get() = resources.getResourceEntryName(id)

    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        model = ControlsModel(appState)
        attachListeners(findViewById(R.id.controls_scroll))
        findViewById<View>(R.id.menu_button).setOnClickListener(::openMenu)
        findViewById<View>(R.id.hold_target).setOnLongClickListener {
            model.onLongPress()
            true
        }
        trackDrag(R.id.swipe_area) { dx, dy, _ -> model.onSwipe(dx, dy) }
        trackDrag(R.id.drag_source) { _, _, upEvent ->
            if (upEvent.isOver(findViewById(R.id.drop_target))) model.onDrop()
        }
        findViewById<RecyclerView>(R.id.carousel_a).adapter = CardAdapter(ControlsModel.getCardTitles('A'))
        findViewById<RecyclerView>(R.id.carousel_b).adapter = CardAdapter(ControlsModel.getCardTitles('B'))
        model.controls.observe(this, ::renderState)
    }

    override fun onDestroy() {
        menu?.dismiss()
        model.close()
        super.onDestroy()
    }

    /** Reports the input of [view] and its descendants to the model, with each control's key. */
    private fun attachListeners(view: View) {
        when {
            view is EditText -> view.setInputListeners(
                onTextChange = { model.onTextChange(view.key, it) },
                onSubmit = { model.onSubmit(view.key) },
            )

            view is SeekBar -> view.setOnSeekBarChangeListener(VolumeListener())

            view is PaintedButton -> view.onTap = { model.onTap(PaintedButton.KEY) }

            view is ViewGroup -> repeat(view.childCount) { attachListeners(view.getChildAt(it)) }

            view.isClickable -> view.setOnClickListener { model.onTap(view.key) }
        }
    }

    private fun renderState(controls: ControlsState) {
        findViewById<TextView>(R.id.counter_text).text = controls.counterText
        findViewById<View>(R.id.late_text).visibility = if (controls.isLateTextVisible) View.VISIBLE else View.GONE
        if (controls.isShiftedRight != renderedState.isShiftedRight) {
            findViewById<View>(R.id.moving_button).animate()
                .translationX(if (controls.isShiftedRight) ControlsModel.SLIDE_DISTANCE_DP * density else 0f)
                .setDuration(ControlsModel.SLIDE_DURATION_MILLIS.toLong())
                .setInterpolator(LinearInterpolator())
        }
        renderedState = controls
    }

    private fun openMenu(button: View) {
        model.onTap(button.key)
        menu = PopupMenu(this, button).apply {
            ControlsModel.MENU_ITEMS.forEach { menu.add(it) }
            setOnMenuItemClickListener { item ->
                model.onTap(item.title.toString())
                true
            }
            show()
        }
    }

    /** Consumes a drag on the view [id] so that the parent does not scroll. Passes its offset in dp to [onRelease]. */
    private fun trackDrag(id: Int, onRelease: (dx: Float, dy: Float, upEvent: MotionEvent) -> Unit) {
        var startX = 0f
        var startY = 0f
        findViewById<View>(id).setOnTouchListener { view, event ->
            if (event.actionMasked == MotionEvent.ACTION_DOWN) {
                view.parent.requestDisallowInterceptTouchEvent(true)
                startX = event.x
                startY = event.y
            } else if (event.actionMasked == MotionEvent.ACTION_UP) {
                onRelease((event.x - startX) / density, (event.y - startY) / density, event)
            }
            true
        }
    }

    private fun MotionEvent.isOver(view: View): Boolean {
        val (left, top) = IntArray(2).also(view::getLocationOnScreen)
        return Rect(left, top, left + view.width, top + view.height).contains(rawX.toInt(), rawY.toInt())
    }

    private inner class VolumeListener : SeekBar.OnSeekBarChangeListener {
        override fun onProgressChanged(slider: SeekBar, progress: Int, fromUser: Boolean) =
            model.onVolumeChange(progress)

        override fun onStartTrackingTouch(slider: SeekBar) = Unit

        override fun onStopTrackingTouch(slider: SeekBar) = Unit
    }

    private class CardViewHolder(val button: Button) : RecyclerView.ViewHolder(button)

    private inner class CardAdapter(private val titles: List<String>) : RecyclerView.Adapter<CardViewHolder>() {
        override fun getItemCount() = titles.size

        override fun onCreateViewHolder(parent: ViewGroup, viewType: Int) =
            CardViewHolder(layoutInflater.inflate(R.layout.controls_card, parent, false) as Button)

        override fun onBindViewHolder(holder: CardViewHolder, position: Int) {
            holder.button.text = titles[position]
            holder.button.setOnClickListener { model.onTap(titles[position]) }
        }
    }
}
