package mobilebridge.reference.compose

import androidx.compose.foundation.clickable
import androidx.compose.foundation.layout.Column
import androidx.compose.foundation.layout.Row
import androidx.compose.foundation.layout.RowScope
import androidx.compose.foundation.layout.fillMaxSize
import androidx.compose.foundation.layout.height
import androidx.compose.foundation.layout.padding
import androidx.compose.foundation.lazy.LazyColumn
import androidx.compose.foundation.lazy.items
import androidx.compose.material3.AlertDialog
import androidx.compose.material3.Text
import androidx.compose.material3.TextButton
import androidx.compose.runtime.Composable
import androidx.compose.runtime.getValue
import androidx.compose.runtime.livedata.observeAsState
import androidx.compose.runtime.mutableStateOf
import androidx.compose.runtime.remember
import androidx.compose.runtime.setValue
import androidx.compose.ui.Alignment
import androidx.compose.ui.Modifier
import androidx.compose.ui.platform.testTag
import androidx.compose.ui.unit.dp
import mobilebridge.reference.state.AppState
import mobilebridge.reference.state.Screen
import mobilebridge.reference.state.formatItemTitle

@Composable
fun HomeScreen(app: AppState, openScreen: (Screen) -> Unit) {
    val items by app.items.observeAsState(emptyList())
    var itemToDelete by remember { mutableStateOf<Int?>(null) }

    fun createTapHandler(target: String, value: String? = null, effect: () -> Unit): () -> Unit = {
        app.eventLog.recordTap(target, value)
        effect()
    }

    Column {
        BarRow {
            Text(app.welcomeText, Modifier.weight(1f).testTag("welcome_text"))
            val onControlsTap = createTapHandler("controls_button") { openScreen(Screen.Controls) }
            TextButton(onControlsTap, Modifier.testTag("controls_button")) { Text("Controls") }
        }
        LazyColumn(Modifier.fillMaxSize().testTag("main_list")) {
            items(items, key = { it }) { item ->
                val title = formatItemTitle(item)
                BarRow(Modifier.clickable(onClick = createTapHandler(title) { openScreen(Screen.Detail(item)) })) {
                    Text(title, Modifier.weight(1f))
                    TextButton(createTapHandler("Delete", title) { itemToDelete = item }) { Text("Delete") }
                }
            }
        }
    }
    itemToDelete?.let { item ->
        val onConfirm = createTapHandler("confirm_button") {
            app.deleteItem(item)
            itemToDelete = null
        }
        AlertDialog(
            onDismissRequest = { itemToDelete = null },
            title = { Text("Delete ${formatItemTitle(item)}?") },
            dismissButton = { TextButton(createTapHandler("Cancel") { itemToDelete = null }) { Text("Cancel") } },
            confirmButton = { TextButton(onConfirm, Modifier.testTag("confirm_button")) { Text("Delete") } },
        )
    }
}

@Composable
fun DetailScreen(item: Int) = Column { BarRow { Text(formatItemTitle(item), Modifier.testTag("detail_title")) } }

/** A horizontal bar, used for titles and for list rows. */
@Composable
fun BarRow(modifier: Modifier = Modifier, content: @Composable RowScope.() -> Unit) = Row(
    modifier.height(56.dp).padding(horizontal = 16.dp),
    verticalAlignment = Alignment.CenterVertically,
    content = content,
)
