#if MOBILE_BRIDGE
import Foundation

/// The methods that read the screen. They copy the data on the UI thread, and encode it on another thread.
struct QueryMethods: MethodGroup {
    private static let maxScreenshotScale = 4.0

    let screenReader: ScreenReader
    let logStore: LogStore
    private let snapshotCache = Locked(SnapshotCache())

    var methods: [String: MethodHandler] {
        [
            "inspect": inspect, "inspect_interactive": inspectInteractive, "find_element": findElement,
            "get_text": getText, "screenshot": takeScreenshot,
        ]
    }

    private func inspect(_ params: Params) async throws -> Json.Object {
        let includesOffScreen = try params.getBoolean("off_screen") ?? false
        let includesLegacyFields = try params.getBoolean("includePositions") ?? false
        let sinceRevision = try params.getInteger("since")
        let isChangesOnly = try params.getBoolean("changes_only") ?? false
        let (elements, route, screenBounds, isActive) = try await screenReader.withTree { tree in
            let toolkit = screenReader.toolkit
            let elements = includesOffScreen ? tree.elements : tree.visibleElements
            return (elements, toolkit.routeStack.last, toolkit.screenBounds, toolkit.isActive)
        }
        let snapshot = snapshotCache.withLock { cache in
            cache.update(
                to: elements, route: route, screenBounds: screenBounds, includesLegacyFields: includesLegacyFields)
            return cache
        }
        var result: Json.Object = [
            "width": .integer(screenBounds.width.roundedInt), "height": .integer(screenBounds.height.roundedInt),
            "revision": .integer(snapshot.revision), "error_count": .integer(logStore.errorCount),
        ]
        result["route"] = route.map(Json.string)
        if !isActive { result["active"] = false }
        if sinceRevision == snapshot.revision {
            result["unchanged"] = true
        } else if isChangesOnly, let changes = snapshot.getChanges(since: sinceRevision) {
            result.merge(changes) { $1 }
        } else {
            result["elements"] = snapshot.json
        }
        return result
    }

    private func inspectInteractive(_: Params) async throws -> Json.Object {
        let elements = try await screenReader.withTree { $0.visibleElements }.filter { !$0.actions.isEmpty }
        return [
            "elements": Element.encodeArray(elements, includesLegacyFields: true),
            "summary": .string("\(elements.count) interactive elements"),
        ]
    }

    private func findElement(_ params: Params) async throws -> Json.Object {
        let action: Action? = try params.getEnum("action")
        let (match, isActive) = try await screenReader.findMatchAndActiveState(params.requireSelector(), for: action)
        var result = match.result
        if case .success = match.outcome { result["active"] = .bool(isActive) }
        return result
    }

    private func getText(_ params: Params) async throws -> Json.Object {
        let element = try await screenReader.findMatch(params.requireSelector()).outcome.get()
        return ["text": element.content.map(Json.string) ?? .null, "element": element.json]
    }

    private func takeScreenshot(_ params: Params) async throws -> Json.Object {
        let scale = try params.getPositiveNumber("scale", atMost: Self.maxScreenshotScale) ?? 1
        let maxWidth = try params.getPositiveNumber("maxWidth") ?? .infinity
        let encodeScreenshot = try await screenReader.withTree { tree in
            let screenWidth = max(screenReader.toolkit.screenBounds.width, 1)
            let pixelWidth = max(1, min((scale * screenWidth).rounded(), maxWidth.rounded(.down)))
            return screenReader.toolkit.captureScreenshot(of: tree, scale: pixelWidth / screenWidth)
        }
        let screenshot = try encodeScreenshot()
        return [
            "image": .string(screenshot.png.base64EncodedString()), "format": "png",
            "width": .integer(screenshot.width), "height": .integer(screenshot.height),
        ]
    }
}
#endif
