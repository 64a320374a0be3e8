package mobilebridge.reference.compose

import android.os.Bundle
import androidx.activity.ComponentActivity
import androidx.activity.compose.BackHandler
import androidx.activity.compose.setContent
import androidx.compose.foundation.layout.fillMaxSize
import androidx.compose.foundation.layout.safeDrawingPadding
import androidx.compose.material3.MaterialTheme
import androidx.compose.material3.Surface
import androidx.compose.runtime.Composable
import androidx.compose.runtime.key
import androidx.compose.runtime.saveable.rememberSaveableStateHolder
import androidx.compose.ui.Modifier
import mobilebridge.MobileBridge
import mobilebridge.reference.state.AppState
import mobilebridge.reference.state.Screen
import mobilebridge.reference.state.appState

class ComposeActivity : ComponentActivity() {
    private var navigator: ComposeNavigator? = null

    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        // Android may restore this activity in a new process, where there is no Compose screen stack.
        val navigator = appState.navigator as? ComposeNavigator ?: return finish()
        this.navigator = navigator.apply { hasActivity = true }
        MobileBridge.routes { navigator.stack.map { it.route } }
        setContent {
            MaterialTheme {
                Surface(Modifier.fillMaxSize().safeDrawingPadding()) {
                    key(navigator.generation) { TopScreen(appState, navigator) }
                }
            }
        }
    }

    override fun onDestroy() {
        navigator?.hasActivity = false
        MobileBridge.routes(null)
        super.onDestroy()
    }
}

@Composable
private fun TopScreen(app: AppState, navigator: ComposeNavigator) {
    val screen = navigator.stack.last()
    BackHandler(enabled = navigator.stack.size > 1) { navigator.stack = navigator.stack.dropLast(1) }
    rememberSaveableStateHolder().SaveableStateProvider(screen) {
        when (screen) {
            is Screen.Login -> LoginScreen(app)
            is Screen.Home -> HomeScreen(app) { navigator.stack += it }
            is Screen.Detail -> DetailScreen(screen.item)
            is Screen.Controls -> ControlsScreen(app)
            is Screen.Grid -> GridScreen(app, screen)
        }
    }
}
