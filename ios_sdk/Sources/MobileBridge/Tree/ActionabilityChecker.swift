#if MOBILE_BRIDGE
import Foundation

/// Hit-tests the nodes of a tree to decide whether, and where, a user could touch them.
@MainActor
struct ActionabilityChecker {
    /// Half of the 8-point strip along an edge that counts as touchable.
    private nonisolated static let edgeInset = 4.0

    let tree: ElementTree
    let hitTester: any HitTester

    /// The 25 points to try in `rect`, in order. `protocol/vectors/touch-points.json` specifies them.
    nonisolated static func getTouchPoints(in rect: Rect) -> [Point] {
        func getOffsets(_ size: Double) -> [Double] {
            let inset = min(edgeInset, size / 4)
            return [size / 2, size / 4, size * 3 / 4, inset, size - inset]
        }
        let xOffsets = getOffsets(rect.width)
        return getOffsets(rect.height).flatMap { y in xOffsets.map { x in Point(x: rect.x + x, y: rect.y + y) } }
    }

    /// Locates `selector`, and hit-tests the match so that its `covered` field is exact.
    func findMatch(_ selector: Selector, for action: Action? = nil) -> MatchResult {
        let match = locator.locate(selector, for: action)
        guard case .success(var element) = match.outcome else { return match }
        element.covered = isCovered(tree.getNode(of: element))
        return MatchResult(outcome: .success(element), visibleCount: match.visibleCount)
    }

    /// Returns the node that `selector` matches, or throws the locator's refusal.
    func requireNode(_ selector: Selector, for action: Action? = nil) throws -> TreeNode {
        tree.getNode(of: try locator.locate(selector, for: action).outcome.get())
    }

    /// Finds the innermost node that a touch at `point` would reach.
    func findNode(at point: Point) -> TreeNode? {
        tree.nodes.last { node in
            node.visibleBounds.contains(point) && !node.element.covered
                && hitTester.findObstruction(of: node, at: point) == nil
        }
    }

    func isCovered(_ node: TreeNode) -> Bool {
        if node.element.covered { return true }
        // The center is the first touch point and is usually reachable, which saves computing the other 24.
        guard node.element.visible, !canReach(node, at: node.visibleBounds.center) else { return false }
        return !Self.getTouchPoints(in: node.visibleBounds).dropFirst().contains { canReach(node, at: $0) }
    }

    func requireVisible(_ node: TreeNode) throws {
        guard node.element.visible else {
            throw Refusal(.offScreen, node.element, "is scrolled or clipped out of view")
        }
    }

    func requireOnScreen(_ point: Point) throws {
        let bounds = hitTester.screenBounds
        if bounds.contains(point) { return }
        let position = "x=\(point.x.compactText), y=\(point.y.compactText)"
        let size = "\(bounds.width.roundedInt) by \(bounds.height.roundedInt) points"
        throw Refusal(.offScreen, "\(position) is outside the screen of \(size)")
    }

    /// Returns where to touch `node`. Refuses with `off_screen`, `covered`, `disabled` or `moving`, in that order.
    @discardableResult
    func requireTouchPoint(on node: TreeNode, ignoresKeyboard: Bool = false) throws -> Point {
        let element = node.element
        try requireVisible(node)
        guard !element.covered, let point = findTouchPoint(on: node, ignoresKeyboard: ignoresKeyboard) else {
            throw makeCoveredRefusal(node)
        }
        guard element.enabled else { throw Refusal(.disabled, element, "is disabled") }
        guard node.animationState != .moving else { throw Refusal(.moving, element, "is moving") }
        return point
    }

    private var locator: Locator { Locator(elements: tree.elements) { isCovered(tree.getNode(of: $0)) } }

    private func canReach(_ node: TreeNode, at point: Point, ignoresKeyboard: Bool = false) -> Bool {
        // A hit test uses a moving view's final frame, not its current one, so its result would be wrong.
        guard node.animationState != .moving, let obstruction = hitTester.findObstruction(of: node, at: point) else {
            return true
        }
        return ignoresKeyboard && obstruction.isKeyboard
    }

    /// Prefers a point outside the node's tappable descendants, so that a tap on a row does not hit a button in it.
    private func findTouchPoint(on node: TreeNode, ignoresKeyboard: Bool) -> Point? {
        var points = Self.getTouchPoints(in: node.visibleBounds)
        if let point = node.activationPoint, node.visibleBounds.contains(point) { points.insert(point, at: 0) }
        var buttonBounds: [Rect] = []
        if node.element.actions.contains(.tap) {
            let descendants = tree.nodes.drop { $0 !== node }.dropFirst().prefix { $0.isDescendant(of: node) }
            buttonBounds = descendants.filter { $0.element.actions.contains(.tap) }.map { $0.visibleBounds }
        }
        func findReachablePoint(isOnButton: Bool) -> Point? {
            points.first { point in
                buttonBounds.contains { $0.contains(point) } == isOnButton
                    && canReach(node, at: point, ignoresKeyboard: ignoresKeyboard)
            }
        }
        return findReachablePoint(isOnButton: false) ?? findReachablePoint(isOnButton: true)
    }

    private func makeCoveredRefusal(_ node: TreeNode) -> Refusal {
        let handles = hitTester.findObstruction(of: node, at: node.visibleBounds.center)?.handles ?? []
        let nearestNode = handles.lazy.compactMap { handle in tree.nodes.first { $0.handle === handle } }.first
        let cover = (node.element.covered ? tree.modalNode : nearestNode)?.element
        // The node nearest to the obstruction may be an ancestor of the target, which would be a misleading name.
        let isUnrelated = nearestNode.map { !node.isDescendant(of: $0) } ?? false
        let coverName = node.element.covered || isUnrelated ? cover?.displayName : nil
        var refusal = Refusal(.covered, node.element, "is covered by \(coverName ?? "another view")")
        refusal.cover = cover
        return refusal
    }
}
#endif
