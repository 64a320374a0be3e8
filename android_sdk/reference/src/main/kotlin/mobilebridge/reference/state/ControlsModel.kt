package mobilebridge.reference.state

import androidx.lifecycle.LiveData
import androidx.lifecycle.MutableLiveData
import mobilebridge.LogLevel
import mobilebridge.MobileBridge
import mobilebridge.ToolParam
import java.io.Closeable
import kotlin.math.abs
import kotlin.math.hypot

data class ControlsState(
    val count: Int = 0,
    val isLateTextVisible: Boolean = false,
    val isShiftedRight: Boolean = false,
) {
    val counterText: String get() = "Count: $count"
}

/** The state and input handlers of the controls screen. Registers the tool `set_counter` until it is closed. */
class ControlsModel(private val app: AppState) : Closeable {
    private val mutableControls = MutableLiveData(ControlsState())
    private var current: ControlsState
        get() = checkNotNull(mutableControls.value)
        set(value) = mutableControls.setValue(value)

    private val valueParam = ToolParam.integer("value", "The new count.")
    private val toolRegistration = MobileBridge.tool("set_counter", "Set the counter.", valueParam) { args ->
        current = current.copy(count = args[valueParam])
        mapOf("value" to args[valueParam])
    }

    val controls: LiveData<ControlsState> get() = mutableControls

    /** Records a tap and applies its effect, if any. [target] is the element's key, or its text if it has no key. */
    fun onTap(target: String) {
        app.eventLog.recordTap(target)
        when (target) {
            "counter_button" -> current = current.copy(count = current.count + 1)
            "later_button" -> app.runAfterDelay(LATE_TEXT_DELAY_MILLIS, ::toggleLateText)
            "slide_button" -> current = current.copy(isShiftedRight = !current.isShiftedRight)
            "log_button" -> MobileBridge.log("Hello from the reference app")
            "error_button" -> MobileBridge.log("Something went wrong", LogLevel.ERROR)
            "freeze_button" -> Thread.sleep(FREEZE_DURATION_MILLIS)
            "crash_button" -> error("Crashed on purpose")
        }
    }

    private fun toggleLateText() {
        current = current.copy(isLateTextVisible = !current.isLateTextVisible)
    }

    fun onTextChange(field: String, text: String) = app.eventLog.recordEvent("text", field, text)

    fun onSubmit(field: String) = app.eventLog.recordEvent("submit", field)

    fun onVolumeChange(volume: Int) = app.eventLog.recordEvent("change", "volume_slider", volume.toString())

    fun onLongPress() = app.eventLog.recordEvent("long_press", "hold_target")

    /** Handles a drag that started on the swipe area and ended [dx] and [dy] dp from its start. */
    fun onSwipe(dx: Float, dy: Float) {
        if (hypot(dx, dy) < MIN_SWIPE_DP) return
        val direction = when {
            abs(dx) > abs(dy) -> if (dx < 0) "left" else "right"
            else -> if (dy < 0) "up" else "down"
        }
        app.eventLog.recordEvent("swipe", "swipe_area", direction)
    }

    fun onDrop() = app.eventLog.recordEvent("drop", "drag_source", "drop_target")

    override fun close() = toolRegistration.close()

    companion object {
        const val SLIDE_DISTANCE_DP = 100
        const val SLIDE_DURATION_MILLIS = 1_000
        val MENU_ITEMS = listOf("Rename", "Archive")

        private const val LATE_TEXT_DELAY_MILLIS = 400L
        private const val FREEZE_DURATION_MILLIS = 3_000L
        private const val MIN_SWIPE_DP = 30

        fun getCardTitles(letter: Char) = (1..20).map { "$letter$it" }
    }
}
