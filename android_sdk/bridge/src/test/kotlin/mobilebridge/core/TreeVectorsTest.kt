package mobilebridge.core

import mobilebridge.core.json.wireName
import mobilebridge.core.rpc.Params
import mobilebridge.core.rpc.requireSelector
import mobilebridge.core.tree.Action
import mobilebridge.core.tree.ActionabilityChecker
import mobilebridge.core.tree.ElementTree
import mobilebridge.core.tree.Locator
import mobilebridge.core.tree.NodeHandle
import mobilebridge.core.tree.Obstruction
import mobilebridge.core.tree.OpaqueInfo
import mobilebridge.core.tree.Point
import mobilebridge.core.tree.Rect
import mobilebridge.core.tree.RefAllocator
import mobilebridge.core.tree.Role
import mobilebridge.core.tree.TreeNode
import mobilebridge.core.tree.normalizeText
import mobilebridge.readVectors
import mobilebridge.toObjects
import org.junit.Test
import kotlin.test.assertEquals

class TreeVectorsTest {
    @Test
    fun `normalizeText matches the vectors`() {
        for (case in readVectors("fold.json")) assertEquals(case["folded"], normalizeText(case["text"] as String))
    }

    @Test
    fun `locator matches the vectors`() {
        for (suite in readVectors("locate.json")) {
            val locator = Locator(buildNodes(suite["tree"], idField = "ref")) { it.isCovered }
            for (case in toObjects(suite["cases"])) {
                val selector = Params(case["selector"] as Map<*, *>).requireSelector()
                val match = locator.locateNode(selector, Params(case).getEnum("action", Action.entries))

                val actual = listOf(
                    match.result.getOrNull()?.ref,
                    match.refusal?.code?.wireName,
                    match.refusal?.candidates?.map { it.ref }?.ifEmpty { null },
                    match.visibleCount.toLong(),
                )
                assertEquals(listOf("ref", "error", "candidates", "count").map(case::get), actual, "${case["name"]}")
            }
        }
    }

    @Test
    fun `touch points match the vectors`() {
        for (case in readVectors("touch-points.json")) {
            val bounds = case["bounds"] as Map<*, *>
            val (x, y, width, height) = toFloats(listOf("x", "y", "width", "height").map(bounds::get))
            val expected = (case["points"] as List<*>).map(::toFloats).map { Point(it[0], it[1]) }

            val actual = ActionabilityChecker.getTouchPoints(Rect(x, y, x + width, y + height))

            assertEquals(expected, actual, "${case["name"]}")
        }
    }

    @Test
    fun `ref identity matches the vectors`() {
        for (case in readVectors("ref-identity.json")) {
            val allocator = RefAllocator()
            val refsById = (case["snapshots"] as List<*>).mapIndexed { frame, snapshot ->
                val nodes = if (snapshot == emptyList<Any>()) emptyList() else buildNodes(snapshot, idField = "id")
                allocator.assignRefs(nodes, frame.toLong())
                nodes.associate { it.handle.identity as String to it.ref }
            }

            val reusedRefs = refsById.last().filterValues { it in refsById.first().values }

            val expected = (case["kept"] as List<*>).associate { it as String to refsById.first().getValue(it) }
            assertEquals(expected, reusedRefs, "${case["name"]}")
        }
    }

    private fun toFloats(list: Any?) = (list as List<*>).map { (it as Number).toFloat() }

    /** Builds a node for each of [elements]. The value of [idField] is the node's identity and its initial ref. */
    private fun buildNodes(elements: Any?, idField: String): List<TreeNode> {
        val nodesById = LinkedHashMap<Any?, TreeNode>()
        for (element in toObjects(elements).map(::Params)) {
            val id = element.requireString(idField)
            val top = element.getNumber("y")?.toFloat() ?: 0f
            val bounds = Rect(0f, top, 10f, top + 10f)
            val visibleBounds = if (element.getBoolean("visible") == false) bounds.copy(right = 0f) else bounds
            val role = checkNotNull(element.getEnum("role", Role.entries))
            nodesById[id] = TreeNode(FakeHandle(id), role, nodesById[element["parent"]], bounds, visibleBounds).apply {
                ref = id
                key = element.getString("key")
                text = element.getString("text")
                label = element.getString("label")
                value = element.getString("value")
                actions = Action.entries.filter { it.wireName in element.getStringList("actions").orEmpty() }
                isEnabled = element.getBoolean("enabled") ?: true
                isCovered = element.getBoolean("covered") ?: false
                opaque = element.getObject("opaque")?.let { OpaqueInfo("${it["toolkit"]}", "${it["remedy"]}") }
            }
        }
        return nodesById.values.toList()
    }

    private class FakeHandle(override val identity: Any) : NodeHandle {
        override fun findObstruction(point: Point, tree: ElementTree): Obstruction? = null
    }
}
