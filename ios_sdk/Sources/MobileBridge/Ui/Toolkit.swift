#if MOBILE_BRIDGE
import Foundation

/// The interface between the method groups and a UI toolkit.
///
/// An operation that is not possible throws a `Refusal` before it delivers any input.
@MainActor
protocol Toolkit: HitTester, Sendable {
    var isActive: Bool { get }
    /// The route names, from the root screen to the current one.
    var routeStack: [String] { get }

    /// Returns every node in reading order, without refs, and registers the content of the secure fields among them.
    func readTree() throws -> [TreeNode]
    /// Registers the current content of every secure field with the redactor.
    func trackSecureFields()
    /// Renders the screen immediately, and returns a function that encodes the image on any thread.
    func captureScreenshot(of tree: ElementTree, scale: Double) -> @Sendable () throws -> Screenshot

    func perform(_ gesture: GesturePlan) async throws
    func enterText(_ text: String, in field: TreeNode) throws
    func pressKey(_ key: Key, in tree: ElementTree) throws
    func setValue(_ value: ControlValue, on node: TreeNode, touchPoint: Point) async throws
    /// Returns the titles of the options of a `select` element.
    func getChoices(of node: TreeNode) -> [String]
    /// Returns the distance that the content moved.
    func scroll(_ node: TreeNode, _ direction: Direction, by distance: Double) -> Double
    func goBack(in tree: ElementTree) async throws
    func openLink(_ url: URL) async throws
}

/// A value for `set_value`.
enum ControlValue: Equatable {
    case checked(Bool)
    case number(Double)
    /// An index into the result of `Toolkit.getChoices(of:)`.
    case choice(Int)
}
#endif
