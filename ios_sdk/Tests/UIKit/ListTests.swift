#if os(Linux)
import Testing

@testable import MobileBridge
@testable import UIKit

extension UIKitTests {
    @MainActor
    struct ListTests {
        private let app = AppFixture()
        private let rowSource = RowSource()
        private let table: UITableView

        init() {
            table = app.addView(UITableView(), "list", height: 88)
            table.register(UITableViewCell.self, forCellReuseIdentifier: "row")
            (table.dataSource, table.delegate) = (rowSource, rowSource)
        }

        @Test func rowInheritsTextAndIsSelectedThroughDelegate() async throws {
            FakeDigitizer.fault = .missingSelector
            #expect(try app.readOutline() == ["list #list", "item Row 0", "item Row 1"])
            try await app.call("tap", ["text": "Row 0"])
            try await app.call("tap", ["text": "Row 1"])
            #expect(rowSource.delegateCalls == ["select 0", "deselect 0", "select 1"])
            #expect(try app.findElement("Row 1").selected)
        }

        @Test(arguments: [(nil, []), (1, ["select 1"])] as [(Int?, [String])])
        func delegateCanRejectOrRedirectSelection(redirectedRow: Int?, expectedCalls: [String]) async throws {
            rowSource.redirect = { _ in redirectedRow }
            try await app.call("tap", ["text": "Row 0"])
            #expect(rowSource.delegateCalls == expectedCalls)
        }

        @Test(arguments: [true, false])
        func menuRowReceivesSynthesizedTouch(allowsSelection: Bool) async throws {
            table.register(_UIContextMenuCell.self, forCellReuseIdentifier: "row")
            table.allowsSelection = allowsSelection
            table.reloadData()
            #expect(try app.findElement("Row 1").actions == [.tap])
            try await app.call("tap", ["text": "Row 1"])
            #expect(table.subviews.filter { ($0 as? _UIContextMenuCell)?.wasTouched == true }.count == 1)
        }

        @Test func rowInDeceleratingListIsRefusedAsMoving() async throws {
            table.isDecelerating = true
            #expect(try await app.getErrorCode("tap", ["text": "Row 0"]) == "moving")
            #expect(try await app.call("wait_for_idle", ["timeout": 0])["idle"] == false)
            (table.isDecelerating, table.isScrollAnimating) = (false, true)
            #expect(try await app.getErrorCode("tap", ["text": "Row 0"]) == "moving")
            #expect(rowSource.delegateCalls.isEmpty)
        }

        @Test func refOfReusedRowBecomesStaleDespiteEqualText() async throws {
            rowSource.makeTitle = { _ in "Same" }
            let first = try await app.call("find_element", ["text": "Same", "index": 0])["element"]?["ref"]
            try await app.call("scroll", ["distance": 88])
            #expect(try await app.getErrorCode("tap", ["ref": #require(first)]) == "stale_ref")
            #expect(table.indexPathForSelectedRow == nil)
        }

        @Test func scrollStaysWithinInsetsAndNotifiesDelegate() async throws {
            table.contentInset = UIEdgeInsets(top: 10, bottom: 20)
            let down = try await app.call("scroll", ["distance": 9_999])
            #expect(down["moved"] == .integer(10 + 440 + 20 - 88) && down["at_end"] == true)
            try await app.call("scroll", ["direction": "up", "distance": 9_999])
            #expect(table.contentOffset.y == -10)
            #expect(rowSource.delegateCalls == ["dragged", "dragged"])
        }

        @Test func pagingScrollViewAdvancesWholePage() async throws {
            let pager = app.addView(UIScrollView(), "pager")
            (pager.contentSize, pager.isPagingEnabled) = (CGSize(width: 900, height: 44), true)
            try await app.call("scroll", ["direction": "right", "distance": 10])
            #expect(pager.contentOffset.x == 300)
        }
    }
}

private final class _UIContextMenuCell: UITableViewCell {
    var wasTouched = false

    override func touchesEnded(_ touches: Set<UITouch>, with event: UIEvent?) { wasTouched = true }
}

private final class RowSource: UITableViewDataSource, UITableViewDelegate {
    var delegateCalls: [String] = []
    var makeTitle = { (row: Int) in "Row \(row)" }
    var redirect: (Int) -> Int? = { $0 }

    func tableView(_ view: UITableView, numberOfRowsInSection section: Int) -> Int { 10 }

    func tableView(_ view: UITableView, cellForRowAt path: IndexPath) -> UITableViewCell {
        let cell = view.dequeueReusableCell(withIdentifier: "row", for: path)
        cell.contentView.subviews.first?.removeFromSuperview()
        cell.contentView.addSubview(UILabel(makeTitle(path.row)))
        return cell
    }

    func tableView(_ view: UITableView, willSelectRowAt path: IndexPath) -> IndexPath? {
        redirect(path.row).map { IndexPath(row: $0, section: 0) }
    }

    func tableView(_ view: UITableView, didSelectRowAt path: IndexPath) { delegateCalls.append("select \(path.row)") }
    func tableView(_ view: UITableView, didDeselectRowAt path: IndexPath) {
        delegateCalls.append("deselect \(path.row)")
    }
    func scrollViewDidEndDragging(_ view: UIScrollView, willDecelerate: Bool) { delegateCalls.append("dragged") }
}
#endif
