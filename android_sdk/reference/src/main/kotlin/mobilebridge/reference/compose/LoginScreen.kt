package mobilebridge.reference.compose

import androidx.compose.foundation.layout.Arrangement
import androidx.compose.foundation.layout.Column
import androidx.compose.foundation.layout.Row
import androidx.compose.foundation.layout.fillMaxWidth
import androidx.compose.foundation.layout.height
import androidx.compose.foundation.layout.padding
import androidx.compose.foundation.selection.toggleable
import androidx.compose.foundation.text.KeyboardActions
import androidx.compose.foundation.text.KeyboardOptions
import androidx.compose.material3.Button
import androidx.compose.material3.CircularProgressIndicator
import androidx.compose.material3.OutlinedTextField
import androidx.compose.material3.Switch
import androidx.compose.material3.Text
import androidx.compose.runtime.Composable
import androidx.compose.runtime.LaunchedEffect
import androidx.compose.runtime.getValue
import androidx.compose.runtime.livedata.observeAsState
import androidx.compose.runtime.remember
import androidx.compose.ui.Alignment
import androidx.compose.ui.Modifier
import androidx.compose.ui.platform.LocalFocusManager
import androidx.compose.ui.platform.testTag
import androidx.compose.ui.semantics.Role
import androidx.compose.ui.text.input.ImeAction
import androidx.compose.ui.text.input.KeyboardType
import androidx.compose.ui.text.input.PasswordVisualTransformation
import androidx.compose.ui.unit.dp
import mobilebridge.reference.state.AppState
import mobilebridge.reference.state.LoginForm
import mobilebridge.reference.state.LoginModel

@Composable
fun LoginScreen(app: AppState) {
    val model = remember { LoginModel(app) }
    val form by model.form.observeAsState(LoginForm())
    val focusManager = LocalFocusManager.current
    LaunchedEffect(form.isSigningIn) { if (form.isSigningIn) focusManager.clearFocus() }

    Column(Modifier.padding(24.dp), Arrangement.spacedBy(12.dp)) {
        OutlinedTextField(
            value = form.email,
            onValueChange = model::onEmailChange,
            modifier = Modifier.fillMaxWidth().testTag("email_field"),
            label = { Text("Email") },
            keyboardOptions = KeyboardOptions(keyboardType = KeyboardType.Email, imeAction = ImeAction.Next),
            keyboardActions = KeyboardActions {
                model.onEmailSubmit()
                defaultKeyboardAction(ImeAction.Next)
            },
            singleLine = true,
        )
        OutlinedTextField(
            value = form.password,
            onValueChange = model::onPasswordChange,
            modifier = Modifier.fillMaxWidth().testTag("password_field"),
            label = { Text("Password") },
            visualTransformation = PasswordVisualTransformation(),
            keyboardOptions = KeyboardOptions(keyboardType = KeyboardType.Password, imeAction = ImeAction.Go),
            keyboardActions = KeyboardActions { model.onPasswordSubmit() },
            singleLine = true,
        )
        Row(
            Modifier.height(48.dp)
                .toggleable(form.isRememberChecked, role = Role.Switch, onValueChange = model::onRememberChange)
                .testTag("remember_switch"),
            verticalAlignment = Alignment.CenterVertically,
        ) {
            Text("Remember me", Modifier.weight(1f))
            Switch(form.isRememberChecked, onCheckedChange = null)
        }
        Button(model::onLoginTap, Modifier.fillMaxWidth().testTag("login_button"), form.isFilled) { Text("Log In") }
        Text(form.status, Modifier.testTag("status_text"))
        if (form.isSigningIn) CircularProgressIndicator(Modifier.testTag("login_progress"))
    }
}
