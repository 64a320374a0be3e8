package mobilebridge.reference.views

import android.text.Editable
import android.text.TextWatcher
import android.view.KeyEvent
import android.widget.EditText

/** Calls [onTextChange] after each edit, and [onSubmit] before the editor action's default handling. */
fun EditText.setInputListeners(onTextChange: (String) -> Unit, onSubmit: () -> Unit) {
    addTextChangedListener(
        object : TextWatcher {
            override fun beforeTextChanged(text: CharSequence?, start: Int, count: Int, after: Int) = Unit

            override fun onTextChanged(text: CharSequence?, start: Int, before: Int, count: Int) = Unit

            override fun afterTextChanged(text: Editable?) = onTextChange(text.toString())
        },
    )
    setOnEditorActionListener { _, _, keyEvent ->
        if (keyEvent?.action != KeyEvent.ACTION_UP) onSubmit()
        false
    }
}
