package mobilebridge.core.tree

/** Checks whether the nodes of [tree] can receive a touch, and chooses the touch point. UI thread only. */
internal class ActionabilityChecker(private val tree: ElementTree) {
    private val coveredByNode = HashMap<TreeNode, Boolean>()

    val locator = Locator(tree.nodes, ::isCovered)

    /** Hit-tests [node]. [TreeNode.isCovered] alone is incomplete: a read sets it only beneath a modal window. */
    fun isCovered(node: TreeNode): Boolean = when {
        node.isCovered -> true
        !node.isVisible -> false
        else -> coveredByNode.getOrPut(node) { getTouchPoints(node.visibleBounds).none { isReachable(node, it) } }
    }

    /**
     * Returns the point at which to touch [node].
     *
     * @param ignoresKeyboard whether a point under the keyboard counts as reachable
     * @param prefersName whether to touch the descendant that displays the name of [node], as a press does
     * @throws Refusal `off_screen`, `covered` or `disabled`, checked in that order
     */
    fun requireTouchPoint(node: TreeNode, ignoresKeyboard: Boolean = false, prefersName: Boolean = false): Point {
        requireVisible(node)
        val nameBounds = node.nameBounds?.takeIf { prefersName }
        val point = if (nameBounds == null) findTouchPoint(node, ignoresKeyboard) else findNamePoint(node, nameBounds)
        if (point == null) throw buildCoveredRefusal(node)
        if (!node.isEnabled) throw Refusal(RefusalCode.DISABLED, "$node is disabled", node)
        return point
    }

    fun requireVisible(node: TreeNode) {
        if (!node.isVisible) throw Refusal(RefusalCode.OFF_SCREEN, "$node is scrolled or clipped out of view", node)
    }

    fun requireOnScreen(point: Point) {
        if (point in tree.screenBounds) return
        val size = "${Math.round(tree.screenBounds.width)} by ${Math.round(tree.screenBounds.height)}"
        throw Refusal(RefusalCode.OFF_SCREEN, "$point is outside the screen, which is $size")
    }

    /** Returns the innermost node that would receive a touch at [point]. */
    fun findNodeAt(point: Point): TreeNode? =
        tree.nodes.lastOrNull { point in it.visibleBounds && isDirectHit(it, point) }

    private fun findTouchPoint(node: TreeNode, ignoresKeyboard: Boolean): Point? {
        val points = getTouchPoints(node.visibleBounds)
        // The center of a row may be its Delete button, which a tap on the row must avoid.
        val prefersDirectHit = Action.TAP in node.actions || node.role == Role.DIALOG || node.role == Role.MENU
        return (if (prefersDirectHit) points.find { isDirectHit(node, it) } else null)
            ?: points.find { isReachable(node, it, ignoresKeyboard) && !isOnCaptionLink(node, it) }
    }

    /** Outside [nameBounds], only a direct hit is accepted, because a descendant there is another control. */
    private fun findNamePoint(node: TreeNode, nameBounds: Rect): Point? {
        val visibleNameBounds = nameBounds intersect node.visibleBounds
        val namePoints = if (visibleNameBounds.isEmpty) emptyList() else getTouchPoints(visibleNameBounds)
        fun findDirectHit() = (namePoints + getTouchPoints(node.visibleBounds)).find { isDirectHit(node, it) }
        fun findNameHit() = namePoints.find { isReachable(node, it) }
        return if (Action.TAP in node.actions) findDirectHit() ?: findNameHit() else findNameHit() ?: findDirectHit()
    }

    private fun isDirectHit(node: TreeNode, point: Point) = node.handle.findObstruction(point, tree) == null

    /** Returns true if [node] is a toggle, and a touch at [point] would open a link in its caption. */
    private fun isOnCaptionLink(node: TreeNode, point: Point) =
        node.isChecked != null && node.handle.findObstruction(point, tree)?.node?.role == Role.LINK

    /** Returns true if [node] or one of its descendants would receive a touch at [point]. */
    private fun isReachable(node: TreeNode, point: Point, ignoresKeyboard: Boolean = false): Boolean {
        val obstruction = node.handle.findObstruction(point, tree) ?: return true
        val receiver = obstruction.node ?: return false
        return node in receiver.selfAndAncestors || (ignoresKeyboard && receiver.role == Role.KEYBOARD)
    }

    private fun buildCoveredRefusal(node: TreeNode): Refusal {
        val coveringNode = node.handle.findObstruction(node.visibleBounds.center, tree)?.node
        node.isCovered = true
        val message = "$node is covered by ${coveringNode ?: "a view that consumes touch events"}"
        return Refusal(RefusalCode.COVERED, message, node, coveringNode)
    }

    companion object {
        /** Half the width of the narrowest strip that a user can touch, which is 8 dp. */
        private const val EDGE_INSET_DP = 4f

        /** Returns the 25 candidate touch points of [bounds]: the center first, and the points near the edges last. */
        fun getTouchPoints(bounds: Rect): List<Point> {
            val xCoordinates = getAxisCoordinates(bounds.left, bounds.width)
            return getAxisCoordinates(bounds.top, bounds.height).flatMap { y -> xCoordinates.map { x -> Point(x, y) } }
        }

        private fun getAxisCoordinates(start: Float, size: Float): List<Float> {
            val inset = minOf(EDGE_INSET_DP, size / 4)
            return listOf(size / 2, size / 4, size * 3 / 4, inset, size - inset).map { start + it }
        }
    }
}
