#if MOBILE_BRIDGE
import Foundation

/// Reads snapshots of the app's UI, with refs that are stable between them.
@MainActor
final class ScreenReader {
    let toolkit: any Toolkit
    private let refAllocator = RefAllocator()

    init(toolkit: any Toolkit) {
        self.toolkit = toolkit
    }

    func readTree() throws -> ElementTree {
        let nodes = try toolkit.readTree()
        refAllocator.assignRefs(to: nodes)
        return ElementTree(nodes: nodes)
    }

    /// Reads the tree and calls `work` in one UI thread task, so that the UI cannot change in between.
    nonisolated func withTree<Output: Sendable>(_ work: @escaping @MainActor @Sendable (ElementTree) throws -> Output)
        async throws -> Output
    {
        try await UiThread.run { try work(self.readTree()) }
    }

    /// Locates `selector` on the current screen. A refusal to read the tree is returned as the outcome.
    nonisolated func findMatch(_ selector: Selector, for action: Action? = nil) async throws -> MatchResult {
        try await findMatchAndActiveState(selector, for: action).match
    }

    /// Like `findMatch`, and also reads whether the app is active, in the same UI thread task.
    nonisolated func findMatchAndActiveState(_ selector: Selector, for action: Action?) async throws
        -> (match: MatchResult, isActive: Bool)
    {
        do {
            return try await withTree { tree in
                let checker = ActionabilityChecker(tree: tree, hitTester: self.toolkit)
                return (checker.findMatch(selector, for: action), self.toolkit.isActive)
            }
        } catch let refusal as Refusal {
            return (MatchResult(outcome: .failure(refusal)), false)
        }
    }
}
#endif
