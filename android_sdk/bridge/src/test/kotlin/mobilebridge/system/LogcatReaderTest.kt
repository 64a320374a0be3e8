package mobilebridge.system

import mobilebridge.core.logs.LogStore
import mobilebridge.core.logs.SecretRedactor
import java.io.BufferedReader
import kotlin.test.Test
import kotlin.test.assertEquals

class LogcatReaderTest {
    /** Returns the message and the stack of each error. With [isBuffered] false, no line is ever read ahead. */
    private fun readErrors(vararg messages: String, isBuffered: Boolean = true): List<Pair<String, String?>> {
        val logStore = LogStore(SecretRedactor())
        val reader = object : BufferedReader(messages.joinToString("\n") { "E/Sync: $it" }.reader()) {
            override fun ready() = isBuffered
        }
        LogcatReader(logStore).copyLines(reader)
        return logStore.getErrors().entries.map { it.message to it.stack }
    }

    @Test
    fun `stack trace that arrives in several reads is one error`() {
        val stack = arrayOf("java.io.IOException: reset", "\tat A.run(A.kt:1)", "\tat B.run(B.kt:2)")

        val errors = readErrors("Failed", *stack, isBuffered = false)

        assertEquals(listOf("Sync: Failed" to stack.joinToString("") { "$it\n" }), errors)
    }

    @Test
    fun `exception and cause with two-line messages are one error`() {
        val stack = arrayOf(
            "java.io.IOException: first",
            "second",
            "\tat A.run(A.kt:1)",
            "Caused by: a.Failure: third",
            "fourth",
            "\t... 1 more",
        )

        assertEquals(listOf("Sync: Failed" to stack.joinToString("") { "$it\n" }), readErrors("Failed", *stack))
    }

    @Test
    fun `consecutive exceptions and a message without frames are separate errors`() {
        val errors = readErrors("a.FirstError: 1", "\tat A.run(A.kt:1)", "a.SecondError: 2", "Giving up")

        val expected = listOf("Sync: a.FirstError: 1", "Sync: a.SecondError: 2", "Sync: Giving up")
        assertEquals(expected, errors.map { (message, _) -> message })
    }
}
