package mobilebridge.view

import android.os.Handler
import android.os.Looper
import android.view.Choreographer
import mobilebridge.core.ui.MainLoop

/** The [MainLoop] of Android's main thread. */
internal class MainLooper : MainLoop {
    private val handler = Handler(Looper.getMainLooper())

    override val isCurrentThread: Boolean get() = handler.looper.isCurrentThread

    override fun post(delayMillis: Long, task: Runnable) {
        handler.postDelayed(task, delayMillis)
    }

    override fun postFrameCallback(task: Runnable) = Choreographer.getInstance().postFrameCallback { task.run() }
}
