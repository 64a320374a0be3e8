package mobilebridge.compose

import androidx.compose.foundation.clickable
import androidx.compose.foundation.layout.Column
import androidx.compose.foundation.layout.Row
import androidx.compose.foundation.layout.fillMaxHeight
import androidx.compose.foundation.text.BasicText
import androidx.compose.ui.Modifier
import androidx.compose.ui.platform.ComposeView
import androidx.compose.ui.platform.testTag
import mobilebridge.view.TreeReadBenchmark

/** Each node is a clickable text with a test tag. */
class SemanticsBenchmark : TreeReadBenchmark() {
    override val unit = "nodes"

    override fun createGrid(count: Int) = ComposeView(activity).apply {
        setContent {
            Column {
                for (row in (1..count).chunked(50)) {
                    Row(Modifier.weight(1f)) {
                        val cell = Modifier.weight(1f).fillMaxHeight()
                        for (number in row) BasicText("$number", cell.testTag("cell_$number").clickable {})
                    }
                }
            }
        }
    }
}
