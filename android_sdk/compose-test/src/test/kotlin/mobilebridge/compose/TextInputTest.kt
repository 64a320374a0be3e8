package mobilebridge.compose

import android.os.SystemClock
import android.view.ViewConfiguration
import androidx.activity.compose.BackHandler
import androidx.compose.foundation.layout.Box
import androidx.compose.foundation.layout.fillMaxWidth
import androidx.compose.foundation.text.BasicTextField
import androidx.compose.foundation.text.KeyboardActions
import androidx.compose.foundation.text.KeyboardOptions
import androidx.compose.material3.Button
import androidx.compose.material3.OutlinedTextField
import androidx.compose.material3.Text
import androidx.compose.material3.TextField
import androidx.compose.runtime.getValue
import androidx.compose.runtime.mutableStateOf
import androidx.compose.runtime.setValue
import androidx.compose.ui.Alignment
import androidx.compose.ui.Modifier
import androidx.compose.ui.platform.testTag
import androidx.compose.ui.semantics.error
import androidx.compose.ui.semantics.semantics
import androidx.compose.ui.text.input.ImeAction
import androidx.compose.ui.text.input.KeyboardType
import androidx.compose.ui.text.input.PasswordVisualTransformation
import androidx.compose.ui.text.input.VisualTransformation
import kotlin.test.Test
import kotlin.test.assertEquals
import kotlin.test.assertFalse
import kotlin.test.assertNull

class TextInputTest : ComposeTest() {
    @Test
    fun `enter_text applies the field's filter and returns the resulting value`() {
        var name by mutableStateOf("old")
        var code by mutableStateOf("")
        setComposeContent {
            TextField(name, { name = it }, label = { Text("Name") })
            OutlinedTextField(code, { code = it.filter(Char::isDigit) }, label = { Text("Code") })
        }
        assertEquals("é 你好 👩‍👩‍👧", enterText("Name", "é 你好 👩‍👩‍👧")["value"])
        assertEquals("12", enterText("Code", "1a2b")["value"])
        assertEquals("é 你好 👩‍👩‍👧" to "12", name to code)
        assertEquals(true, waitForElement("Code")["focused"])
        enterText("Name", "")
        assertEquals("" to "12", name to code)
    }

    @Test
    fun `press_key edits at the caret and enter performs the IME action`() {
        var query by mutableStateOf("")
        setComposeContent {
            BasicTextField(
                query,
                { query = it },
                Modifier.testTag("query"),
                keyboardOptions = KeyboardOptions(imeAction = ImeAction.Search),
                keyboardActions = KeyboardActions(onSearch = { events += query }),
            )
        }
        enterText("query", "cakes")
        for (key in listOf("backspace", "!", "enter", "escape")) performAction("press_key", "key" to key)
        assertEquals(listOf<Any?>("cake!"), events)
        assertNull(waitForElement("query")["focused"])
    }

    @Test
    fun `field keeps its placeholder as its label and reports its error`() {
        var age by mutableStateOf("")
        setComposeContent {
            TextField(
                age,
                { age = it },
                Modifier.semantics { if (age == "x") error("Not a number") },
                placeholder = { Text("Age") },
                supportingText = { Text("In years") },
            )
        }
        val ref = waitForElement("Age")["ref"]
        enterText("Age", "x")
        assertEquals(listOf("field Age", "text In years"), getOutline())
        assertEquals(ref to "Not a number", waitForElement("Age").let { it["ref"] to it["error"] })
    }

    @Test
    fun `unlabeled field is labeled by an overlapping placeholder`() {
        var query by mutableStateOf("")
        setComposeContent {
            Box(contentAlignment = Alignment.Center) {
                if (query.isEmpty()) Text("Search")
                BasicTextField(query, { query = it }, Modifier.fillMaxWidth())
            }
        }
        enterText("Search", "chips")
        assertEquals("chips" to listOf("field Search"), query to getOutline())
    }

    @Test
    fun `caret handle is not listed as a menu`() {
        setComposeContent {
            BackHandler { events += "back" }
            TextField("Some words", {}, label = { Text("Notes") })
        }
        tapTarget("Notes")
        val endOfDoubleTap = SystemClock.uptimeMillis() + 2 * ViewConfiguration.getDoubleTapTimeout()
        headlessSystem.runUntil { SystemClock.uptimeMillis() > endOfDoubleTap }
        tapTarget("Notes")
        assertEquals(listOf("field Notes"), getOutline())
        performAction("go_back")
        assertEquals(listOf<Any?>("back"), events)
    }

    @Test
    fun `read-only and disabled fields refuse enter_text`() {
        setComposeContent {
            TextField("fixed", { events += it }, Modifier.testTag("read_only"), readOnly = true)
            TextField("off", { events += it }, Modifier.testTag("disabled"), enabled = false)
        }
        assertEquals("unsupported", getRefusalCode("enter_text", "key" to "read_only", "text" to "x"))
        assertEquals("disabled", getRefusalCode("enter_text", "key" to "disabled", "text" to "x"))
        assertEquals(emptyList(), events)
    }

    @Test
    fun `password field stays secure while it is revealed`() {
        var password by mutableStateOf("")
        var isMasked by mutableStateOf(true)
        setComposeContent {
            val mask = if (isMasked) PasswordVisualTransformation() else VisualTransformation.None
            TextField(password, { password = it }, Modifier.testTag("password"), visualTransformation = mask)
            val keyboard = KeyboardOptions(keyboardType = KeyboardType.Password)
            TextField("never masked", {}, Modifier.testTag("shown"), keyboardOptions = keyboard)
            Button({ isMasked = false }) { Text("Show") }
        }
        val responses =
            listOf(
                enterText("password", "a first try"),
                enterText("password", "hunter2"),
                tapTarget("Show"),
                sendRequest("inspect"),
            )
        assertEquals("hunter2", password)
        for (secret in listOf("hunter2", "never masked")) assertFalse(secret in responses.toString(), secret)
        assertEquals(true to true, waitForElement("password").let { it["secure"] to it["filled"] })
    }
}
