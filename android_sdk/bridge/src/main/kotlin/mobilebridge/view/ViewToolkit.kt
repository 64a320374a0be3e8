package mobilebridge.view

import android.app.Application
import android.view.ViewConfiguration
import mobilebridge.core.tree.ElementTree
import mobilebridge.core.tree.Point
import mobilebridge.core.ui.Key
import mobilebridge.core.ui.Pointer
import mobilebridge.core.ui.Screenshot
import mobilebridge.core.ui.Toolkit

/**
 * The [Toolkit] for Android views.
 *
 * @param getCustomRoutes returns the app's own route stack, or null to derive it from activities and fragments
 */
internal class ViewToolkit(
    private val app: Application,
    private val embeddedToolkit: EmbeddedToolkit,
    private val getCustomRoutes: () -> List<String>?,
) : Toolkit {
    private val activityTracker = ActivityTracker().also(app::registerActivityLifecycleCallbacks)
    private val navigator = Navigator(app, activityTracker, embeddedToolkit)
    private val idleDetector = IdleDetector(activityTracker)
    private val keyResolver = KeyResolver()

    override val longPressMillis: Long get() = ViewConfiguration.getLongPressTimeout() * 3L / 2

    override val routeStack: List<String> get() = getCustomRoutes() ?: navigator.routeStack

    override fun readTree(): ElementTree {
        val windowStack = readWindows()
        return TreeReader(windowStack, keyResolver).readTree().also { idleDetector.markPendingWork(it, windowStack) }
    }

    override fun pressPointer(point: Point): Pointer = TouchInjector(readWindows(), point)

    override fun typeCharacter(character: String) =
        TextInput.typeCharacter(checkNotNull(readWindows().focusedWindow), character)

    override fun pressKey(key: Key) = TextInput.pressKey(checkNotNull(readWindows().focusedWindow), key)

    override fun requireBackTarget() = navigator.requireBackTarget(readWindows())

    override fun goBack() = navigator.goBack(readWindows())

    override fun openLink(url: String) = navigator.openLink(url)

    override fun startScreenshot(tree: ElementTree, scale: Float): () -> Screenshot =
        ScreenshotCapturer(readWindows(), tree, scale)::renderScreenshot

    private fun readWindows() = WindowStack(app, activityTracker, embeddedToolkit)
}
