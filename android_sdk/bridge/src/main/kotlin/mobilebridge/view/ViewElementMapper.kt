package mobilebridge.view

import android.view.View
import android.view.ViewGroup
import android.widget.AbsListView
import android.widget.Checkable
import android.widget.CheckedTextView
import android.widget.EditText
import android.widget.ImageButton
import android.widget.ProgressBar
import android.widget.RadioButton
import android.widget.TextView
import mobilebridge.core.common.formatNumber
import mobilebridge.core.tree.Action
import mobilebridge.core.tree.Direction
import mobilebridge.core.tree.Role
import mobilebridge.core.tree.TreeNode

private val TAP_ACTIONS = listOf(Action.TAP)
private val FIELD_ACTIONS = listOf(Action.TAP, Action.ENTER_TEXT)
private val VALUE_ACTIONS = listOf(Action.TAP, Action.SET_VALUE)
private val SCROLL_ACTIONS = listOf(Action.SCROLL)

/** Returns the node for the view of [geometry], or null if the view is only layout or decoration. */
internal fun mapViewToNode(
    geometry: ViewGeometry,
    kind: ViewKind,
    parent: TreeNode?,
    keyResolver: KeyResolver,
    keyOverride: String?,
): TreeNode? {
    val view = geometry.view
    val isRow = ListRows.isRow(view)
    val isTappable = isTappable(view, kind) || (isRow && ListRows.hasListClickHandler(view))
    val role = getRole(view, kind, isRow, isTappable)
    val actions = getActions(view, role, isTappable)
    val key = keyOverride ?: keyResolver.resolveKey(view, isControl = actions.isNotEmpty() && role != Role.LIST)
    val text = getText(view, kind)
    val label = view.contentDescription.toNonEmptyString() ?: (view as? EditText)?.let(TextInput::getHint)
    val scrollableDirections = when (role) {
        Role.LIST -> Direction.entries.filter { ScrollController.canScroll(view, it) }
        else -> emptyList()
    }
    val isListed = when (role) {
        Role.GROUP, Role.IMAGE, Role.TEXT -> key != null || text != null || label != null

        // A dialog wraps its message and buttons in scroll views for small screens. Those are omitted if they fit.
        Role.LIST -> key != null || scrollableDirections.isNotEmpty() || kind != ViewKind.SCROLL_VIEW ||
            geometry.window.isActivity

        else -> true
    }
    if (!isListed) return null
    val handle = ViewHandle(geometry, bindingId = if (isRow) ListRows.getBindingId(view) else null)
    return geometry.createNode(handle, role, parent).also { node ->
        node.key = key
        node.text = text
        node.label = label
        node.actions = actions
        node.scrollableDirections = scrollableDirections
        node.opaque = kind.opaque
        node.isEnabled = view.isEnabled && (!isRow || ListRows.isEnabled(view))
        node.readState(geometry, kind)
    }
}

/** Selectable text and text with links report `isClickable` even without a click listener. */
private fun isTappable(view: View, kind: ViewKind) = when {
    kind == ViewKind.TEXT && (view as TextView).movementMethod != null -> view.hasOnClickListeners()
    else -> view.isClickable || view.isLongClickable
}

private fun getRole(view: View, kind: ViewKind, isRow: Boolean, isTappable: Boolean): Role = when (kind) {
    ViewKind.FIELD -> if (SelectControls.isDropdown(view)) Role.SELECT else Role.FIELD

    ViewKind.SWITCH -> Role.SWITCH

    ViewKind.SEEK_BAR, ViewKind.MATERIAL_SLIDER -> Role.SLIDER

    ViewKind.PROGRESS -> Role.PROGRESS

    ViewKind.SPINNER, ViewKind.NUMBER_PICKER -> Role.SELECT

    ViewKind.TAB -> Role.TAB

    ViewKind.SCROLL_VIEW, ViewKind.LIST_VIEW, ViewKind.RECYCLER_VIEW, ViewKind.PAGER -> Role.LIST

    ViewKind.PAGE_STRIP -> Role.GROUP

    ViewKind.WEB_VIEW, ViewKind.FLUTTER -> Role.OPAQUE

    else -> getCheckableRole(view, kind) ?: when {
        isRow && (isTappable || view is ViewGroup) -> Role.ITEM
        kind == ViewKind.BUTTON || view is ImageButton -> Role.BUTTON
        view is ViewGroup && view === (view.parent as? View)?.let(::findOpenDrawer) -> Role.MENU
        isTappable -> Role.BUTTON
        view is TextView -> Role.TEXT
        kind == ViewKind.IMAGE -> Role.IMAGE
        view is ViewGroup && isCustomScroller(view) -> Role.LIST
        else -> Role.GROUP
    }
}

