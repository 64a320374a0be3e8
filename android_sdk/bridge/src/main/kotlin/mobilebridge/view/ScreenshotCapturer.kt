package mobilebridge.view

import android.graphics.Bitmap
import android.graphics.Canvas
import android.graphics.Color
import android.graphics.Paint
import android.graphics.RectF
import android.os.Build
import android.os.Handler
import android.os.Looper
import android.view.PixelCopy
import android.view.SurfaceView
import android.view.View
import android.view.WindowManager.LayoutParams
import android.widget.TextView
import mobilebridge.core.common.Limits
import mobilebridge.core.tree.ElementTree
import mobilebridge.core.tree.Rect
import mobilebridge.core.tree.Refusal
import mobilebridge.core.tree.RefusalCode
import mobilebridge.core.tree.TreeNode
import mobilebridge.core.ui.Screenshot
import java.io.ByteArrayOutputStream
import java.util.concurrent.CountDownLatch
import java.util.concurrent.TimeUnit

/**
 * Composes all of the app's windows into one image.
 *
 * Construct it on the UI thread, which starts the pixel copies. Call [renderScreenshot] on another thread.
 */
internal class ScreenshotCapturer(windowStack: WindowStack, tree: ElementTree, scale: Float) {
    private val screenBounds = windowStack.screenBounds
    private val width = roundToPixels(screenBounds.width * scale)
    private val height = roundToPixels(screenBounds.height * scale)
    private val handler = Handler(Looper.getMainLooper())

    /** The operations from back to front, for a canvas scaled to dp. */
    private val drawOperations = ArrayList<(Canvas) -> Unit>()

    init {
        val exposedSecureFields = tree.nodes.filter { it.isSecure && it.isFilled && it.isVisible && !isFullyMasked(it) }
        windowStack.windows.forEachIndexed { windowIndex, window ->
            if (window.hasFlag(LayoutParams.FLAG_DIM_BEHIND)) {
                addFill(screenBounds, Color.argb((window.params.dimAmount * 255).toInt(), 0, 0, 0))
            }
            if (window.hasFlag(LayoutParams.FLAG_SECURE)) addFill(window.bounds, Color.BLACK) else addWindow(window)
            for (field in exposedSecureFields) {
                if (field.windowIndex == windowIndex) addFill(field.visibleBounds, Color.GRAY)
            }
        }
    }

    fun renderScreenshot(): Screenshot {
        val bitmap = Bitmap.createBitmap(width, height, Bitmap.Config.ARGB_8888)
        val canvas = Canvas(bitmap)
        canvas.drawColor(Color.BLACK)
        canvas.scale(width / screenBounds.width, height / screenBounds.height)
        drawOperations.forEach { it(canvas) }
        val png = ByteArrayOutputStream().also { bitmap.compress(Bitmap.CompressFormat.PNG, 100, it) }
        bitmap.recycle()
        return Screenshot(png.toByteArray(), width, height)
    }

    /**
     * A password field briefly displays the last character typed, and all characters if the app has a reveal toggle.
     */
    private fun isFullyMasked(field: TreeNode) =
        (field.handle.identity as? TextView)?.layout?.text?.all { it == '•' } == true

    /** Adds SurfaceViews first: each has its own surface, which is visible through a transparent area of the window. */
    private fun addWindow(window: AppWindow) {
        val surfaceViews = window.root.getVisibleSubtree().filterIsInstance<SurfaceView>()
        for (view in surfaceViews.filter { it.holder.surface.isValid }) {
            val (x, y) = IntArray(2).also(view::getLocationOnScreen)
            addView(view, window.windowStack.toDp(x, y, x + view.width, y + view.height)) { bitmap, onComplete ->
                PixelCopy.request(view, bitmap, { onComplete(it) }, handler)
            }
        }
        addView(window.root, window.bounds) { bitmap, onComplete ->
            when {
                !window.root.isHardwareAccelerated -> onComplete(PixelCopy.ERROR_SOURCE_INVALID)
                Build.VERSION.SDK_INT >= 34 -> copyAnyWindow(window.root, bitmap, onComplete)
                Build.VERSION.SDK_INT >= 26 -> copyWindow(window, bitmap, onComplete)
                else -> onComplete(PixelCopy.ERROR_SOURCE_INVALID)
            }
        }
    }

    /**
     * Captures [view] with [copyPixels]. If that fails, falls back to `View.draw`, which omits shadows and hardware
     * bitmaps.
     */
    private fun addView(view: View, bounds: Rect, copyPixels: (Bitmap, onComplete: (status: Int) -> Unit) -> Unit) {
        if (bounds.isEmpty) return
        val bitmap = Bitmap.createBitmap(view.width, view.height, Bitmap.Config.ARGB_8888)
        val copyCompleted = CountDownLatch(1)
        var failure: Throwable? = null
        val onComplete = { status: Int ->
            if (status != PixelCopy.SUCCESS) failure = runCatching { view.draw(Canvas(bitmap)) }.exceptionOrNull()
            copyCompleted.countDown()
        }
        try {
            copyPixels(bitmap, onComplete)
        } catch (_: IllegalArgumentException) {
            // The window has no surface yet.
            onComplete(PixelCopy.ERROR_SOURCE_NO_DATA)
        }
        drawOperations += { canvas ->
            if (!copyCompleted.await(Limits.REQUEST_TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)) {
                throw Refusal(RefusalCode.BUSY, "the UI thread did not finish copying the window's pixels")
            }
            // The exception's message is omitted: it comes from the app, and may contain a password.
            failure?.javaClass?.name?.let { errorType ->
                throw Refusal(RefusalCode.UNSUPPORTED, "a window could be neither copied nor drawn: $errorType")
            }
            canvas.drawBitmap(bitmap, null, bounds.toRectF(), Paint(Paint.FILTER_BITMAP_FLAG))
            bitmap.recycle()
        }
    }

    @NewerApi(26)
    private fun copyWindow(source: AppWindow, bitmap: Bitmap, onComplete: (Int) -> Unit) {
        val window = source.window ?: return onComplete(PixelCopy.ERROR_SOURCE_INVALID)
        PixelCopy.request(window, bitmap.pixelBounds, bitmap, { onComplete(it) }, handler)
    }

    @NewerApi(34)
    private fun copyAnyWindow(root: View, bitmap: Bitmap, onComplete: (Int) -> Unit) {
        val request = PixelCopy.Request.Builder.ofWindow(root)
            .setSourceRect(bitmap.pixelBounds)
            .setDestinationBitmap(bitmap)
            .build()
        PixelCopy.request(request, handler::post) { onComplete(getStatus(it)) }
    }

    @NewerApi(34)
    private fun getStatus(result: PixelCopy.Result) = result.status

    private fun addFill(bounds: Rect, color: Int) {
        drawOperations += { canvas -> canvas.drawRect(bounds.toRectF(), Paint().also { it.color = color }) }
    }

    /** An explicit source rectangle excludes the shadow margin of a window's surface. */
    private val Bitmap.pixelBounds get() = android.graphics.Rect(0, 0, width, height)

    private fun Rect.toRectF() = RectF(left, top, right, bottom)

    private fun roundToPixels(size: Float) = maxOf(Math.round(size), 1)
}
