import UIKit

/// A screen made of rows of views. The views in a row have equal widths.
class FormViewController: UIViewController {
    private var rows: [(views: [UIView], height: CGFloat)] = []

    /// The superview of the rows.
    var contentView: UIView { view }
    var contentTop: CGFloat { view.safeAreaInsets.top + 8 }
    /// The y coordinate below the last row.
    private(set) var contentBottom: CGFloat = 0

    override func viewDidLoad() {
        super.viewDidLoad()
        view.backgroundColor = .systemBackground
    }

    func addRow(height: CGFloat = 44, _ views: UIView...) {
        rows.append((views, height))
        for view in views { contentView.addSubview(view) }
    }

    override func viewDidLayoutSubviews() {
        super.viewDidLayoutSubviews()
        contentBottom = contentTop
        for (views, height) in rows {
            let columnWidth = ((view.bounds.width - 24) / CGFloat(max(1, views.count))).rounded(.down)
            for (index, view) in views.enumerated() {
                view.frame = CGRect(
                    x: 16 + columnWidth * CGFloat(index), y: contentBottom, width: columnWidth - 8, height: height)
            }
            contentBottom += height + 4
        }
    }

    /// Skips `work` if the screen has been removed by then, so that no delayed work survives a reset.
    func runAfterDelay(_ seconds: TimeInterval, _ work: @escaping @MainActor () -> Void) {
        DispatchQueue.main.asyncAfter(deadline: .now() + seconds) { [weak self] in
            if self?.navigationController != nil { work() }
        }
    }
}
