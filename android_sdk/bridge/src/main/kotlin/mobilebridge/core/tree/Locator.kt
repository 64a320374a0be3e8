package mobilebridge.core.tree

import mobilebridge.core.common.Limits
import mobilebridge.core.common.quoteText
import mobilebridge.core.json.JsonObject
import mobilebridge.core.json.wireName

/** The matching node or a [Refusal], the number of visible matches, and for a query the app's `active` state. */
internal class MatchResult(val result: Result<TreeNode>, val visibleCount: Int = 0, val isAppActive: Boolean? = null) {
    val refusal: Refusal? get() = result.exceptionOrNull() as Refusal?

    /** The result of `find_element` and `wait_for_element`. */
    fun toJson(): JsonObject = mapOf("found" to (visibleCount > 0), "count" to visibleCount) +
        (refusal?.toResult() ?: mapOf("element" to result.getOrThrow().toJson(), "active" to isAppActive))
}

/**
 * Resolves a [Selector], as specified under "Locating" in `protocol/README.md`.
 *
 * @param isCovered may be an expensive hit test: it is called lazily, and only when several nodes match
 */
internal class Locator(private val nodes: List<TreeNode>, private val isCovered: (TreeNode) -> Boolean) {
    /** Finds the node for [selector]. [action] is the intended action, or null for a query. */
    fun locateNode(selector: Selector, action: Action? = null): MatchResult {
        var visibleCount = 0
        val result = try {
            val preferredMatches = findMatches(selector, action)
                .filterOrKeepAll { if (action == null) it.actions.any() else action in it.actions }
            if (selector.index == null) visibleCount = preferredMatches.count { it.isVisible }
            val match = selectMatch(preferredMatches.filterOrKeepAll { it.isVisible }, selector)
            if (selector.index != null && match.isVisible) visibleCount = 1
            Result.success(match)
        } catch (refusal: Refusal) {
            Result.failure(refusal)
        }
        return MatchResult(result, visibleCount)
    }

    private fun selectMatch(matches: List<TreeNode>, selector: Selector): TreeNode {
        val allMatches = matches.asSequence()
        val uncovered = if (matches.size == 1) allMatches else allMatches.filterNot(isCovered).ifEmpty { allMatches }
        if (selector.index != null) {
            return uncovered.elementAtOrNull(selector.index)
                ?: throw Refusal(
                    RefusalCode.NOT_FOUND,
                    "index=${selector.index} is out of range for ${uncovered.count()} matches",
                )
        }
        val enabled = uncovered.filter { it.isEnabled }.ifEmpty { uncovered }
        val candidates = enabled.take(Limits.MAX_CANDIDATE_COUNT).toList()
        return candidates.singleOrNull()
            ?: throw Refusal(RefusalCode.AMBIGUOUS, "${matches.size} elements match", candidates = candidates)
    }

    private fun findMatches(selector: Selector, action: Action?): List<TreeNode> {
        if (selector.ref != null) {
            return nodes.filter { it.ref == selector.ref }
                .ifEmpty { throw Refusal(RefusalCode.STALE_REF, "ref ${quoteText(selector.ref)} is stale") }
        }
        val containers = selector.within?.let(::findContainers)
        val searchScope = (containers?.let(::findDescendants) ?: nodes)
            .filter { selector.role == null || it.role.wireName == selector.role }
        val actionable = when (action) {
            null, Action.TAP -> emptyList()
            else -> searchScope.filter { action in it.actions }
        }
        return filterByName(actionable, selector)
            .ifEmpty { filterByName(searchScope, selector) }
            .ifEmpty { throw buildNoMatchRefusal(containers.orEmpty()) }
    }

    private fun findContainers(scope: Selector): List<TreeNode> =
        if (scope.index == null) findMatches(scope, null) else listOf(locateNode(scope).result.getOrThrow())

    private fun findDescendants(containers: List<TreeNode>): List<TreeNode> {
        val subtree = containers.toHashSet()
        // One pass is enough, because a parent precedes its children.
        return nodes.filter { node -> (node.parent in subtree).also { if (it) subtree += node } }
    }

    private fun filterByName(searchScope: List<TreeNode>, selector: Selector): List<TreeNode> {
        fun matchExactly(name: String?, getField: (TreeNode) -> String?) =
            if (name == null) emptyList() else searchScope.filter { getField(it) == name }

        fun matchNormalized(name: String?, getField: (TreeNode) -> String?) =
            matchExactly(name?.let(::normalizeText)?.ifEmpty { null }) { getField(it)?.let(::normalizeText) }

        if (!selector.hasName) return searchScope
        return matchExactly(selector.key) { it.key }
            .ifEmpty { matchExactly(selector.text) { it.text } }
            .ifEmpty { matchExactly(selector.label) { it.label } }
            .ifEmpty { matchNormalized(selector.text) { it.text } }
            .ifEmpty { matchNormalized(selector.label) { it.label } }
    }

    /** The message omits the selector, which may contain the content of a secure field. */
    private fun buildNoMatchRefusal(containers: List<TreeNode>): Refusal {
        val opaqueContainers = containers.filter { it.opaque != null }
        val opaqueRegions = opaqueContainers.ifEmpty { nodes.filter { it.opaque != null && it.isVisible } }
        val hints = opaqueRegions.mapNotNull { it.opaque }.map { "; cannot inspect ${it.toolkit}: ${it.remedy}" }
        val code = if (opaqueContainers.isEmpty()) RefusalCode.NOT_FOUND else RefusalCode.OPAQUE
        val message = "no element matches the selector" + hints.distinct().joinToString("")
        return Refusal(code, message, opaqueRegions = opaqueRegions)
    }

    private inline fun List<TreeNode>.filterOrKeepAll(predicate: (TreeNode) -> Boolean) =
        filter(predicate).ifEmpty { this }
}
