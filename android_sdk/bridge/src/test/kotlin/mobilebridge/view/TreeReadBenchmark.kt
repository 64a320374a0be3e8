package mobilebridge.view

import android.view.View
import android.widget.LinearLayout
import org.robolectric.annotation.Config
import java.io.File
import kotlin.test.Test
import kotlin.test.assertEquals

/** Run only by `android_sdk/bench`. */
@Config(sdk = [36])
open class TreeReadBenchmark : AdapterTest() {
    protected open val unit = "views"

    @Test
    fun `measures the UI thread time of each query`() {
        val lines = listOf(1_000, 10_000).flatMap { count ->
            setContent(createGrid(count))
            assertEquals(count, sendRequest("inspect").getList("elements").size)
            listOf(
                measureRequest("inspect", count) { sendRequest("inspect") },
                measureRequest("find_element", count) { sendRequest("find_element", "key" to "cell_$count") },
                measureRequest("a miss", count) { sendRequest("find_element", "target" to "Not there") },
            )
        }
        val heading = "UI-thread ms per request: median and 90th percentile of $RUN_COUNT, after $RUN_COUNT to warm up"
        File(checkNotNull(System.getProperty("bench"))).writeText(lines.joinToString("\n", "$heading\n", "\n"))
    }

    /** Returns [count] visible buttons in rows of 50, each with a text and a key. */
    protected open fun createGrid(count: Int): View = createColumn().apply {
        for (row in (1..count).chunked(50)) {
            val rowLayout = LinearLayout(activity)
            for (number in row) {
                rowLayout.addView(
                    createButton("$number").apply {
                        tag = "cell_$number"
                    },
                    LinearLayout.LayoutParams(0, MATCH_PARENT, 1f),
                )
            }
            addView(rowLayout, LinearLayout.LayoutParams(MATCH_PARENT, 0, 1f))
        }
    }

    /** Sums the request's UI tasks in thread CPU time, which other processes do not affect. */
    private fun measureRequest(name: String, count: Int, send: () -> Unit): String {
        val durationsMillis = List(2 * RUN_COUNT) {
            uiTaskNanos = 0
            send()
            uiTaskNanos / 1e6
        }.drop(RUN_COUNT).sorted()
        val median = durationsMillis[RUN_COUNT / 2]
        val percentile90 = durationsMillis[RUN_COUNT * 9 / 10]
        return "%-12s %6d $unit %8.2f %8.2f".format(name, count, median, percentile90)
    }

    private var uiTaskNanos = 0L

    override fun runUiTask(task: Runnable) {
        val startNanos = getCpuNanos()
        task.run()
        uiTaskNanos += getCpuNanos() - startNanos
    }

    /** Uses reflection: `java.lang.management` exists in the test JVM, but not in the Android API used to compile. */
    private fun getCpuNanos() = CPU_TIME_METHOD.invoke(THREAD_BEAN) as Long

    private companion object {
        const val RUN_COUNT = 100
        val THREAD_BEAN: Any? =
            Class.forName("java.lang.management.ManagementFactory").getMethod("getThreadMXBean").invoke(null)
        val CPU_TIME_METHOD = Class.forName("java.lang.management.ThreadMXBean").getMethod("getCurrentThreadCpuTime")
    }
}
