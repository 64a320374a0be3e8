package mobilebridge.system

import android.os.Process
import mobilebridge.core.common.BridgeThreads
import mobilebridge.core.logs.LogStore
import java.io.BufferedReader
import java.io.File
import java.io.IOException

/** The logcat tag of the bridge. Its lines are excluded from the log store, because one may contain the token. */
internal const val LOG_TAG = "MobileBridge"

/** Copies this process's logcat output into [logStore]. An app needs no permission to read its own lines. */
internal class LogcatReader(private val logStore: LogStore) {
    private class Line(val priority: Char, val tag: String, val message: String) {
        val isError: Boolean get() = priority == 'E' || priority == 'F'
    }

    private var openError: LoggedError? = null

    /** Reads the pipe or file at [path] on a background thread. If [path] is null, runs `logcat`. */
    fun startReading(path: String?) = BridgeThreads.pool.execute {
        try {
            val command = ProcessBuilder("logcat", "-v", "tag", "--pid=${Process.myPid()}", "*:D")
            (path?.let { File(it).inputStream() } ?: command.start().inputStream).bufferedReader().use(::copyLines)
        } catch (_: IOException) {
            // A JVM has no logcat command. MobileBridge.log works without it.
        }
    }

    /**
     * Adds each line as it arrives, except that the lines of a stack trace are merged into the preceding error. They
     * may arrive in several reads, so the error stays open until an unrelated line follows.
     */
    fun copyLines(reader: BufferedReader) {
        for (text in reader.lineSequence()) {
            val line = parseLine(text)
            val error = openError?.takeIf { line == null || (line.tag == it.tag && line.isError) }
            if (error?.appendLine(line?.message ?: text) != true) addLine(line)
            if (openError?.hasUndecidedLines == true && !waitForInput(reader)) closeError()
            if (!reader.ready()) openError?.storeStack()
        }
        closeError()
    }

    private fun addLine(line: Line?) {
        closeError()
        if (line == null || line.tag == LOG_TAG) return
        if (line.isError) {
            openError = LoggedError(logStore, line.tag, line.message)
        } else {
            logStore.addLine(LEVELS_BY_PRIORITY.getValue(line.priority), "${line.tag}: ${line.message}")
        }
    }

    private fun closeError() {
        openError?.close()
        openError = null
    }

    /** Returns false if [reader] has no input within [CONTINUATION_TIMEOUT_MILLIS]. */
    private fun waitForInput(reader: BufferedReader): Boolean {
        repeat(CONTINUATION_TIMEOUT_MILLIS) { if (reader.ready()) return true else Thread.sleep(1) }
        return false
    }

    private fun parseLine(text: String): Line? =
        LINE_PATTERN.matchEntire(text)?.destructured?.let { (priority, tag, message) ->
            Line(priority.single(), tag, message)
        }

    private companion object {
        const val CONTINUATION_TIMEOUT_MILLIS = 200
        val LEVELS_BY_PRIORITY = mapOf('V' to "debug", 'D' to "debug", 'I' to "info", 'W' to "warn")
        val LINE_PATTERN = Regex("([VDIWEF])/(.*?) *: (.*)")
    }
}
