package mobilebridge.reference.state

import androidx.lifecycle.LiveData
import androidx.lifecycle.MutableLiveData
import kotlin.math.ceil
import kotlin.math.sqrt

/** The state of the grid screen. Cells are numbered from 1. */
class GridModel(private val app: AppState, private val grid: Screen.Grid) {
    private val mutableStatusText = MutableLiveData("Tapped: none")

    val cellCount = grid.cellCount

    /** The keys of the nested containers around the cells, outermost first. */
    val layerKeys = (1..grid.depth).map { "layer_$it" }

    /** The titles of the popup windows, from right to left. */
    val windowTitles = (1..grid.windowCount).map { "W$it" }

    /** Makes the cells roughly square on a screen that is twice as high as it is wide. */
    val columnCount = ceil(sqrt(cellCount / 2.0)).toInt()
    val rowCount = (cellCount + columnCount - 1) / columnCount
    val statusText: LiveData<String> get() = mutableStatusText

    fun getCellKey(cell: Int) = "cell_$cell"

    fun getCellTitle(cell: Int) = "${grid.titlePrefix}$cell"

    fun onTap(cell: Int) {
        app.eventLog.recordTap(getCellKey(cell))
        mutableStatusText.value = "Tapped: $cell"
    }

    companion object {
        const val WINDOW_SIZE_DP = 16
    }
}
