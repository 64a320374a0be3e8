package mobilebridge.core.methods

import mobilebridge.core.common.Deadline
import mobilebridge.core.json.JsonObject
import mobilebridge.core.logs.ErrorRecord
import mobilebridge.core.logs.LogPage
import mobilebridge.core.logs.LogStore
import mobilebridge.core.rpc.MethodHandler
import mobilebridge.core.rpc.Params
import mobilebridge.core.ui.UiServices
import java.util.concurrent.TimeUnit

/** The methods that read and clear [logStore], and the `crash` notification. */
internal class LogMethods(private val ui: UiServices, private val logStore: LogStore) : MethodGroup {
    private val crashChannel = NotificationChannel("crash", ErrorRecord::toJson)

    override val notifications = listOf(crashChannel)

    override val methods = mapOf(
        "get_logs" to MethodHandler { params, _ -> getLogs(params) },
        "get_errors" to MethodHandler { params, _ -> getErrors(params) },
        "clear_logs" to MethodHandler { _, _ -> clearLogs() },
    )

    /**
     * Notifies every host of [error], and blocks briefly so that the notification is written before the process exits.
     */
    fun reportCrash(error: Throwable) {
        ui.secureFieldTracker.refreshFromAnyThread()
        val record = logStore.addError(error.toString(), error.stackTraceToString())
        val deadline = Deadline(CRASH_DELIVERY_TIMEOUT_MILLIS)
        for (sent in crashChannel.send(record)) sent.await(deadline.remainingNanos, TimeUnit.NANOSECONDS)
    }

    private fun getLogs(params: Params): JsonObject {
        val page = readPage(params, logStore::getLines)
        return mapOf("logs" to page.entries, "next" to page.nextIndex)
    }

    private fun getErrors(params: Params): JsonObject {
        val page = readPage(params, logStore::getErrors)
        return mapOf("errors" to page.entries.map(ErrorRecord::toJson), "next" to page.nextIndex)
    }

    private fun clearLogs(): JsonObject {
        logStore.clear()
        return emptyMap()
    }

    private fun <T> readPage(params: Params, getPage: (since: Long, limit: Long) -> LogPage<T>): LogPage<T> {
        val since = params.getInteger("since", 0..Long.MAX_VALUE) ?: 0
        val limit = params.getInteger("limit", 0..Long.MAX_VALUE) ?: Long.MAX_VALUE
        // A request with no entries to return, such as one that only reads `next`, does not wait for the UI thread.
        val page = getPage(since, limit)
        if (page.entries.isEmpty()) return page
        ui.secureFieldTracker.refreshFromAnyThread()
        return getPage(since, limit)
    }

    private companion object {
        const val CRASH_DELIVERY_TIMEOUT_MILLIS = 1_000L
    }
}
