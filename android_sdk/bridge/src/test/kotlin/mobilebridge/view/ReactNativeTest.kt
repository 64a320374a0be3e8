package mobilebridge.view

import android.view.View
import android.widget.FrameLayout
import com.facebook.react.internal.featureflags.ReactNativeFeatureFlagsForTests
import com.facebook.react.uimanager.PointerEvents
import com.facebook.react.views.view.ReactViewGroup
import org.junit.Before
import org.robolectric.annotation.Config
import kotlin.test.Test
import kotlin.test.assertEquals

/** Uses React Native's own views. They run without JavaScript, so the tests set their layout and listeners. */
@Config(sdk = [36])
class ReactNativeTest : AdapterTest() {
    @Before
    fun useLocalFeatureFlags() = ReactNativeFeatureFlagsForTests.setUp()

    /** Shows a full-screen button, and above it a full-screen React view that contains [child]. */
    private fun showOverlay(mode: PointerEvents, child: View) {
        val overlay = ReactViewGroup(activity).apply {
            tag = "overlay"
            pointerEvents = mode
            addView(child)
            child.layout(0, 0, 200, 100)
        }
        // The animator gives a button an elevation, which would put it in front of the overlay.
        val button = createButton("Below").apply { stateListAnimator = null }
        setContent(FrameLayout(activity).apply { listOf(button, overlay).forEach(::addView) })
    }

    private fun getTapRefusalCodes() = listOf("Below", "Child").map { target ->
        getRefusalCode("tap", "target" to target).also { waitForIdle() }
    }

    @Test
    fun `pointerEvents none passes touches through the view and its children`() {
        showOverlay(PointerEvents.NONE, createButton("Child"))

        assertEquals(listOf(null, "covered"), getTapRefusalCodes())
        assertEquals<Any>(listOf("Below"), events)
    }

    @Test
    fun `pointerEvents box-none passes touches through the view but not its children`() {
        showOverlay(PointerEvents.BOX_NONE, createButton("Child"))

        assertEquals(listOf(null, null), getTapRefusalCodes())
        assertEquals<Any>(listOf("Below", "Child"), events)
    }

    @Test
    fun `pointerEvents box-only covers the children and the views below`() {
        showOverlay(PointerEvents.BOX_ONLY, createButton("Child"))

        assertEquals(listOf("covered", "covered"), getTapRefusalCodes())
        assertEquals<Any>(emptyList<String>(), events)
    }

    @Test
    fun `tap on a caption without pointer events reaches the button below it`() {
        showOverlay(PointerEvents.NONE, createLabel("Caption"))

        tapTarget("Caption")

        assertEquals<Any>(listOf("Below"), events)
    }
}
