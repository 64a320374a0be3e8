package mobilebridge.reference.views

import android.content.Context
import android.graphics.Canvas
import android.graphics.Color
import android.graphics.Paint
import android.util.AttributeSet
import android.view.MotionEvent
import android.view.View
import mobilebridge.MobileBridge
import java.io.Closeable

/** A custom-drawn button, as in a game or a chart. View traversal cannot identify it, so it registers itself. */
class PaintedButton(context: Context, attributes: AttributeSet?) : View(context, attributes) {
    var onTap: () -> Unit = {}

    private var registration: Closeable? = null
    private val textPaint = Paint(Paint.ANTI_ALIAS_FLAG).apply {
        color = Color.WHITE
        textAlign = Paint.Align.CENTER
        textSize = 14 * resources.displayMetrics.density
    }

    override fun onAttachedToWindow() {
        super.onAttachedToWindow()
        registration = MobileBridge.register(this, key = KEY, text = TEXT)
    }

    override fun onDetachedFromWindow() {
        registration?.close()
        super.onDetachedFromWindow()
    }

    override fun onDraw(canvas: Canvas) {
        canvas.drawColor(Color.DKGRAY)
        canvas.drawText(TEXT, width / 2f, (height - textPaint.ascent() - textPaint.descent()) / 2, textPaint)
    }

    override fun onTouchEvent(event: MotionEvent): Boolean {
        if (event.actionMasked == MotionEvent.ACTION_UP) onTap()
        return true
    }

    companion object {
        const val KEY = "painted_button"
        private const val TEXT = "Painted"
    }
}
