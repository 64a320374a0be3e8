package mobilebridge.core.tree

import mobilebridge.core.json.JsonObject
import mobilebridge.core.json.wireName

internal enum class Role {
    BUTTON,
    TEXT,
    FIELD,
    SWITCH,
    CHECKBOX,
    RADIO,
    SLIDER,
    SELECT,
    TAB,
    LINK,
    IMAGE,
    PROGRESS,
    ITEM,
    LIST,
    DIALOG,
    MENU,
    KEYBOARD,
    GROUP,
    OPAQUE,
}

internal enum class Action { TAP, ENTER_TEXT, SET_VALUE, SCROLL }

/** Describes a region that cannot be inspected: the [toolkit] that draws it, and a suggested workaround. */
internal data class OpaqueInfo(val toolkit: String, val remedy: String)

/** The value that a host receives for a [TreeNode]. It references no view, so it can be cached and compared. */
internal data class Element(
    val ref: String,
    val parent: String?,
    val role: Role,
    val key: String?,
    val text: String?,
    val label: String?,
    val value: String?,
    val range: ClosedFloatingPointRange<Double>?,
    val bounds: Rect,
    val actions: List<Action>,
    val scrollableDirections: List<Direction>,
    val isEnabled: Boolean,
    val isVisible: Boolean,
    val isChecked: Boolean?,
    val isSelected: Boolean,
    val isFocused: Boolean,
    val isSecure: Boolean,
    val isFilled: Boolean,
    val isBusy: Boolean,
    val isCovered: Boolean,
    val error: String?,
    val opaque: OpaqueInfo?,
) {
    fun toJson(): JsonObject {
        val json = LinkedHashMap<String, Any?>()
        json["ref"] = ref
        parent?.let { json["parent"] = it }
        json["role"] = role.wireName
        key?.let { json["key"] = it }
        text?.let { json["text"] = it }
        label?.let { if (it != text) json["label"] = it }
        value?.let { if (it.isNotEmpty()) json["value"] = it }
        range?.let { json += listOf("min" to it.start, "max" to it.endInclusive) }
        json["bounds"] = bounds.toJson()
        if (actions.isNotEmpty()) json["actions"] = actions.map { it.wireName }
        if (scrollableDirections.isNotEmpty()) json["can_scroll"] = scrollableDirections.map { it.wireName }
        if (!isEnabled) json["enabled"] = false
        if (!isVisible) json["visible"] = false
        isChecked?.let { json["checked"] = it }
        if (isSelected) json["selected"] = true
        if (isFocused) json["focused"] = true
        if (isSecure) json["secure"] = true
        if (isFilled) json["filled"] = true
        if (isBusy) json["busy"] = true
        if (isCovered) json["covered"] = true
        error?.let { json["error"] = it }
        opaque?.let { json["opaque"] = mapOf("toolkit" to it.toolkit, "remedy" to it.remedy) }
        return json
    }

    /** Returns [toJson] plus the fields that flutter-skill's host reads. */
    fun toLegacyJson(): JsonObject = toJson() + mapOf(
        "type" to role.wireName,
        "clickable" to (Action.TAP in actions),
        "visible" to isVisible,
        "enabled" to isEnabled,
        "actions" to actions.map { it.wireName },
        "bounds" to bounds.toJson().let { it + mapOf("w" to it["width"], "h" to it["height"]) },
    )
}
