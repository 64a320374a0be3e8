package mobilebridge.reference.state

import android.net.Uri
import java.io.Serializable

/** A screen and its arguments. [route] is its name in `get_route`, and the host of its deep link. */
sealed class Screen(val route: String) : Serializable {
    data object Login : Screen("login")

    data object Home : Screen("home")

    data class Detail(val item: Int) : Screen("detail")

    data object Controls : Screen("controls")

    data class Grid(val cellCount: Int, val depth: Int, val titlePrefix: String, val windowCount: Int) : Screen("grid")

    companion object {
        /** Returns the screen stack for [link], or null if its host is not a screen's route. */
        fun parseLink(link: Uri): List<Screen>? {
            fun parseGrid() = Grid(
                cellCount = link.getIntParameter("n", 100, 1..25_000),
                depth = link.getIntParameter("depth", 0, 0..40),
                titlePrefix = link.getQueryParameter("text").orEmpty(),
                windowCount = link.getIntParameter("windows", 0, 0..20),
            )
            return when (link.host) {
                "login" -> listOf(Login)
                "home" -> listOf(Home)
                "detail" -> listOf(Home, Detail(link.getIntParameter("n", 1, 1..Int.MAX_VALUE)))
                "controls" -> listOf(Home, Controls)
                "grid" -> listOf(Home, parseGrid())
                else -> null
            }
        }
    }
}

/** Returns the query parameter [name] clamped to [range], or [default] if it is missing or not an integer. */
fun Uri.getIntParameter(name: String, default: Int, range: IntRange) =
    getQueryParameter(name)?.toIntOrNull()?.coerceIn(range) ?: default
