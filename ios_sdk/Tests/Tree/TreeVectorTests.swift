import Testing

@testable import MobileBridge

@MainActor
struct TreeVectorTests {
    private final class View {}

    @Test func touchPointsMatchVectors() throws {
        for vector in try loadVectors("touch-points") {
            let bounds = try ["x", "y", "width", "height"].map { try #require(vector["bounds"]?[$0]?.number) }
            let rect = Rect(x: bounds[0], y: bounds[1], width: bounds[2], height: bounds[3])
            let expected = try #require(vector["points"]).items.map { $0.items.compactMap(\.number) }
            #expect(ActionabilityChecker.getTouchPoints(in: rect).map { [$0.x, $0.y] } == expected, "\(rect)")
        }
    }

    @Test func refIdentityMatchesVectors() throws {
        for vector in try loadVectors("ref-identity") {
            let refAllocator = RefAllocator()
            var viewsById: [String: View] = [:]
            let snapshots = try #require(vector["snapshots"]).items.map { snapshot in
                var nodesById: [String: TreeNode] = [:]
                let nodes = try snapshot.items.map { item in
                    let id = try #require(item["id"]?.string)
                    let view = viewsById[id] ?? View()
                    let node = TreeNode(try decodeVectorElement(item), handle: view, view: view)
                    node.parent = item["parent"]?.string.flatMap { nodesById[$0] }
                    (viewsById[id], nodesById[id]) = (view, node)
                    return node
                }
                refAllocator.assignRefs(to: nodes)
                return nodesById.mapValues { $0.element.ref }
            }
            let (firstRefs, lastRefs) = (try #require(snapshots.first), try #require(snapshots.last))
            let keptIds = lastRefs.filter { firstRefs[$0.key] == $0.value }.keys.sorted()
            #expect(keptIds == vector["kept"]?.items.compactMap(\.string), "\(vector["name"]?.text ?? "")")
            #expect(Set(firstRefs.values).intersection(lastRefs.values).count == keptIds.count)
        }
    }
}
