package mobilebridge.core

import mobilebridge.core.common.Limits
import mobilebridge.core.json.Json
import mobilebridge.core.json.JsonParseError
import mobilebridge.core.rpc.Dispatcher
import mobilebridge.core.rpc.MethodHandler
import mobilebridge.core.rpc.RpcError
import mobilebridge.runSeeded
import kotlin.random.Random
import kotlin.test.Test
import kotlin.test.assertContains
import kotlin.test.assertEquals
import kotlin.test.assertFailsWith
import kotlin.test.assertFalse

class RpcTest {
    private val dispatcher = Dispatcher(
        mapOf(
            "fill" to MethodHandler { params, _ -> mapOf("text" to "é".repeat((params["length"] as Long).toInt())) },
            "fail" to MethodHandler { _, _ -> throw StackOverflowError("hunter2") },
        ),
    )

    @Test
    fun `JSON values survive a round trip`() = runSeeded(roundCount = 2_000) {
        val value = generateValue(depth = 4)

        assertEquals(value, Json.parse(Json.write(value)))
    }

    @Test
    fun `corrupted JSON throws only JsonParseError`() = runSeeded(roundCount = 20_000) {
        val text = StringBuilder(Json.write(listOf(generateValue(depth = 3))))
        text.setCharAt(nextInt(text.length), "{}[]\",:\\u-.e0 \u0000".random(this))

        val error = runCatching { Json.parse(text.take(nextInt(text.length) + 1).toString()) }.exceptionOrNull()

        if (error != null && error !is JsonParseError) throw error
    }

    @Test
    fun `parser rejects non-standard JSON`() {
        val texts =
            listOf("", "{a:1}", "[1,]", "01", "1.", "'a'", "NaN", "1e999", "\"\n\"", "{} x", "[".repeat(100_000))

        for (text in texts) assertFailsWith<JsonParseError>(text.take(10)) { Json.parse(text) }
    }

    @Test
    fun `oversized response is refused with too_large, also in a batch`() {
        fun buildRequest(length: Int) = """{"jsonrpc":"2.0","id":1,"method":"fill","params":{"length":$length}}"""
        val thirdOfLimit = buildRequest(Limits.MAX_MESSAGE_BYTES / 6)

        assertContains(dispatchText(buildRequest(Limits.MAX_MESSAGE_BYTES / 2)), "too_large")
        assertEquals(1, Regex("too_large").findAll(dispatchText("[$thirdOfLimit,$thirdOfLimit,$thirdOfLimit]")).count())
    }

    @Test
    fun `exception in a handler is an internal error without its message`() {
        val response = dispatchText("""{"jsonrpc":"2.0","id":1,"method":"fail"}""")

        assertContains(response, "${RpcError.INTERNAL_ERROR}")
        assertFalse("hunter2" in response)
    }

    private fun dispatchText(text: String) = checkNotNull(dispatcher.dispatch(Json.parse(text)) { false })

    private fun Random.generateValue(depth: Int): Any? = when (nextInt(if (depth == 0) 5 else 7)) {
        0 -> null
        1 -> nextBoolean()
        2 -> nextLong()
        3 -> nextInt() + 0.25
        4 -> generateText()
        5 -> List(nextInt(4)) { generateValue(depth - 1) }
        else -> List(nextInt(4)) { generateText() to generateValue(depth - 1) }.toMap()
    }

    private fun Random.generateText() =
        String(CharArray(nextInt(8)) { nextInt(if (nextBoolean()) 0x80 else 0x10000).toChar() })
}
