package mobilebridge.view

import android.app.AlertDialog
import android.text.InputType
import android.widget.ArrayAdapter
import android.widget.CheckBox
import android.widget.EditText
import android.widget.HorizontalScrollView
import android.widget.ListView
import android.widget.NumberPicker
import android.widget.SeekBar
import android.widget.Spinner
import com.google.android.material.slider.Slider
import mobilebridge.core.rpc.RpcError
import mobilebridge.runSeeded
import org.robolectric.annotation.Config
import kotlin.random.Random
import kotlin.test.Test
import kotlin.test.assertFalse
import kotlin.test.assertNotEquals

@Config(sdk = [36])
class RequestFuzzTest : AdapterTest() {
    @Test
    fun `random requests cause no internal error, crash or password leak`() {
        setContent(createColumn(*createWidgets().onEach { (key, view) -> view.tag = key }.values.toTypedArray()))
        val methods = sendRequest("initialize")["capabilities"] as List<*>

        runSeeded(roundCount = 200) {
            val method = methods.random(this) as String
            val validParams = generateValidParams()
            val edgeCaseParams = List(nextInt(3)) { PARAM_NAMES.random(this) to EDGE_CASE_VALUES.random(this) }
            val params = validParams + edgeCaseParams + ("timeout" to 0) + ("duration" to nextInt(20))

            val response = sendRequest(method, *params.toTypedArray())
            waitForIdle()

            assertNotEquals(RpcError.INTERNAL_ERROR.toLong(), response["code"], "$method $params returned $response")
            assertFalse(PASSWORD in response.toString(), "$method $params returned $response")
        }
    }

    /** Without valid params, few requests would pass validation. */
    private fun Random.generateValidParams() = listOf(
        "target" to KEYS.random(this),
        "direction" to listOf("up", "down", "left", "right").random(this),
        "value" to listOf(true, false, 0.5, 7, "B").random(this),
        "x" to nextInt(390),
        "y" to nextInt(844),
        "to" to KEYS.random(this),
    ) + listOf(emptyList(), listOf("text" to "é"), listOf("key" to KEY_NAMES.random(this))).random(this)

    private fun createWidgets() = KEYS.zip(
        listOf(
            createButton("Ask") {
                AlertDialog.Builder(activity).setMessage("Sure?").setPositiveButton("OK", null).show()
            },
            EditText(activity),
            EditText(activity).apply {
                inputType = InputType.TYPE_CLASS_TEXT or InputType.TYPE_TEXT_VARIATION_PASSWORD
                setText(PASSWORD)
            },
            CheckBox(activity),
            SeekBar(activity),
            Slider(activity).apply { stepSize = 0.25f },
            Spinner(activity).apply { adapter = createAdapter(listOf("A", "B")) },
            Spinner(activity),
            NumberPicker(activity).apply { maxValue = 9 },
            HorizontalScrollView(activity).apply { addView(createLabel("Wide ".repeat(100))) },
            ListView(activity).withSize().apply { adapter = createAdapter(List(50) { "Row $it" }) },
        ),
    ).toMap()

    private fun createAdapter(texts: List<String>) = ArrayAdapter(activity, android.R.layout.simple_list_item_1, texts)

    private companion object {
        const val PASSWORD = "hunter2"
        val KEYS = "ask note secret check seek slider spinner empty picker wide list".split(' ')
        val KEY_NAMES = "enter tab escape backspace delete up down home pagedown x".split(' ')
        val PARAM_NAMES = (
            "target ref key text label role within index action direction distance x y count to start_x start_y " +
                "end_x end_y value url name args since limit ignore scale maxWidth off_screen includePositions"
            ).split(' ')
        val EDGE_CASE_VALUES = listOf(
            null, true, 0, 1, -1, 0.3, 1e-300, 1e300, -1e300, Long.MAX_VALUE, "", " ", "NaN", "Infinity", "\u0000",
            "\uD83D", "@aa1", "list", "field", "://", "x:", emptyList<Any>(), listOf(1), emptyMap<String, Any>(),
            mapOf("role" to "list", "index" to 0), mapOf("within" to mapOf("key" to 1)),
        )
    }
}
