package mobilebridge.core.ui

/** The task queue of the UI thread. */
internal interface MainLoop {
    val isCurrentThread: Boolean

    /** Runs [task] on the UI thread after [delayMillis]. May be called on any thread. */
    fun post(delayMillis: Long, task: Runnable)

    /** Runs [task] in the next frame, so that tasks posted afterwards run once that frame is drawn. UI thread only. */
    fun postFrameCallback(task: Runnable)
}
