#if MOBILE_BRIDGE
import Foundation

/// The state of the screen in the UI thread task in which an action runs its checks and starts its input.
@MainActor
struct ActionContext {
    private let screenReader: ScreenReader
    let checker: ActionabilityChecker

    /// Reads the tree.
    init(screenReader: ScreenReader) throws {
        self.screenReader = screenReader
        checker = ActionabilityChecker(tree: try screenReader.readTree(), hitTester: screenReader.toolkit)
    }

    var toolkit: any Toolkit { screenReader.toolkit }
    var tree: ElementTree { checker.tree }

    /// Returns the context one frame later.
    func readNextFrame() async throws -> ActionContext {
        try await UiThread.sleep()
        return try ActionContext(screenReader: screenReader)
    }

    /// Returns the node's element as it is after an input, or its previous state if the input removed it.
    func rereadElement(of node: TreeNode) -> Element {
        ((try? screenReader.readTree())?.findNode(matching: node) ?? node).element
    }
}
#endif
