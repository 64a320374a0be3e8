package mobilebridge.core.common

import java.io.IOException
import java.util.concurrent.Executor
import java.util.concurrent.Executors
import java.util.concurrent.ThreadFactory
import java.util.logging.Level
import java.util.logging.Logger

/** Creates the bridge's threads. They are daemons, and an uncaught exception on one does not crash the app. */
internal object BridgeThreads : ThreadFactory {
    /** An unbounded pool. Each caller limits the number of tasks that it submits. */
    val pool: Executor = Executors.newCachedThreadPool(this)

    override fun newThread(task: Runnable): Thread = Thread(task, "mobile-bridge").apply {
        isDaemon = true
        setUncaughtExceptionHandler { _, error ->
            // An IOException means that the peer disconnected.
            if (error !is IOException) Logger.getLogger("MobileBridge").log(Level.WARNING, "A task failed", error)
        }
    }
}
