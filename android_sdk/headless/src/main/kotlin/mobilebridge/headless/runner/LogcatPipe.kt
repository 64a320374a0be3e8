package mobilebridge.headless.runner

import android.util.Log
import org.robolectric.shadows.ShadowLog
import java.io.ByteArrayOutputStream
import java.io.File
import java.io.FileDescriptor
import java.io.FileOutputStream
import java.io.OutputStream
import java.io.PrintStream
import java.io.RandomAccessFile
import java.nio.file.Files

/** The process's real standard error. `System.err` and `System.out` are redirected to the log, as on a device. */
internal val standardError = PrintStream(FileOutputStream(FileDescriptor.err), true, Charsets.UTF_8)

/** Replaces logd. Writes the app's log to standard error, and to the named pipe at [path] that the bridge reads. */
internal class LogcatPipe private constructor(val path: String) {
    companion object {
        /** Log output about Robolectric's internals, not about the app. */
        private val SILENCED_TAGS = listOf("LifecycleMonitor", "OverlayConfig", "RoboInstrumentation")
        private const val SILENCED_LINE = "Invalid ID 0x00000000."
        private val PREFIX_PATTERN = Regex("[VDIWEA]/.*?: ")

        fun start(): LogcatPipe {
            val directory = Files.createTempDirectory("mobile-bridge").toFile().apply { deleteOnExit() }
            val pipeFile = File(directory, "logcat").apply { deleteOnExit() }
            check(ProcessBuilder("mkfifo", pipeFile.path).start().waitFor() == 0) { "mkfifo failed for $pipeFile" }
            // Opened for reading too, because opening a pipe write-only blocks until it has a reader.
            val pipe = RandomAccessFile(pipeFile, "rw")

            ShadowLog.setCaptureLogsEnabled(false)
            SILENCED_TAGS.forEach { ShadowLog.setLoggable(it, Log.ERROR) }
            ShadowLog.stream = createLogcatStream { line ->
                standardError.println(line)
                pipe.write("$line\n".toByteArray())
            }
            System.setOut(createLineStream { Log.i("System.out", it) })
            System.setErr(createLineStream { if (it != SILENCED_LINE) Log.w("System.err", it) })
            return LogcatPipe(pipeFile.path)
        }

        /** Repeats the priority and tag on each line of a message, as logcat does. Robolectric writes them once. */
        fun createLogcatStream(onLine: (String) -> Unit): PrintStream {
            var prefix = ""
            return createLineStream { line ->
                val linePrefix = PREFIX_PATTERN.matchAt(line, 0)?.value
                // Robolectric writes priority A for `Log.wtf`, where logcat writes F.
                if (linePrefix != null) prefix = linePrefix.replace(Regex("^A"), "F")
                onLine(prefix + line.removePrefix(linePrefix.orEmpty()))
            }
        }

        private fun createLineStream(onLine: (String) -> Unit): PrintStream {
            val lineSplitter = object : OutputStream() {
                private val line = ByteArrayOutputStream()

                override fun write(byte: Int) {
                    if (byte != '\n'.code) return line.write(byte)
                    onLine(line.toString(Charsets.UTF_8))
                    line.reset()
                }
            }
            return PrintStream(lineSplitter, true, Charsets.UTF_8)
        }
    }
}
