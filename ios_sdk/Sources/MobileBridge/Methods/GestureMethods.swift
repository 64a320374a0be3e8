#if MOBILE_BRIDGE
import Foundation

/// The methods that touch the screen.
struct GestureMethods: MethodGroup {
    /// Well above the 0.5 s that UIKit requires for a long press.
    private static let defaultLongPressSeconds = 0.8
    private static let defaultDragSeconds = 0.3
    private static let defaultSwipeDistance = 300.0

    let actionRunner: ActionRunner

    var methods: [String: MethodHandler] {
        ["tap": tap, "double_tap": doubleTap, "long_press": longPress, "tap_at": tapAt, "swipe": swipe, "drag": drag]
    }

    private func tap(_ params: Params) async throws -> Json.Object {
        try await touchElement(params.requireSelector()) { .tap($0) }
    }

    private func doubleTap(_ params: Params) async throws -> Json.Object {
        try await touchElement(params.requireSelector()) { .doubleTap($0) }
    }

    private func longPress(_ params: Params) async throws -> Json.Object {
        let seconds = try getDuration(params) ?? Self.defaultLongPressSeconds
        return try await touchElement(params.requireSelector()) { .longPress($0, seconds: seconds) }
    }

    private func tapAt(_ params: Params) async throws -> Json.Object {
        let point = try Point(x: params.requireNumber("x"), y: params.requireNumber("y"))
        let count = try params.getInteger("count", in: 1...2) ?? 1
        let seconds = try getDuration(params) ?? 0
        if count == 2, seconds > 0 {
            throw RpcError.invalidParams("count=2 cannot be combined with duration=\(params["duration"]?.text ?? "").")
        }
        let gesture: GesturePlan =
            count == 2 ? .doubleTap(point) : seconds > 0 ? .longPress(point, seconds: seconds) : .tap(point)
        return try await actionRunner.run { context in
            try context.checker.requireOnScreen(point)
            let node = context.checker.findNode(at: point)
            try await perform(gesture, on: node, in: context)
            return ActionRunner.makeResult(node?.element)
        }
    }

    private func swipe(_ params: Params) async throws -> Json.Object {
        let selector = try params.getSelector()
        let direction: Direction = try params.getEnum("direction") ?? .up
        let distance = try params.getPositiveNumber("distance") ?? Self.defaultSwipeDistance
        return try await actionRunner.run { context in
            let screenBounds = context.toolkit.screenBounds
            let node = try selector.map { try context.checker.requireNode($0, for: .tap) }
            let start = try node.map { try context.checker.requireTouchPoint(on: $0) } ?? screenBounds.center
            let end = screenBounds.nearestPoint(to: start.moved(direction, by: distance))
            try await context.toolkit.perform(.swipe(from: start, to: end))
            return ActionRunner.makeResult(node?.element)
        }
    }

    private func drag(_ params: Params) async throws -> Json.Object {
        let sourceSelector = try params.getSelector() ?? params.getKeySelector("from_key")
        let destinationSelector = try params.getNestedSelector("to") ?? params.getKeySelector("to_key")
        let source = try DragEndpoint(sourceSelector, selectorName: "target", pointPrefix: "start", in: params)
        let destination = try DragEndpoint(destinationSelector, selectorName: "to", pointPrefix: "end", in: params)
        let seconds = try getDuration(params) ?? Self.defaultDragSeconds
        return try await actionRunner.run { context in
            let checker = context.checker
            let start = try source.resolve(with: checker, for: .tap) { try checker.requireTouchPoint(on: $0) }
            let end = try destination.resolve(with: checker, for: nil) { node in
                try checker.requireVisible(node)
                return node.visibleBounds.center
            }
            try await context.toolkit.perform(.drag(from: start.point, to: end.point, seconds: seconds))
            return ActionRunner.makeResult(start.element)
        }
    }

    private func touchElement(_ selector: Selector, makeGesture: @escaping @Sendable (Point) -> GesturePlan)
        async throws -> Json.Object
    {
        try await actionRunner.run { initialContext in
            var context = initialContext
            var node = try context.checker.requireNode(selector, for: .tap)
            // An element that is not a view, such as SwiftUI content, reports no animation. Only a comparison of its
            // bounds in two frames shows that it is moving.
            if node.handle !== node.view {
                let previousBounds = node.element.bounds
                context = try await context.readNextFrame()
                node = try context.checker.requireNode(selector, for: .tap)
                if node.element.bounds != previousBounds { node.animationState = .moving }
            }
            do {
                try await perform(makeGesture(context.checker.requireTouchPoint(on: node)), on: node, in: context)
            } catch var refusal as Refusal {
                refusal.element = node.element
                throw refusal
            }
            return ActionRunner.makeResult(node.element)
        }
    }

    /// A single tap on a registered element calls its handler instead of sending a touch.
    @MainActor
    private func perform(_ gesture: GesturePlan, on node: TreeNode?, in context: ActionContext) async throws {
        if case .tap = gesture, let node, node.element.enabled, let onTap = node.inputHandlers?.onTap { return onTap() }
        try await context.toolkit.perform(gesture)
    }

    private func getDuration(_ params: Params) throws -> TimeInterval? {
        try params.getDuration("duration", maxSeconds: Limits.maxGestureSeconds)
    }
}

/// The source or the destination of a drag.
private enum DragEndpoint {
    case element(Selector)
    case point(Point)

    /// Uses `selector` if there is one, and otherwise the coordinates whose names start with `pointPrefix`.
    init(_ selector: Selector?, selectorName: String, pointPrefix: String, in params: Params) throws {
        if let selector {
            self = .element(selector)
        } else if let x = try params.getNumber(pointPrefix + "_x", pointPrefix + "X"),
            let y = try params.getNumber(pointPrefix + "_y", pointPrefix + "Y")
        {
            self = .point(Point(x: x, y: y))
        } else {
            throw RpcError.missingParam("\(selectorName), or \(pointPrefix)_x with \(pointPrefix)_y,")
        }
    }

    @MainActor
    func resolve(with checker: ActionabilityChecker, for action: Action?, requirePoint: (TreeNode) throws -> Point)
        throws -> (point: Point, element: Element?)
    {
        switch self {
        case .element(let selector):
            let node = try checker.requireNode(selector, for: action)
            return (try requirePoint(node), node.element)
        case .point(let point):
            try checker.requireOnScreen(point)
            return (point, nil)
        }
    }
}
#endif
