#if MOBILE_BRIDGE
import Foundation

/// The `scroll` method.
struct ScrollMethods: MethodGroup {
    private static let defaultViewportFraction = 0.75

    let actionRunner: ActionRunner

    var methods: [String: MethodHandler] { ["scroll": scroll] }

    private func scroll(_ params: Params) async throws -> Json.Object {
        let selector = try params.getSelector()
        let direction: Direction = try params.getEnum("direction") ?? .down
        let distance = try params.getPositiveNumber("distance", "amount")
        let (element, movedDistance) = try await actionRunner.run { context in
            let node = try requireScroller(selector, along: direction, with: context.checker)
            try context.checker.requireTouchPoint(on: node)
            let viewportLength = direction.isVertical ? node.visibleBounds.height : node.visibleBounds.width
            let movedDistance = context.toolkit.scroll(
                node, direction, by: distance ?? viewportLength * Self.defaultViewportFraction)
            return (context.rereadElement(of: node), movedDistance)
        }
        return [
            "element": element.json, "moved": .integer(movedDistance.roundedInt),
            "at_end": .bool(!element.canScroll.contains(direction)),
        ]
    }

    /// Returns the nearest scroller around the match of `selector`, or the largest uncovered one if `selector` is nil.
    @MainActor
    private func requireScroller(_ selector: Selector?, along direction: Direction, with checker: ActionabilityChecker)
        throws -> TreeNode
    {
        if let selector {
            let target = try checker.requireNode(selector, for: .scroll)
            guard let node = target.selfAndAncestors.first(where: { $0.scrolls(along: direction) }) else {
                throw Refusal(.unsupported, target.element, "is not in an element that scrolls \(direction.rawValue)")
            }
            return node
        }
        let candidates = checker.tree.nodes.filter {
            $0.scrolls(along: direction) && $0.element.visible && !checker.isCovered($0)
        }
        guard let node = candidates.max(by: { $0.visibleBounds.area < $1.visibleBounds.area }) else {
            throw Refusal(.unsupported, "no visible, uncovered element scrolls \(direction.rawValue)")
        }
        return node
    }
}
#endif
