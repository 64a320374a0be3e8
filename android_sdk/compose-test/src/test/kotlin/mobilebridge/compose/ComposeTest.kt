package mobilebridge.compose

import android.view.Choreographer
import androidx.compose.foundation.layout.Column
import androidx.compose.foundation.layout.ColumnScope
import androidx.compose.foundation.layout.fillMaxSize
import androidx.compose.material3.Button
import androidx.compose.material3.MaterialTheme
import androidx.compose.material3.Text
import androidx.compose.runtime.Composable
import androidx.compose.ui.Modifier
import androidx.compose.ui.platform.AndroidUiDispatcher
import androidx.compose.ui.platform.ComposeView
import mobilebridge.view.AdapterTest
import mobilebridge.view.JsonResponse
import mobilebridge.view.readField
import org.junit.Before
import org.robolectric.annotation.Config
import kotlin.coroutines.ContinuationInterceptor

/** The base of the Compose tests, which run on the oldest supported version and on a recent one. */
@Config(sdk = [36])
abstract class ComposeTest : AdapterTest() {
    @Before
    fun restartDispatcher() = restartComposeDispatcher()

    protected fun createComposeView(content: @Composable () -> Unit) = ComposeView(activity).apply {
        setContent { MaterialTheme { content() } }
    }

    protected fun setComposeContent(content: @Composable ColumnScope.() -> Unit) =
        setContent(createComposeView { Column(Modifier.fillMaxSize(), content = content) })

    /** A button that adds its [text] to [events] when clicked. */
    @Composable
    protected fun RecordingButton(text: String, modifier: Modifier = Modifier) =
        Button({ events += text }, modifier) { Text(text) }

    protected fun enterText(target: String, text: String) =
        performAction("enter_text", "target" to target, "text" to text)

    protected fun scrollTarget(target: String, direction: String, distance: Int? = null) =
        performAction("scroll", "target" to target, "direction" to direction, "distance" to distance)

    protected fun JsonResponse.getInt(path: String) = (get(path) as Number).toInt()
}

/** Compose's dispatcher outlives a test, and would wait for a frame callback that Robolectric has discarded. */
fun restartComposeDispatcher() {
    val dispatcher = checkNotNull(AndroidUiDispatcher.Main[ContinuationInterceptor])
    (dispatcher.readField("dispatchCallback") as Choreographer.FrameCallback).doFrame(System.nanoTime())
}
