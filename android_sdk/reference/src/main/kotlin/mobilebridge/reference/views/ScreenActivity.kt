package mobilebridge.reference.views

import android.content.Context
import android.content.Intent
import android.os.Bundle
import androidx.annotation.LayoutRes
import androidx.appcompat.app.AppCompatActivity
import androidx.core.content.IntentCompat
import mobilebridge.reference.state.Screen

private const val EXTRA_SCREENS = "screens"

/**
 * The base class of each screen. Its intent lists this screen and the screens to open above it.
 *
 * `startActivities` is not used, because it does not create the lower activities until they become visible.
 */
abstract class ScreenActivity(@LayoutRes layout: Int) : AppCompatActivity(layout) {
    private val screens: List<Screen> by lazy {
        IntentCompat.getSerializableExtra(intent, EXTRA_SCREENS, ArrayList::class.java).orEmpty()
            .filterIsInstance<Screen>()
    }

    protected val screen: Screen get() = screens.first()

    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        if (savedInstanceState == null && screens.size > 1) startActivity(createScreenIntent(this, screens.drop(1)))
    }

    protected fun openScreen(screen: Screen) = startActivity(createScreenIntent(this, listOf(screen)))
}

/** Returns an intent that opens [screens], from the bottom to the top. */
fun createScreenIntent(context: Context, screens: List<Screen>): Intent {
    val activity = when (screens.first()) {
        is Screen.Login -> LoginActivity::class
        is Screen.Home -> HomeActivity::class
        is Screen.Detail -> DetailActivity::class
        is Screen.Controls -> ControlsActivity::class
        is Screen.Grid -> GridActivity::class
    }
    return Intent(context, activity.java)
        .putExtra(EXTRA_SCREENS, ArrayList(screens))
        .addFlags(Intent.FLAG_ACTIVITY_NO_ANIMATION)
}
