package mobilebridge.reference.state

import mobilebridge.MobileBridge
import mobilebridge.ToolParam

/** Registers the tools that are always available. [ControlsModel] registers another while its screen is open. */
fun registerTools(state: AppState) {
    MobileBridge.tool("reset", "Return to the state at launch.") {
        state.reset()
        mapOf("reset" to true)
    }

    val countParam = ToolParam.integer("count", "How many rows, from 0 to 100,000.")
    MobileBridge.tool("seed_items", "Fill the list with this many rows.", countParam) { args ->
        state.seedItems(args[countParam])
        mapOf("count" to args[countParam])
    }

    MobileBridge.tool("events", "List the inputs that the app has received since reset.") {
        mapOf("events" to state.eventLog.toList())
    }
}
