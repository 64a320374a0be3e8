package mobilebridge.view

import mobilebridge.LogLevel
import mobilebridge.MobileBridge
import org.junit.Before
import org.junit.Test
import kotlin.test.assertEquals
import kotlin.test.assertFalse

/** Redaction tests that run on the secure field of each toolkit. */
abstract class RedactionTestCases : AdapterTest() {
    /** The field's content. Setting it simulates a change that the bridge did not make, such as a real keyboard's. */
    protected abstract var password: String

    /** Shows a secure field with the key `password`, which calls [onChange] synchronously on each edit. */
    protected abstract fun showSecureField(onChange: (String) -> Unit)

    private var logsEachEdit = false

    @Before
    fun showForm() = showSecureField { if (logsEachEdit) MobileBridge.log("typed: $it") }

    @Test
    fun `password typed with press_key is redacted`() {
        tapTarget("password")
        pressKeys("k", "3", "y", "space", "9", "z")

        assertEquals("k3y 9z", password)
        assertEquals(listOf("[info] Sent •••"), logAndReadLines("Sent $password"))
    }

    @Test
    fun `each content that a listener logs during press_key is redacted`() {
        tapTarget("password")
        logsEachEdit = true
        pressKeys("k", "3", "y", "backspace", "left", "7", "delete")

        assertEquals("k7", password)
        assertEquals(setOf("[info] typed: •••"), logAndReadLines().toSet())
    }

    @Test
    fun `password shortened with backspace is redacted`() {
        enterPassword("hunter2x")
        pressKeys("backspace")

        assertEquals("hunter2", password)
        assertEquals(listOf("[info] Sent •••"), logAndReadLines("Sent $password"))
    }

    @Test
    fun `one-letter password leaves ordinary text intact`() {
        enterPassword("e")

        val lines = logAndReadLines("Something went wrong", "password=e")

        assertEquals(listOf("[info] Something went wrong", "[info] password=•••"), lines)
    }

    @Test
    fun `common word as a password leaves ordinary text intact`() {
        enterPassword("password")

        val lines = logAndReadLines("Wrong password for ada", "Sign-in attempt: ada / password")

        assertEquals(listOf("[info] Wrong password for ada", "[info] Sign-in attempt: ada / •••"), lines)
    }

    @Test
    fun `password that the bridge did not type is redacted in earlier logs and errors`() {
        password = "hunter2"
        MobileBridge.log("Rejected hunter2", LogLevel.ERROR, IllegalStateException("hunter2"))
        headlessSystem.runUntil(TIMEOUT_MILLIS) { toolkit.readTree().nodes.any { it.isFilled } }

        val error = sendRequest("get_errors").getList("errors").single()

        assertEquals("Rejected •••", error["message"])
        assertFalse("hunter2" in error.toString())
        assertEquals(listOf("[error] Rejected •••"), logAndReadLines())
    }

    @Test
    fun `password is redacted in tool results and failures`() {
        MobileBridge.tool("get_state", "Returns the form.") { mapOf("pin" to password.toInt(), "count" to 4) }
        MobileBridge.tool("submit", "Always fails.") { error("Rejected $password") }
        enterPassword("482913")

        val failure = sendRequest("call_tool", "name" to "submit")

        assertEquals(mapOf("pin" to "•••", "count" to 4L), sendRequest("call_tool", "name" to "get_state")["result"])
        assertEquals("tool_failed", failure["error.code"])
        assertFalse("482913" in failure.toString())
    }

    private fun enterPassword(text: String) = performAction("enter_text", "key" to "password", "text" to text)

    private fun pressKeys(vararg keys: String) = keys.forEach { performAction("press_key", "key" to it) }

    private fun logAndReadLines(vararg messages: String): List<*> {
        messages.forEach { MobileBridge.log(it) }
        return sendRequest("get_logs")["logs"] as List<*>
    }
}