/** `isScrollContainer` is not sufficient: a theme can set it on every view, as the preference theme does. */
private fun isCustomScroller(view: View) =
    view.isScrollContainer && Direction.entries.any { ScrollController.scrollsOnAxis(view, it) }

/** A Chip, a MaterialButton and a card implement `Checkable` even when they are not configured as checkable. */
private fun getCheckableRole(view: View, kind: ViewKind): Role? = when {
    view !is Checkable || !((view.invokeGetter("isCheckable") as? Boolean) ?: (kind == ViewKind.CHECKABLE)) -> null

    view is CheckedTextView -> when {
        !ListRows.isRow(view) || (view.checkMarkDrawable ?: view.compoundDrawablesRelative[0]) == null -> null
        (view.parent as? AbsListView)?.choiceMode == AbsListView.CHOICE_MODE_SINGLE -> Role.RADIO
        else -> Role.CHECKBOX
    }

    view.accessibilityClassName == RadioButton::class.java.name -> Role.RADIO

    else -> Role.CHECKBOX
}

private fun getActions(view: View, role: Role, isTappable: Boolean): List<Action> = when (role) {
    Role.FIELD -> FIELD_ACTIONS

    Role.SELECT -> VALUE_ACTIONS

    Role.SLIDER -> if (view.invokeGetter("isIndicator") == true) emptyList() else VALUE_ACTIONS

    // A toggle that is not tappable only displays the state of its tappable row.
    Role.SWITCH, Role.CHECKBOX, Role.RADIO -> if (isTappable) VALUE_ACTIONS else emptyList()

    Role.LIST -> SCROLL_ACTIONS

    Role.TAB -> TAP_ACTIONS

    Role.OPAQUE, Role.MENU -> emptyList()

    else -> if (isTappable) TAP_ACTIONS else emptyList()
}

private fun getText(view: View, kind: ViewKind): String? = when {
    kind == ViewKind.COLLAPSING_TOOLBAR -> (view.invokeGetter("getTitle") as? CharSequence).toNonEmptyString()
    view !is TextView || kind == ViewKind.FIELD || TextInput.isSecure(view) -> null
    else -> view.text.toNonEmptyString()
}

private fun TreeNode.readState(geometry: ViewGeometry, kind: ViewKind) {
    val view = geometry.view
    when (role) {
        Role.FIELD -> {
            val field = view as EditText
            isFocused = field.isFocused && geometry.window === geometry.window.windowStack.focusedWindow
            isSecure = TextInput.isSecure(field)
            if (isSecure) isFilled = field.length() > 0 else value = field.text.toNonEmptyString()
            error = TextInput.getError(field)
        }

        Role.SELECT -> {
            value = SelectControls.getValue(view)
            error = (view as? EditText)?.let(TextInput::getError)
        }

        Role.SLIDER -> {
            range = SliderControls.getRange(view, kind)
            value = formatNumber(SliderControls.getValue(view, kind))
        }

        Role.PROGRESS -> if ((view as ProgressBar).isIndeterminate) isBusy = true else value = view.progress.toString()

        Role.SWITCH, Role.CHECKBOX, Role.RADIO -> isChecked = (view as Checkable).isChecked

        Role.BUTTON, Role.TAB -> isSelected = view.isSelected

        Role.ITEM -> isSelected = view.isSelected || view.isActivated || (view as? Checkable)?.isChecked == true

        // Nothing moves between the fade-out of a removed row and the move animation of the other rows.
        Role.LIST -> isChanging = kind == ViewKind.RECYCLER_VIEW && view.invokeGetter("isAnimating") == true

        else -> {}
    }
}

internal fun CharSequence?.toNonEmptyString(): String? = if (isNullOrEmpty()) null else toString()
