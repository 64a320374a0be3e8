package mobilebridge.reference.state

/** Replaces the screen stack in one UI toolkit. Each toolkit pushes and pops single screens by itself. */
fun interface Navigator {
    /** Closes every screen, dialog and menu, then shows new instances of [stack], ordered from root to top. */
    fun replaceStack(stack: List<Screen>)
}
