package mobilebridge.system

import android.content.pm.ApplicationInfo
import android.os.Build
import mobilebridge.ExternalClockMethods
import mobilebridge.MobileBridge
import mobilebridge.core.json.Json
import org.junit.After
import org.junit.Before
import org.junit.runner.RunWith
import org.robolectric.RobolectricTestRunner
import org.robolectric.RuntimeEnvironment
import org.robolectric.annotation.Config
import org.robolectric.annotation.GraphicsMode
import org.robolectric.shadows.ShadowLog
import org.robolectric.util.ReflectionHelpers
import java.net.InetAddress
import java.net.ServerSocket
import java.net.URI
import kotlin.test.Test
import kotlin.test.assertContains
import kotlin.test.assertEquals
import kotlin.test.assertNull
import kotlin.test.assertTrue

@RunWith(RobolectricTestRunner::class)
@Config(sdk = [24, 36])
@GraphicsMode(GraphicsMode.Mode.NATIVE)
class BridgeLifecycleTest {
    private val app = RuntimeEnvironment.getApplication()
    private val lifecycle = BridgeLifecycle()
    private val crashHandler = Thread.getDefaultUncaughtExceptionHandler()

    @Before
    fun installLifecycle() {
        MobileBridge.lifecycle = lifecycle
        app.applicationInfo.flags = app.applicationInfo.flags or ApplicationInfo.FLAG_DEBUGGABLE
    }

    @After
    fun stopServer() {
        lifecycle.stopServer()
        Thread.setDefaultUncaughtExceptionHandler(crashHandler)
    }

    @Test
    fun `server does not start in an app that is not debuggable`() {
        app.applicationInfo.flags = app.applicationInfo.flags and ApplicationInfo.FLAG_DEBUGGABLE.inv()

        assertNull(MobileBridge.start(app, port = 0))

        assertEquals("the app is not debuggable", System.getProperty("mobilebridge.failure"))
        assertEquals(crashHandler, Thread.getDefaultUncaughtExceptionHandler())
    }

    @Test
    fun `server does not start below API 24`() {
        // Robolectric has no framework below API 24.
        val actualApiLevel = Build.VERSION.SDK_INT
        ReflectionHelpers.setStaticField(Build.VERSION::class.java, "SDK_INT", 23)
        try {
            assertNull(MobileBridge.start(app, port = 0))
        } finally {
            ReflectionHelpers.setStaticField(Build.VERSION::class.java, "SDK_INT", actualApiLevel)
        }

        assertEquals(crashHandler, Thread.getDefaultUncaughtExceptionHandler())
    }

    @Test
    fun `running server stays reachable if start cannot bind`() {
        val address = MobileBridge.start(app, port = 0)

        ServerSocket(0, 1, InetAddress.getByName("127.0.0.1")).use { assertNull(MobileBridge.start(app, it.localPort)) }

        assertContains(URI("$address/.flutter-skill").toURL().readText(), "\"token_required\":true")
        assertEquals(address, System.getProperty("mobilebridge.address"))
    }

    @Test
    fun `TCP server requires a token and logs a generated one`() {
        val address = MobileBridge.start(app, port = 0, token = " ")

        assertContains(URI("$address/.flutter-skill").toURL().readText(), "\"token_required\":true")
        assertTrue(ShadowLog.getLogsForTag(LOG_TAG).any { "MOBILE_BRIDGE_TOKEN=" in it.msg })
    }

    @Test
    fun `crash is recorded and passed to the previous handler`() {
        val handledErrors = ArrayList<Throwable>()
        Thread.setDefaultUncaughtExceptionHandler { _, error -> handledErrors += error }
        MobileBridge.start(app, port = 0)

        Thread { error("boom") }.apply { start() }.join()

        assertEquals(listOf("boom"), handledErrors.map { it.message })
        assertContains(lifecycle.state.logStore.getErrors().entries.single().message, "IllegalStateException: boom")
    }

    @Test
    fun `logcat stack trace is one error and the bridge's own lines are excluded`() {
        val lines = listOf(
            "--------- beginning of main",
            "I/MobileBridge: Set MOBILE_BRIDGE_TOKEN=sesame for the host",
            "W/Net     : slow: 3 s",
            "E/Pay     : Declined",
            "E/Pay     : java.io.IOException: no route",
            "E/Pay     : \tat Checkout.pay(Checkout.kt:1)",
            "E/Pay     : Retrying",
        )

        val logStore = lifecycle.state.logStore
        LogcatReader(logStore).copyLines(lines.joinToString("\n").byteInputStream().bufferedReader())

        val expected = listOf("[warn] Net: slow: 3 s", "[error] Pay: Declined", "[error] Pay: Retrying")
        assertEquals(expected, logStore.getLines().entries)
        assertContains(logStore.getErrors().entries.first().stack.orEmpty(), "at Checkout.pay")
    }

    @Test
    fun `method group named by a system property is advertised`() {
        System.setProperty("mobilebridge.methodGroups", ExternalClockMethods::class.java.name)
        val address = try {
            MobileBridge.start(app, port = 0)
        } finally {
            System.clearProperty("mobilebridge.methodGroups")
        }

        val health = Json.parse(URI("$address/.flutter-skill").toURL().readText()) as Map<*, *>

        assertContains(health["capabilities"] as List<*>, "advance_clock")
    }
}
