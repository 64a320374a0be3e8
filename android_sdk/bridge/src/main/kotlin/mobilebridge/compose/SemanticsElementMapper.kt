package mobilebridge.compose

import androidx.compose.ui.semantics.ProgressBarRangeInfo
import androidx.compose.ui.semantics.SemanticsActions
import androidx.compose.ui.semantics.SemanticsConfiguration
import androidx.compose.ui.semantics.SemanticsNode
import androidx.compose.ui.semantics.SemanticsProperties
import androidx.compose.ui.semantics.getOrNull
import androidx.compose.ui.state.ToggleableState
import mobilebridge.core.common.formatNumber
import mobilebridge.core.tree.Action
import mobilebridge.core.tree.Direction
import mobilebridge.core.tree.Role
import mobilebridge.core.tree.TreeNode
import mobilebridge.view.toNonEmptyString
import androidx.compose.ui.semantics.Role as ComposeRole

/** The relation of a semantics node to its parent. */
internal enum class ChildKind { ROW, LINK, OTHER }

/** Returns the tree node for [node], or null if it is only layout or decoration. */
internal fun mapSemanticsToNode(
    node: SemanticsNode,
    geometry: ComposeGeometry,
    parent: TreeNode?,
    childKind: ChildKind,
): TreeNode? {
    val config = node.config
    val isTappable = SemanticsActions.OnClick in config || SemanticsActions.OnLongClick in config
    val scroller = ComposeScroller.fromNode(node)
    val key = config.key
    val text = config.getOrNull(SemanticsProperties.Text)?.joinToString(" ").toNonEmptyString()
    val label = config.getOrNull(SemanticsProperties.ContentDescription)?.joinToString(" ").toNonEmptyString()
    val role = getControlRole(config, isTappable) ?: when {
        scroller != null -> Role.LIST
        isTappable && childKind == ChildKind.LINK -> Role.LINK
        childKind == ChildKind.ROW && (isTappable || (text == null && node.children.isNotEmpty())) -> Role.ITEM
        isTappable -> Role.BUTTON
        text != null -> Role.TEXT
        config.getOrNull(SemanticsProperties.Role) == ComposeRole.Image -> Role.IMAGE
        config.isDrawerOrSheet -> Role.MENU
        else -> Role.GROUP
    }
    val isDecoration = (key ?: text ?: label) == null || (key == null && geometry.bounds.isEmpty)
    if (role in NON_INTERACTIVE_ROLES && isDecoration) return null
    // Menus and dialogs wrap their content in a scroll container for small screens. It is omitted if the content fits.
    val isUnusedScroller = role == Role.LIST && key == null && scroller?.canScrollAtAll == false
    if (isUnusedScroller && geometry.viewGeometry.window.role != null) return null
    return ComposeHandle(geometry, node, scroller).createNode(role, parent).also { treeNode ->
        treeNode.key = key
        treeNode.text = text
        treeNode.label = label ?: config.getOrNull(SemanticsProperties.PaneTitle).toNonEmptyString()
        treeNode.actions = getActions(role, isTappable)
        treeNode.isEnabled = SemanticsProperties.Disabled !in config
        treeNode.error = config.getOrNull(SemanticsProperties.Error).toNonEmptyString()
        if (scroller != null) treeNode.scrollableDirections = Direction.entries.filter(scroller::canScroll)
        treeNode.readState(node, geometry)
    }
}

internal val SemanticsConfiguration.key: String? get() = getOrNull(SemanticsProperties.TestTag).toNonEmptyString()

private val NON_INTERACTIVE_ROLES = setOf(Role.GROUP, Role.IMAGE, Role.TEXT)
private val TAP_ACTIONS = listOf(Action.TAP)

/** A snackbar is also dismissible and has a pane title, but it is a live region. */
private val SemanticsConfiguration.isDrawerOrSheet: Boolean
    get() = SemanticsActions.Dismiss in this &&
        SemanticsProperties.PaneTitle in this &&
        SemanticsProperties.LiveRegion !in this

private fun getControlRole(config: SemanticsConfiguration, isTappable: Boolean): Role? {
    val declaredRole = config.getOrNull(SemanticsProperties.Role)
    return when {
        declaredRole == ComposeRole.DropdownList && !ComposeTextFields.isEditable(config) -> Role.SELECT

        SemanticsProperties.EditableText in config -> Role.FIELD

        SemanticsProperties.ProgressBarRangeInfo in config ->
            if (SemanticsActions.SetProgress in config) Role.SLIDER else Role.PROGRESS

        declaredRole == ComposeRole.Switch -> Role.SWITCH

        declaredRole == ComposeRole.RadioButton -> Role.RADIO

        declaredRole == ComposeRole.Checkbox || SemanticsProperties.ToggleableState in config -> Role.CHECKBOX

        declaredRole == ComposeRole.Tab -> Role.TAB

        declaredRole == ComposeRole.Button && isTappable -> Role.BUTTON

        else -> null
    }
}

private fun getActions(role: Role, isTappable: Boolean): List<Action> = when (role) {
    Role.FIELD -> TAP_ACTIONS + Action.ENTER_TEXT
    Role.SLIDER -> TAP_ACTIONS + Action.SET_VALUE
    Role.SWITCH, Role.CHECKBOX, Role.RADIO -> if (isTappable) TAP_ACTIONS + Action.SET_VALUE else emptyList()
    Role.LIST -> listOf(Action.SCROLL)
    else -> if (isTappable) TAP_ACTIONS else emptyList()
}

private fun TreeNode.readState(node: SemanticsNode, geometry: ComposeGeometry) {
    val config = node.config
    val hasSelectedProperty = config.getOrNull(SemanticsProperties.Selected) == true
    when (role) {
        Role.FIELD, Role.SELECT -> {
            val content = config.getOrNull(SemanticsProperties.EditableText)?.text.toNonEmptyString()
            val window = geometry.viewGeometry.window
            text = null
            isFocused =
                role == Role.FIELD && ComposeTextFields.hasFocus(node) && window === window.windowStack.focusedWindow
            isSecure = ComposeTextFields.isSecure(node)
            if (isSecure) isFilled = content != null else value = content
        }

        Role.SLIDER, Role.PROGRESS -> {
            val progress = config[SemanticsProperties.ProgressBarRangeInfo]
            isBusy = progress == ProgressBarRangeInfo.Indeterminate
            if (!isBusy) value = formatNumber(progress.current.toDouble())
            if (role == Role.SLIDER) {
                range = progress.range.run { start.toDecimalDouble()..endInclusive.toDecimalDouble() }
            }
        }

        Role.SWITCH, Role.CHECKBOX, Role.RADIO -> {
            val isToggledOn = config.getOrNull(SemanticsProperties.ToggleableState) == ToggleableState.On
            isChecked = hasSelectedProperty || isToggledOn
        }

        else -> isSelected = hasSelectedProperty
    }
}

/** Converts through a string, so that 0.1f becomes 0.1. */
private fun Float.toDecimalDouble(): Double = toString().toDouble()
