package mobilebridge.headless.runner

import org.junit.Test
import kotlin.test.assertContains
import kotlin.test.assertEquals
import kotlin.test.assertFailsWith

class RunnerOptionsTest {
    private fun parseCommandLine(commandLine: String) = RunnerOptions.parse(commandLine.split(' '))

    @Test
    fun `device options map to resource qualifiers`() {
        assertEquals("b+en+US-w390dp-h844dp-port-notnight-xhdpi", RunnerOptions().qualifiers)
        assertEquals(
            "b+de-w1280dp-h800dp-land-night-xhdpi",
            parseCommandLine("--dark --screen 1280x800 --locale de").qualifiers,
        )
    }

    @Test
    fun `alternative value formats parse to the same options`() {
        val expected = parseCommandLine("--port 0 --screen 360x640 --locale pt-BR --extra a=b=c")

        assertEquals(mapOf("a" to "b=c"), expected.extras)
        assertEquals(expected, parseCommandLine("--port=0 --screen=360X640 --locale=pt_br --extra=a=b=c"))
        assertEquals(expected, parseCommandLine("--port 0 --screen 360×640 --locale pt-rBR --extra a=b=c"))
    }

    @Test
    fun `invalid option throws StartupException that names the option`() {
        val invalidCommandLines = listOf(
            "--port 65536",
            "--port",
            "--api latest",
            "--screen 390",
            "--screen 9x9",
            "--locale german",
            "--extra ui",
            "--colour red",
        )
        for (commandLine in invalidCommandLines) {
            val error = assertFailsWith<StartupException>(commandLine) { parseCommandLine(commandLine) }
            assertContains(error.message.orEmpty(), commandLine.substringBefore(' '))
        }
    }
}
