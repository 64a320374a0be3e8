package mobilebridge.compose

import androidx.compose.foundation.text.BasicTextField
import androidx.compose.runtime.getValue
import androidx.compose.runtime.mutableStateOf
import androidx.compose.runtime.setValue
import androidx.compose.ui.Modifier
import androidx.compose.ui.platform.ComposeView
import androidx.compose.ui.platform.testTag
import androidx.compose.ui.text.input.PasswordVisualTransformation
import mobilebridge.view.RedactionTestCases
import org.robolectric.annotation.Config

@Config(sdk = [36])
class ComposeRedactionTest : RedactionTestCases() {
    override var password by mutableStateOf("")

    override fun showSecureField(onChange: (String) -> Unit) {
        restartComposeDispatcher()
        val composeView = ComposeView(activity)
        composeView.setContent {
            BasicTextField(
                value = password,
                onValueChange = { text ->
                    password = text
                    onChange(text)
                },
                modifier = Modifier.testTag("password"),
                visualTransformation = PasswordVisualTransformation(),
            )
        }
        setContent(createColumn(composeView))
    }
}
