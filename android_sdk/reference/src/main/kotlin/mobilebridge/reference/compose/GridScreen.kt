package mobilebridge.reference.compose

import android.graphics.Paint
import androidx.compose.foundation.clickable
import androidx.compose.foundation.layout.Box
import androidx.compose.foundation.layout.Column
import androidx.compose.foundation.layout.Row
import androidx.compose.foundation.layout.Spacer
import androidx.compose.foundation.layout.fillMaxSize
import androidx.compose.foundation.layout.size
import androidx.compose.material3.Text
import androidx.compose.runtime.Composable
import androidx.compose.runtime.getValue
import androidx.compose.runtime.livedata.observeAsState
import androidx.compose.runtime.remember
import androidx.compose.ui.Alignment
import androidx.compose.ui.Modifier
import androidx.compose.ui.draw.drawBehind
import androidx.compose.ui.graphics.graphicsLayer
import androidx.compose.ui.graphics.nativeCanvas
import androidx.compose.ui.platform.LocalDensity
import androidx.compose.ui.platform.testTag
import androidx.compose.ui.semantics.semantics
import androidx.compose.ui.semantics.testTag
import androidx.compose.ui.semantics.text
import androidx.compose.ui.text.AnnotatedString
import androidx.compose.ui.unit.IntOffset
import androidx.compose.ui.unit.dp
import androidx.compose.ui.unit.sp
import androidx.compose.ui.window.Popup
import mobilebridge.reference.state.AppState
import mobilebridge.reference.state.GridModel
import mobilebridge.reference.state.Screen

@Composable
fun GridScreen(app: AppState, grid: Screen.Grid) {
    val model = remember { GridModel(app, grid) }
    val windowSizePx = with(LocalDensity.current) { GridModel.WINDOW_SIZE_DP.dp.roundToPx() }
    Column(Modifier.fillMaxSize()) {
        BarRow {
            val status by model.statusText.observeAsState("")
            Text(status, Modifier.testTag("grid_text"))
        }
        NestedLayers(model)
        model.windowTitles.forEachIndexed { index, text ->
            Popup(Alignment.TopEnd, IntOffset(-index * windowSizePx, 0)) {
                Text(text, Modifier.size(GridModel.WINDOW_SIZE_DP.dp), fontSize = 6.sp, lineHeight = 16.sp)
            }
        }
    }
}

@Composable
private fun NestedLayers(model: GridModel, depth: Int = 0) {
    val key = model.layerKeys.getOrNull(depth) ?: return CellGrid(model)
    Box(Modifier.testTag(key)) { NestedLayers(model, depth + 1) }
}

/** Draws each title directly, without a style or a text layout, because there can be 25,000 cells. */
@Composable
private fun CellGrid(model: GridModel) = Column {
    val textPaint = Paint(Paint.ANTI_ALIAS_FLAG).apply {
        textAlign = Paint.Align.CENTER
        textSize = 8 * LocalDensity.current.density
    }
    for (row in (1..model.cellCount).chunked(model.columnCount)) {
        // A separate layer, so that a change of the status text does not redraw the row.
        Row(Modifier.weight(1f).graphicsLayer()) {
            for (cell in row) {
                val title = model.getCellTitle(cell)
                Spacer(
                    Modifier.weight(1f).fillMaxSize()
                        .clickable(interactionSource = null, indication = null) { model.onTap(cell) }
                        .semantics {
                            testTag = model.getCellKey(cell)
                            text = AnnotatedString(title)
                        }
                        .drawBehind {
                            drawContext.canvas.nativeCanvas.drawText(title, center.x, center.y, textPaint)
                        },
                )
            }
            if (row.size < model.columnCount) Spacer(Modifier.weight((model.columnCount - row.size).toFloat()))
        }
    }
}
