package mobilebridge.headless.runner

import org.junit.Test
import kotlin.test.assertEquals

class LogcatPipeTest {
    private fun formatLines(vararg messages: String) =
        buildList { messages.forEach(LogcatPipe.createLogcatStream(::add)::println) }

    @Test
    fun `each line of a multi-line message has the priority and tag`() {
        assertEquals(
            listOf("W/Cart: two", "W/Cart: lines", "I/Pay: one: line"),
            formatLines("W/Cart: two\nlines", "I/Pay: one: line"),
        )
    }

    @Test
    fun `priority A is written as F`() {
        assertEquals(listOf("F/Cart: A total below zero"), formatLines("A/Cart: A total below zero"))
    }
}
