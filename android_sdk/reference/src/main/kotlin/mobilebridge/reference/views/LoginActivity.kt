package mobilebridge.reference.views

import android.os.Bundle
import android.view.View
import android.widget.CompoundButton
import android.widget.EditText
import android.widget.TextView
import androidx.core.view.WindowCompat
import androidx.core.view.WindowInsetsCompat
import mobilebridge.reference.R
import mobilebridge.reference.state.LoginForm
import mobilebridge.reference.state.LoginModel
import mobilebridge.reference.state.appState

class LoginActivity : ScreenActivity(R.layout.login) {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        val model = LoginModel(appState)
        findViewById<EditText>(R.id.email_field).setInputListeners(model::onEmailChange, model::onEmailSubmit)
        findViewById<EditText>(R.id.password_field).setInputListeners(model::onPasswordChange, model::onPasswordSubmit)
        findViewById<CompoundButton>(R.id.remember_switch).setOnCheckedChangeListener { _, isChecked ->
            model.onRememberChange(isChecked)
        }
        findViewById<View>(R.id.login_button).setOnClickListener { model.onLoginTap() }
        model.form.observe(this, ::renderForm)
    }

    private fun renderForm(form: LoginForm) {
        findViewById<View>(R.id.login_button).isEnabled = form.isFilled
        findViewById<TextView>(R.id.status_text).text = form.status
        findViewById<View>(R.id.login_progress).visibility = if (form.isSigningIn) View.VISIBLE else View.GONE
        if (form.isSigningIn) endEditing()
    }

    private fun endEditing() {
        val field = currentFocus ?: return
        WindowCompat.getInsetsController(window, field).hide(WindowInsetsCompat.Type.ime())
        field.clearFocus()
    }
}
