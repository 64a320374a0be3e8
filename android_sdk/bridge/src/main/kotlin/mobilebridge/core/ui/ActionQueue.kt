package mobilebridge.core.ui

import mobilebridge.core.common.Deadline
import mobilebridge.core.common.Limits
import mobilebridge.core.rpc.RequestContext
import mobilebridge.core.tree.Refusal
import mobilebridge.core.tree.RefusalCode
import java.util.concurrent.CountDownLatch
import java.util.concurrent.TimeUnit

/** Runs the actions of all connections one at a time and in order, so that their events never interleave. */
internal class ActionQueue(private val uiThread: UiThread) {
    // A fair lock is not enough: each timed tryLock would return the waiting thread to the end of its queue.
    private val tickets = ArrayDeque<CountDownLatch>()

    /**
     * Runs [action] on the calling thread, after the actions that were queued before it.
     *
     * @throws Refusal `busy` if the UI thread is blocked or [QUEUE_TIMEOUT_MILLIS] pass while it waits
     */
    fun <T> runExclusively(context: RequestContext, action: () -> T): T {
        val ticket = CountDownLatch(1)
        updateTickets { add(ticket) }
        try {
            context.notifyQueued()
            val deadline = Deadline(QUEUE_TIMEOUT_MILLIS)
            while (!ticket.await(POLL_INTERVAL_MILLIS, TimeUnit.MILLISECONDS)) {
                // Throws if the running action is delayed by a blocked UI thread.
                uiThread.runTask {}
                if (deadline.hasExpired) throw Refusal(RefusalCode.BUSY, "another action is still running")
            }
            return action()
        } finally {
            updateTickets { remove(ticket) }
        }
    }

    /** Applies [update], then releases the first ticket. */
    @Synchronized
    private fun updateTickets(update: ArrayDeque<CountDownLatch>.() -> Unit) {
        tickets.update()
        tickets.firstOrNull()?.countDown()
    }

    private companion object {
        const val POLL_INTERVAL_MILLIS = 50L
        const val QUEUE_TIMEOUT_MILLIS = 2 * Limits.MAX_GESTURE_MILLIS
    }
}
