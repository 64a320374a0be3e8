package mobilebridge.core

import mobilebridge.core.common.Limits
import mobilebridge.core.logs.LogStore
import mobilebridge.core.logs.SecretRedactor
import mobilebridge.core.rpc.Params
import mobilebridge.readVectors
import mobilebridge.toObjects
import org.junit.Test
import kotlin.test.assertEquals

class SecretRedactorTest {
    private val redactor = SecretRedactor()

    @Test
    fun `redactor matches the vectors`() {
        for (suite in readVectors("redaction.json")) {
            val redactor = SecretRedactor()
            for (step in (suite["steps"] as List<*>).map { Params(it as Map<*, *>) }) {
                step.getString("secret")?.let(redactor::addSecret)
                step["field"]?.let { redactor.setFieldContent(it, step.requireString("content")) }
            }
            for (case in toObjects(suite["cases"])) {
                val actual = (case["text"] as String?)?.let(redactor::redactText) ?: redactor.redactJson(case["json"])

                assertEquals(case["redacted"], actual, "${suite["name"]}: $case")
            }
        }
    }

    @Test
    fun `redactor retains the maximum number of secrets regardless of their encodings`() {
        repeat(Limits.MAX_SECRET_COUNT) { redactor.addSecret("a \"b\" $it;") }

        assertEquals("•••", redactor.redactText("a \"b\" 0;"))
    }

    @Test
    fun `log store keeps the last lines and redacts before truncating`() {
        val logStore = LogStore(redactor)
        redactor.addSecret("horse")
        redactor.addSecret("correct horse")
        repeat(Limits.MAX_LOG_LINE_COUNT) { logStore.addLine("info", "line $it") }
        val padding = "x".repeat(Limits.MAX_LINE_LENGTH - "[info] corr".length)
        logStore.addLine("info", padding + "correct horse")

        val lines = logStore.getLines().entries

        assertEquals(listOf("[info] line 1", "[info] $padding•••"), listOf(lines.first(), lines.last()))
    }
}
