package mobilebridge.reference.state

import androidx.lifecycle.LiveData
import androidx.lifecycle.MutableLiveData
import mobilebridge.MobileBridge

data class LoginForm(
    val email: String = "",
    val password: String = "",
    val isRememberChecked: Boolean = false,
    val status: String = "Enter your details",
    val isSigningIn: Boolean = false,
) {
    val isFilled: Boolean get() = email.isNotEmpty() && password.isNotEmpty()
}

class LoginModel(private val app: AppState) {
    private val mutableForm = MutableLiveData(LoginForm())
    private var current: LoginForm
        get() = checkNotNull(mutableForm.value)
        set(value) = mutableForm.setValue(value)

    val form: LiveData<LoginForm> get() = mutableForm

    fun onEmailChange(text: String) {
        app.eventLog.recordEvent("text", "email_field", text)
        current = current.copy(email = text)
    }

    fun onPasswordChange(text: String) {
        app.eventLog.recordEvent("text", "password_field")
        current = current.copy(password = text)
    }

    fun onRememberChange(isChecked: Boolean) {
        app.eventLog.recordEvent("change", "remember_switch", isChecked.toString())
        current = current.copy(isRememberChecked = isChecked)
    }

    fun onEmailSubmit() = app.eventLog.recordEvent("submit", "email_field")

    fun onPasswordSubmit() {
        app.eventLog.recordEvent("submit", "password_field")
        if (current.isFilled) signIn()
    }

    fun onLoginTap() {
        app.eventLog.recordTap("login_button")
        signIn()
    }

    private fun signIn() {
        if (current.isSigningIn) return
        val (email, password) = current
        // Logs the password deliberately, so that conformance can check that the bridge redacts it.
        MobileBridge.log("Sign-in attempt: $email / $password")
        current = current.copy(status = "Signing in…", isSigningIn = true)
        app.runAfterDelay(SIGN_IN_DURATION_MILLIS) {
            if (password == PASSWORD) {
                app.signIn(email)
            } else {
                current = current.copy(status = "Wrong password", isSigningIn = false)
            }
        }
    }

    private companion object {
        const val PASSWORD = "correct horse"
        const val SIGN_IN_DURATION_MILLIS = 300L
    }
}
