package mobilebridge.reference.compose

import androidx.compose.foundation.background
import androidx.compose.foundation.clickable
import androidx.compose.foundation.gestures.awaitEachGesture
import androidx.compose.foundation.gestures.awaitFirstDown
import androidx.compose.foundation.layout.Arrangement
import androidx.compose.foundation.layout.Box
import androidx.compose.foundation.layout.PaddingValues
import androidx.compose.foundation.layout.Row
import androidx.compose.foundation.layout.RowScope
import androidx.compose.foundation.layout.fillMaxHeight
import androidx.compose.foundation.layout.fillMaxSize
import androidx.compose.foundation.layout.height
import androidx.compose.foundation.layout.padding
import androidx.compose.foundation.layout.wrapContentSize
import androidx.compose.foundation.text.KeyboardActions
import androidx.compose.material3.FilledTonalButton
import androidx.compose.material3.MaterialTheme
import androidx.compose.material3.Text
import androidx.compose.material3.TextField
import androidx.compose.runtime.Composable
import androidx.compose.runtime.getValue
import androidx.compose.runtime.mutableStateOf
import androidx.compose.runtime.remember
import androidx.compose.runtime.setValue
import androidx.compose.ui.Modifier
import androidx.compose.ui.geometry.Offset
import androidx.compose.ui.graphics.Color
import androidx.compose.ui.input.pointer.pointerInput
import androidx.compose.ui.platform.testTag
import androidx.compose.ui.semantics.contentDescription
import androidx.compose.ui.semantics.semantics
import androidx.compose.ui.unit.dp
import mobilebridge.reference.state.ControlsModel

/** One row of the controls screen. */
@Composable
fun ControlRow(model: ControlsModel, content: @Composable ControlRowScope.() -> Unit) =
    Row(Modifier.padding(vertical = 1.dp).height(52.dp), Arrangement.spacedBy(4.dp)) {
        remember(model) { ControlRowScope(model, this) }.content()
    }

/** The controls of a row. Each reports its input to [model] with its key. */
class ControlRowScope(val model: ControlsModel, row: RowScope) {
    /** Gives a control an equal share of the row's width. */
    val cellModifier = with(row) { Modifier.weight(1f).fillMaxHeight() }

    @Composable
    fun Button(
        key: String?,
        text: String,
        modifier: Modifier = cellModifier,
        enabled: Boolean = true,
        onTap: () -> Unit = {},
    ) = FilledTonalButton(
        onClick = {
            model.onTap(key ?: text)
            onTap()
        },
        modifier = if (key == null) modifier else modifier.testTag(key),
        enabled = enabled,
        shape = MaterialTheme.shapes.extraSmall,
        contentPadding = PaddingValues(),
    ) { Text(text) }

    @Composable
    fun Overlay(key: String, label: String, modifier: Modifier = Modifier) = Box(
        modifier.fillMaxSize().background(Color.Gray.copy(alpha = 0.6f))
            .clickable { model.onTap(key) }.testTag(key).withLabel(label),
    )

    @Composable
    fun InputField(key: String, hint: String, modifier: Modifier = cellModifier, maxLength: Int = Int.MAX_VALUE) {
        var content by remember { mutableStateOf("") }
        TextField(
            value = content,
            onValueChange = { text ->
                content = text.take(maxLength)
                model.onTextChange(key, content)
            },
            modifier = modifier.testTag(key),
            textStyle = MaterialTheme.typography.bodySmall,
            placeholder = { Text(hint, style = MaterialTheme.typography.bodySmall) },
            keyboardActions = KeyboardActions { model.onSubmit(key) },
            singleLine = true,
        )
    }

    @Composable
    fun GestureArea(key: String, text: String, modifier: Modifier) =
        Text(text, modifier.testTag(key).background(MaterialTheme.colorScheme.surfaceVariant).wrapContentSize())
}

fun Modifier.withLabel(label: String) = semantics { contentDescription = label }

/** Consumes a drag so that the parent does not scroll, and passes its start and end positions to [onRelease]. */
fun Modifier.trackDrag(onRelease: (start: Offset, end: Offset) -> Unit) = pointerInput(Unit) {
    awaitEachGesture {
        val downChange = awaitFirstDown()
        var lastChange = downChange
        while (lastChange.pressed) lastChange = awaitPointerEvent().changes.first().apply { consume() }
        onRelease(downChange.position, lastChange.position)
    }
}
