package mobilebridge.core.tree

import mobilebridge.core.common.quoteText
import mobilebridge.core.json.JsonObject
import mobilebridge.core.json.wireName

/**
 * A node of an [ElementTree]: the state of one element when the tree was read. `protocol/README.md` defines the fields.
 *
 * It is populated on the UI thread. After that, any thread may read every property except [handle].
 *
 * @property visibleBounds the part of [bounds] that is not clipped
 */
internal class TreeNode(
    val handle: NodeHandle,
    val role: Role,
    val parent: TreeNode?,
    val bounds: Rect,
    val visibleBounds: Rect,
) {
    var ref = ""
    var key: String? = null
    var text: String? = null
    var label: String? = null

    /** Always null for a secure field. */
    var value: String? = null
    var range: ClosedFloatingPointRange<Double>? = null
    var actions: List<Action> = emptyList()
    var scrollableDirections: List<Direction> = emptyList()
    var isEnabled = true
    var isChecked: Boolean? = null
    var isSelected = false
    var isFocused = false
    var isSecure = false
    var isFilled = false
    var isBusy = false
    var isCovered = false
    var error: String? = null
    var opaque: OpaqueInfo? = null

    /** The visible bounds of the descendant that displays [text] or [label], if the name was copied from one. */
    var nameBounds: Rect? = null

    /** The effective opacity, including that of the ancestors. The screen is not idle while it changes. */
    var opacity = 1f

    /** True if an animation moves the drawing, even if [bounds] do not change. */
    var isAnimated = false

    /** True if the node is rearranging its content, even if nothing moves in this frame. */
    var isChanging = false

    /** The z-order of the node's window, where 0 is the backmost. */
    var windowIndex = 0

    /** The last frame in which [bounds] changed. */
    var lastMoveFrame = 0L

    /** The last frame in which the node's state changed. */
    var lastChangeFrame = 0L

    val isVisible: Boolean get() = !visibleBounds.isEmpty
    val ancestors: Sequence<TreeNode> get() = generateSequence(parent) { it.parent }
    val selfAndAncestors: Sequence<TreeNode> get() = generateSequence(this) { it.parent }

    /** The result of `get_text`. */
    val content: String?
        get() = when {
            isSecure -> null
            role == Role.FIELD -> value.orEmpty()
            else -> text ?: value ?: label.orEmpty()
        }

    fun toElement() = Element(
        ref, parent?.ref, role, key, text, label, value, range, bounds, actions, scrollableDirections, isEnabled,
        isVisible, isChecked, isSelected, isFocused, isSecure, isFilled, isBusy, isCovered, error, opaque,
    )

    fun toJson(): JsonObject = toElement().toJson()

    /** Describes the node for error messages, such as `button "Save"`. */
    override fun toString(): String =
        listOfNotNull(role.wireName, (text ?: label)?.let(::quoteText) ?: key?.let { "#$it" }).joinToString(" ")
}
