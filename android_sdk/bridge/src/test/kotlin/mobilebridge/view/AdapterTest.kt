package mobilebridge.view

import android.os.Bundle
import android.view.View
import android.view.ViewGroup
import android.widget.Button
import android.widget.LinearLayout
import android.widget.TextView
import androidx.appcompat.app.AppCompatActivity
import mobilebridge.MobileBridge
import mobilebridge.compose.ComposeToolkit
import mobilebridge.core.AppInfo
import mobilebridge.core.Bridge
import mobilebridge.core.common.BridgeThreads
import mobilebridge.core.json.Json
import mobilebridge.core.ui.MainLoop
import mobilebridge.headless.HeadlessSystem
import mobilebridge.system.BridgeLifecycle
import org.junit.After
import org.junit.Before
import org.junit.runner.RunWith
import org.robolectric.RobolectricTestRunner
import org.robolectric.RuntimeEnvironment
import org.robolectric.annotation.Config
import org.robolectric.annotation.GraphicsMode
import java.util.concurrent.CompletableFuture
import kotlin.test.assertEquals

open class TestActivity : AppCompatActivity() {
    override fun onCreate(savedInstanceState: Bundle?) {
        setTheme(com.google.android.material.R.style.Theme_Material3_Light_NoActionBar)
        super.onCreate(savedInstanceState)
    }
}

/** A JSON value whose fields are read by path: `response["error.code"]`. */
class JsonResponse(private val json: Any?) {
    operator fun get(path: String): Any? =
        path.split('.').fold(json) { value, name -> (value as Map<*, *>?)?.get(name) }

    fun getList(path: String): List<JsonResponse> = (get(path) as List<*>).map(::JsonResponse)

    override fun toString() = Json.write(json)
}

/** Drives a running activity with JSON-RPC requests from another thread, as a host does. */
@RunWith(RobolectricTestRunner::class)
@Config(sdk = [24, 28, 36])
@GraphicsMode(GraphicsMode.Mode.NATIVE)
abstract class AdapterTest {
    protected lateinit var headlessSystem: HeadlessSystem
    protected lateinit var activity: TestActivity
    internal lateinit var toolkit: ViewToolkit
    internal lateinit var bridge: Bridge

    /** The events that the app's listeners have received. */
    protected val events = ArrayList<Any?>()

    @Before
    fun launchActivity() {
        headlessSystem = HeadlessSystem.install()
        val lifecycle = BridgeLifecycle().also { MobileBridge.lifecycle = it }
        toolkit = ViewToolkit(RuntimeEnvironment.getApplication(), ComposeToolkit) { lifecycle.getCustomRoutes() }
        val looper = MainLooper()
        val mainLoop = object : MainLoop by looper {
            override fun post(delayMillis: Long, task: Runnable) = looper.post(delayMillis) { runUiTask(task) }
        }
        bridge = Bridge(AppInfo("Test", "test", "JVM"), toolkit, mainLoop, lifecycle.state)
        activity = headlessSystem.launch(TestActivity::class.java)
    }

    @After
    fun closeSystem() = headlessSystem.close()

    /** Runs each task that the bridge posts to the UI thread. The benchmarks override it to measure them. */
    protected open fun runUiTask(task: Runnable) = task.run()

    /**
     * Returns the result of [method], or else its JSON-RPC error. A loaded machine can block the UI thread for a
     * second, so a request that is refused with `busy` is sent up to [MAX_ATTEMPT_COUNT] times.
     */
    protected fun sendRequest(method: String, vararg params: Pair<String, Any?>): JsonResponse {
        val request = mapOf("jsonrpc" to "2.0", "id" to 1, "method" to method, "params" to params.toMap())
        val dispatcher = bridge.createDispatcher(requiresToken = false)
        repeat(MAX_ATTEMPT_COUNT) {
            val future = CompletableFuture.supplyAsync({ dispatcher.dispatch(request) { false } }, BridgeThreads.pool)
            headlessSystem.runUntil(TIMEOUT_MILLIS * 2) { future.isDone }
            val response = JsonResponse(Json.parse(checkNotNull(future.get())))
            if (response["result.error.code"] != "busy") return JsonResponse(response["result"] ?: response["error"])
        }
        throw AssertionError("$method was refused with busy $MAX_ATTEMPT_COUNT times")
    }

    /** Sends a request that must succeed, and waits until the screen is idle. */
    protected fun performAction(method: String, vararg params: Pair<String, Any?>): JsonResponse =
        sendRequest(method, *params).also {
            assertEquals(true, it["success"], "$it\n${sendRequest("inspect")}")
            waitForIdle()
        }

    protected fun tapTarget(target: String) = performAction("tap", "target" to target)

    protected fun getRefusalCode(method: String, vararg params: Pair<String, Any?>) =
        sendRequest(method, *params)["error.code"]

    protected open fun waitForIdle() = sendRequest("wait_for_idle", "timeout" to TIMEOUT_MILLIS).let {
        assertEquals(true, it["idle"], "$it")
    }

    protected fun waitForElement(target: String): JsonResponse {
        val response = sendRequest("wait_for_element", "target" to target, "timeout" to TIMEOUT_MILLIS)
        return JsonResponse(checkNotNull(response["element"]) { "$response\n${sendRequest("inspect")}" })
    }

    protected fun isVisible(target: String) = sendRequest("find_element", "target" to target)["found"] == true

    /** Returns the role, name and key of each element that is not covered. */
    protected fun getOutline(): List<String> = sendRequest("inspect").getList("elements")
        .filter { it["covered"] != true }
        .map {
            listOfNotNull(it["role"], it["text"] ?: it["label"], it["key"]?.let { key -> "#$key" }).joinToString(" ")
        }

    protected fun <T : View> setContent(view: T): T = view.also {
        activity.setContentView(it)
        waitForIdle()
    }

    protected fun createColumn(vararg views: View) = LinearLayout(activity).apply {
        orientation = LinearLayout.VERTICAL
        views.forEach(::addView)
    }

    protected fun createButton(text: String, onClick: (View) -> Unit = { events += text }) = Button(activity).also {
        it.text = text
        it.setOnClickListener(onClick)
    }

    protected fun createLabel(text: String) = TextView(activity).also { it.text = text }

    protected fun <T : View> T.withSize(width: Int = MATCH_PARENT, height: Int = MATCH_PARENT) = apply {
        fun toPixels(dp: Int) = if (dp < 0) dp else (dp * resources.displayMetrics.density).toInt()
        layoutParams = ViewGroup.LayoutParams(toPixels(width), toPixels(height))
    }

    protected companion object {
        const val MATCH_PARENT = ViewGroup.LayoutParams.MATCH_PARENT
        const val WRAP_CONTENT = ViewGroup.LayoutParams.WRAP_CONTENT
        const val TIMEOUT_MILLIS = 20_000L
        const val MAX_ATTEMPT_COUNT = 5
    }
}
