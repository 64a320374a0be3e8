package mobilebridge.view

import android.text.InputType
import android.widget.EditText
import androidx.core.widget.doAfterTextChanged
import org.robolectric.annotation.Config

@Config(sdk = [28, 36]) // Robolectric implements the text cursor, which forward delete needs, from API 26.
class ViewRedactionTest : RedactionTestCases() {
    private lateinit var editText: EditText

    override var password: String
        get() = editText.text.toString()
        set(value) = editText.setText(value)

    override fun showSecureField(onChange: (String) -> Unit) {
        editText = EditText(activity).apply {
            tag = "password"
            inputType = InputType.TYPE_CLASS_TEXT or InputType.TYPE_TEXT_VARIATION_PASSWORD
            doAfterTextChanged { onChange(it.toString()) }
        }
        setContent(createColumn(editText))
    }
}
