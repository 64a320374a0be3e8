package mobilebridge.reference.compose

import android.content.Context
import android.content.Intent
import androidx.compose.runtime.getValue
import androidx.compose.runtime.mutableIntStateOf
import androidx.compose.runtime.mutableStateOf
import androidx.compose.runtime.setValue
import mobilebridge.reference.state.Navigator
import mobilebridge.reference.state.Screen

/** All Compose screens share one activity, so the app reports its routes to the bridge. */
class ComposeNavigator(private val context: Context) : Navigator {
    var stack by mutableStateOf(emptyList<Screen>())

    /** Incremented whenever the stack is replaced, so that Compose discards the state of the old screens. */
    var generation by mutableIntStateOf(0)
        private set
    var hasActivity = false

    override fun replaceStack(stack: List<Screen>) {
        this.stack = stack
        generation++
        if (hasActivity) return
        val flags = Intent.FLAG_ACTIVITY_NEW_TASK or Intent.FLAG_ACTIVITY_CLEAR_TASK
        context.startActivity(Intent(context, ComposeActivity::class.java).addFlags(flags))
    }
}
