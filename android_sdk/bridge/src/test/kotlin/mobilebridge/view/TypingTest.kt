package mobilebridge.view

import android.text.InputType
import android.widget.EditText
import androidx.core.widget.doAfterTextChanged
import mobilebridge.MobileBridge
import org.robolectric.annotation.Config
import kotlin.test.Test
import kotlin.test.assertEquals
import kotlin.test.assertFalse

@Config(sdk = [28, 36])
class TypingTest : AdapterTest() {
    private fun createField(key: String) = EditText(activity).apply { tag = key }

    @Test
    fun `transparent focused field receives input, is not listed, and is redacted`() {
        val field = createField("code").apply {
            alpha = 0f
            inputType = InputType.TYPE_CLASS_TEXT or InputType.TYPE_TEXT_VARIATION_PASSWORD
            doAfterTextChanged { MobileBridge.log("code is $it") }
        }
        setContent(createColumn(field))
        field.requestFocus()

        val response = performAction("enter_text", "text" to "tangerine")
        performAction("press_key", "key" to "7")

        assertEquals("tangerine7", field.text.toString())
        assertEquals(true, response["element.secure"])
        assertEquals(emptyList(), getOutline())
        assertFalse("tang" in "$response ${sendRequest("get_logs")}")
    }
}
