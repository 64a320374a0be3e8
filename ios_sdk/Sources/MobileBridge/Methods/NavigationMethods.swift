#if MOBILE_BRIDGE
import Foundation

/// The methods that read and change the current route.
struct NavigationMethods: MethodGroup {
    let screenReader: ScreenReader
    let actionRunner: ActionRunner

    var methods: [String: MethodHandler] {
        ["get_route": getRoute, "get_navigation_stack": getNavigationStack, "go_back": goBack, "open_link": openLink]
    }

    private func getRoute(_: Params) async throws -> Json.Object {
        ["route": try await readRouteStack().last ?? .null]
    }

    private func getNavigationStack(_: Params) async throws -> Json.Object {
        let stack = try await readRouteStack()
        return ["stack": .array(stack), "length": .integer(stack.count)]
    }

    private func goBack(_: Params) async throws -> Json.Object {
        try await actionRunner.run { try await $0.toolkit.goBack(in: $0.tree) }
        return [:]
    }

    private func openLink(_ params: Params) async throws -> Json.Object {
        let text = try params.requireString("url").trimmingCharacters(in: .whitespacesAndNewlines)
        guard let url = URL(string: text), url.scheme != nil else {
            throw RpcError.invalidParams("url must be a URL with a scheme, such as myapp://home.")
        }
        try await UiThread.run { try await screenReader.toolkit.openLink(url) }
        return [:]
    }

    private func readRouteStack() async throws -> [Json] {
        try await UiThread.run { screenReader.toolkit.routeStack }.map(Json.string)
    }
}
#endif
