package mobilebridge.reference.compose

import android.webkit.WebView
import androidx.compose.animation.core.LinearEasing
import androidx.compose.animation.core.animateDpAsState
import androidx.compose.animation.core.tween
import androidx.compose.foundation.combinedClickable
import androidx.compose.foundation.layout.Box
import androidx.compose.foundation.layout.Column
import androidx.compose.foundation.layout.Spacer
import androidx.compose.foundation.layout.fillMaxSize
import androidx.compose.foundation.layout.height
import androidx.compose.foundation.layout.offset
import androidx.compose.foundation.layout.padding
import androidx.compose.foundation.layout.width
import androidx.compose.foundation.layout.wrapContentSize
import androidx.compose.foundation.lazy.LazyRow
import androidx.compose.foundation.lazy.items
import androidx.compose.foundation.rememberScrollState
import androidx.compose.foundation.verticalScroll
import androidx.compose.material3.CircularProgressIndicator
import androidx.compose.material3.DropdownMenu
import androidx.compose.material3.DropdownMenuItem
import androidx.compose.material3.Slider
import androidx.compose.material3.Text
import androidx.compose.runtime.Composable
import androidx.compose.runtime.DisposableEffect
import androidx.compose.runtime.getValue
import androidx.compose.runtime.livedata.observeAsState
import androidx.compose.runtime.mutableIntStateOf
import androidx.compose.runtime.mutableStateOf
import androidx.compose.runtime.remember
import androidx.compose.runtime.setValue
import androidx.compose.ui.Modifier
import androidx.compose.ui.draw.alpha
import androidx.compose.ui.draw.clipToBounds
import androidx.compose.ui.geometry.Rect
import androidx.compose.ui.graphics.graphicsLayer
import androidx.compose.ui.layout.boundsInRoot
import androidx.compose.ui.layout.onGloballyPositioned
import androidx.compose.ui.platform.LocalDensity
import androidx.compose.ui.platform.testTag
import androidx.compose.ui.unit.Dp
import androidx.compose.ui.unit.IntOffset
import androidx.compose.ui.unit.dp
import androidx.compose.ui.viewinterop.AndroidView
import mobilebridge.reference.state.AppState
import mobilebridge.reference.state.ControlsModel
import mobilebridge.reference.state.ControlsState
import mobilebridge.reference.views.PaintedButton
import kotlin.math.roundToInt

