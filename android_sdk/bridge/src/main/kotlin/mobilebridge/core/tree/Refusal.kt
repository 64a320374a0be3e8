package mobilebridge.core.tree

import mobilebridge.core.json.JsonObject
import mobilebridge.core.json.jsonOf
import mobilebridge.core.json.wireName

internal enum class RefusalCode {
    NOT_FOUND,
    AMBIGUOUS,
    STALE_REF,
    OPAQUE,
    OFF_SCREEN,
    COVERED,
    DISABLED,
    MOVING,
    INACTIVE,
    NO_FOCUS,
    INVALID_VALUE,
    AT_ROOT,
    UNSUPPORTED,
    BUSY,
    TOO_LARGE,
    UNKNOWN_TOOL,
    TOOL_FAILED,
}

/** The reason why a valid request was not executed. It is thrown only before any input has reached the app. */
internal class Refusal(
    val code: RefusalCode,
    override val message: String,
    val node: TreeNode? = null,
    val coveringNode: TreeNode? = null,
    val candidates: List<TreeNode> = emptyList(),
    val opaqueRegions: List<TreeNode> = emptyList(),
) : Exception(message, null, false, false) {
    fun toResult(): JsonObject = mapOf(
        "success" to false,
        "error" to jsonOf(
            "code" to code.wireName,
            "message" to message,
            "element" to node?.toJson(),
            "cover" to coveringNode?.toJson(),
            "candidates" to candidates.map(TreeNode::toJson).ifEmpty { null },
            "opaque" to opaqueRegions.map(TreeNode::toJson).ifEmpty { null },
        ),
    )
}
