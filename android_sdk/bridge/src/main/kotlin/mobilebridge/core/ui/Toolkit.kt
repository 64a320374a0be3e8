package mobilebridge.core.ui

import mobilebridge.core.tree.ElementTree
import mobilebridge.core.tree.Point

/** A pointer that is down on the screen. `elapsedMillis` is measured from its down event. */
internal interface Pointer {
    /** The delay between [liftAt] and the toolkit's call of the app's handlers. */
    val handlerDelayMillis: Long

    fun moveTo(point: Point, elapsedMillis: Long)

    fun liftAt(point: Point, elapsedMillis: Long)
}

internal enum class Key {
    ENTER,
    TAB,
    ESCAPE,
    BACKSPACE,
    DELETE,
    SPACE,
    UP,
    DOWN,
    LEFT,
    RIGHT,
    HOME,
    END,
    PAGEUP,
    PAGEDOWN,
}

internal class Screenshot(val png: ByteArray, val width: Int, val height: Int)

/**
 * The operations that the core needs from a UI toolkit. UI thread only. A function may throw a `Refusal`, but only
 * before it sends input.
 */
internal interface Toolkit {
    val longPressMillis: Long

    /** The routes, from the root to the current one. */
    val routeStack: List<String>

    fun readTree(): ElementTree

    fun pressPointer(point: Point): Pointer

    /** Inserts [character] at the caret of the focused field. */
    fun typeCharacter(character: String)

    fun pressKey(key: Key)

    /** Refuses with `at_root` if [goBack] would leave the app. */
    fun requireBackTarget()

    fun goBack()

    fun openLink(url: String)

    /** Starts a screenshot with [scale] pixels per dp. Call the returned function off the UI thread to complete it. */
    fun startScreenshot(tree: ElementTree, scale: Float): () -> Screenshot
}
