package mobilebridge.reference

import android.app.Activity
import android.os.Bundle
import android.util.Log
import mobilebridge.reference.compose.ComposeNavigator
import mobilebridge.reference.state.Screen
import mobilebridge.reference.state.appState
import mobilebridge.reference.state.getIntParameter
import mobilebridge.reference.views.ViewsNavigator
import kotlin.concurrent.thread

/** Handles the launch intent and deep links, and has no UI. The intent extra `ui` selects the toolkit. */
class EntryActivity : Activity() {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        intent.getStringExtra("ui")?.let { ui ->
            appState.navigator = when (ui) {
                "views" -> ViewsNavigator(application)
                "compose" -> ComposeNavigator(application)
                else -> error("The extra ui must be views or compose, got \"$ui\"")
            }
        }
        val link = intent.data
        when {
            link == null -> appState.reset()
            link.host == "flood" -> floodLog(link.getIntParameter("n", 1, 1..10_000_000))
            else -> Screen.parseLink(link)?.let(appState::replaceStack)
        }
        finish()
    }

    private fun floodLog(lineCount: Int) = thread(isDaemon = true) {
        for (line in 1..lineCount) Log.i("Reference", "Flood $line " + ".".repeat(100))
    }
}