@Composable
fun ControlsScreen(app: AppState) {
    val model = remember { ControlsModel(app) }
    DisposableEffect(model) { onDispose(model::close) }
    val state = model.controls.observeAsState(ControlsState())

    Column(Modifier.testTag("controls_scroll").verticalScroll(rememberScrollState()).padding(8.dp)) {
        ControlRow(model) {
            Button("counter_button", "Increment")
            Text(state.value.counterText, cellModifier.wrapContentSize().testTag("counter_text"))
            Button("disabled_button", "Disabled", enabled = false)
            Button("hidden_button", "Hidden", cellModifier.alpha(0f))
        }
        ControlRow(model) {
            Box(cellModifier) {
                Button("covered_button", "Covered", Modifier.fillMaxSize())
                Overlay("overlay", "Overlay")
            }
            Box(cellModifier) {
                Button("sliver_button", "Sliver", Modifier.fillMaxSize())
                Overlay("sliver_cover", "Bar", Modifier.padding(top = 12.dp))
            }
        }
        ControlRow(model) {
            InputField("notes_field", "Notes")
            InputField("code_field", "Code", maxLength = 4)
            Box(cellModifier.testTag("search")) { InputField("search", "Search", Modifier.fillMaxSize()) }
        }
        VolumeSlider(model)
        ControlRow(model) {
            Button("by_label", "By label", cellModifier.withLabel("apple"))
            Button("by_text", "apple", cellModifier.withLabel("pear"))
            Button("apple", "pear")
        }
        ControlRow(model) {
            Button("twin_a", "Twin")
            Button("twin_b", "Twin")
            Button("delete_account_button", "Delete account", Modifier.width(130.dp))
            Button("cafe_button", "Café")
        }
        GestureTargets(model)
        ControlRow(model) {
            Button("later_button", "Later")
            Box(cellModifier) { if (state.value.isLateTextVisible) Text("Late", Modifier.testTag("late_text")) }
            MenuButton()
        }
        ControlRow(model) {
            val targetOffset = if (state.value.isShiftedRight) ControlsModel.SLIDE_DISTANCE_DP.dp else 0.dp
            val animationSpec = tween<Dp>(ControlsModel.SLIDE_DURATION_MILLIS, easing = LinearEasing)
            val offsetX by animateDpAsState(targetOffset, animationSpec)
            Button("slide_button", "Slide")
            Button("moving_button", "Moving", cellModifier.offset { IntOffset(offsetX.roundToPx(), 0) })
            Spacer(cellModifier)
        }
        Carousel(model, "carousel_a", 'A')
        Carousel(model, "carousel_b", 'B')
        ControlRow(model) {
            // A separate layer, so that the spinner's frames do not redraw the rest of the screen.
            Box(cellModifier.graphicsLayer()) { CircularProgressIndicator(Modifier.testTag("spinner")) }
            AndroidView(::WebView, cellModifier.clipToBounds().testTag("opaque_region"))
            AndroidView({ PaintedButton(it, null) }, cellModifier.clipToBounds()) { button ->
                button.onTap = { model.onTap(PaintedButton.KEY) }
            }
        }
        ControlRow(model) {
            for (name in listOf("Log", "Error", "Freeze", "Crash")) Button("${name.lowercase()}_button", name)
        }
        Spacer(Modifier.height(1_000.dp))
        ControlRow(model) { Button("clipped_button", "Clipped") }
    }
}

@Composable
private fun VolumeSlider(model: ControlsModel) {
    var volume by remember { mutableIntStateOf(50) }
    Slider(
        value = volume.toFloat(),
        onValueChange = { value ->
            volume = value.roundToInt()
            model.onVolumeChange(volume)
        },
        modifier = Modifier.testTag("volume_slider").withLabel("Volume"),
        valueRange = 0f..100f,
    )
}

@Composable
private fun GestureTargets(model: ControlsModel) = ControlRow(model) {
    val density = LocalDensity.current.density
    var sourceBounds by remember { mutableStateOf(Rect.Zero) }
    var targetBounds by remember { mutableStateOf(Rect.Zero) }
    GestureArea(
        "hold_target",
        "Hold me",
        cellModifier.combinedClickable(onLongClick = model::onLongPress) { model.onTap("hold_target") },
    )
    GestureArea(
        "swipe_area",
        "Swipe me",
        cellModifier.trackDrag { start, end ->
            model.onSwipe((end.x - start.x) / density, (end.y - start.y) / density)
        },
    )
    GestureArea(
        "drag_source",
        "Drag me",
        cellModifier.onGloballyPositioned { sourceBounds = it.boundsInRoot() }
            .trackDrag { _, end -> if (sourceBounds.topLeft + end in targetBounds) model.onDrop() },
    )
    GestureArea("drop_target", "Drop here", cellModifier.onGloballyPositioned { targetBounds = it.boundsInRoot() })
}

@Composable
private fun ControlRowScope.MenuButton() = Box(cellModifier) {
    var isOpen by remember { mutableStateOf(false) }
    Button("menu_button", "Menu", Modifier.fillMaxSize()) { isOpen = true }
    DropdownMenu(isOpen, onDismissRequest = { isOpen = false }) {
        for (item in ControlsModel.MENU_ITEMS) {
            DropdownMenuItem(
                text = { Text(item) },
                onClick = {
                    model.onTap(item)
                    isOpen = false
                },
            )
        }
    }
}

@Composable
private fun Carousel(model: ControlsModel, key: String, letter: Char) = ControlRow(model) {
    LazyRow(Modifier.testTag(key)) {
        items(ControlsModel.getCardTitles(letter)) { card -> Button(key = null, card, Modifier.width(100.dp)) }
    }
}
