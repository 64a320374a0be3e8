package mobilebridge.compose

import androidx.compose.foundation.text.input.InputTransformation
import androidx.compose.foundation.text.input.TextFieldState
import androidx.compose.foundation.text.input.TextObfuscationMode
import androidx.compose.foundation.text.input.allCaps
import androidx.compose.material3.OutlinedTextField
import androidx.compose.material3.SecureTextField
import androidx.compose.material3.Text
import androidx.compose.material3.TextField
import androidx.compose.runtime.getValue
import androidx.compose.runtime.mutableStateOf
import androidx.compose.runtime.setValue
import androidx.compose.ui.platform.InterceptPlatformTextInput
import androidx.compose.ui.text.LinkAnnotation
import androidx.compose.ui.text.buildAnnotatedString
import androidx.compose.ui.text.intl.Locale
import androidx.compose.ui.text.withLink
import kotlinx.coroutines.awaitCancellation
import mobilebridge.MobileBridge
import kotlin.test.Test
import kotlin.test.assertEquals
import kotlin.test.assertFalse

/** Covers the Compose APIs that are newer than the oldest supported version. */
class NewerApisTest : ComposeTest() {
    @Test
    fun `enter_text edits fields that use a TextFieldState`() {
        val name = TextFieldState("old")
        val code = TextFieldState()
        val password = TextFieldState()
        val allCapsTransformation = InputTransformation.allCaps(Locale("en"))
        setComposeContent {
            TextField(name, label = { Text("Name") })
            OutlinedTextField(code, label = { Text("Code") }, inputTransformation = allCapsTransformation)
            SecureTextField(password, label = { Text("Password") }, textObfuscationMode = TextObfuscationMode.Visible)
        }
        assertEquals("Ada", enterText("Name", "Ada")["value"])
        assertEquals("AB", enterText("Code", "ab")["value"])
        assertFalse("hunter2" in "${enterText("Password", "hunter2")} ${sendRequest("inspect")}")
        assertEquals(listOf("Ada", "AB", "hunter2"), listOf(name, code, password).map { it.text.toString() })
    }

    @Test
    fun `password typed into a SecureTextField with press_key is redacted`() {
        val password = TextFieldState()
        setComposeContent { SecureTextField(password, label = { Text("Password") }) }
        tapTarget("Password")
        for (character in "k3y-9z") performAction("press_key", "key" to "$character")

        MobileBridge.log("Sent ${password.text}")

        assertEquals(listOf("[info] Sent •••"), sendRequest("get_logs")["logs"])
    }

    @Test
    fun `enter_text edits a field that suppresses the keyboard`() {
        var pin by mutableStateOf("")
        setComposeContent {
            InterceptPlatformTextInput({ _, _ -> awaitCancellation() }) {
                TextField(pin, { pin = it.take(4) }, label = { Text("PIN") })
            }
        }
        assertEquals("1234" to "1234", enterText("PIN", "123456")["value"] to pin)
    }

    @Test
    fun `link annotations are tappable elements`() {
        val text = buildAnnotatedString {
            for (word in listOf("terms", "privacy policy")) {
                append("Read our ")
                withLink(LinkAnnotation.Clickable(word) { events += word }) { append(word) }
            }
        }
        setComposeContent { Text(text) }
        assertEquals(listOf("text ${text.text}", "link terms", "link privacy policy"), getOutline())
        tapTarget("privacy policy")
        assertEquals(listOf<Any?>("privacy policy"), events)
    }
}
