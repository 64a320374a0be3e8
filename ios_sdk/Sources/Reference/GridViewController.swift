import UIKit

final class GridViewController: FormViewController {
    private let statusLabel = UILabel.make("grid_text", "Tapped: none")
    private var nestedContainers: [UIView] = []
    private var cells: [UIButton] = []
    private var badgeCount = 0
    private var badgeWindows: [UIWindow] = []

    convenience init(count: Int, depth: Int, text: String, windows: Int) {
        self.init(nibName: nil, bundle: nil)
        (title, badgeCount) = ("Grid", windows)
        addRow(statusLabel)
        var container: UIView = view
        nestedContainers = (0..<depth).map { UIView().withIdentifier("layer_\($0 + 1)") }
        for nestedContainer in nestedContainers {
            container.addSubview(nestedContainer)
            container = nestedContainer
        }
        cells = (1...count).map { number in
            UIButton.make("cell_\(number)", "\(text)\(number)") { [statusLabel] in
                statusLabel.text = "Tapped: \(number)"
            }
        }
        for cell in cells { container.addSubview(cell) }
    }

    override func viewWillAppear(_ animated: Bool) {
        super.viewWillAppear(animated)
        guard let mainWindow = AppState.shared.navigationController.view.window, let scene = mainWindow.windowScene
        else { return }
        badgeWindows = (0..<badgeCount).map { index in
            let window = UIWindow(windowScene: scene)
            let left = mainWindow.bounds.width - CGFloat(16 * (index + 1))
            window.frame = CGRect(x: left, y: mainWindow.safeAreaInsets.top, width: 16, height: 16)
            _ = window.withSubviews((UILabel.make(nil, "W\(index + 1)"), window.bounds))
            (window.windowLevel, window.isHidden) = (.alert, false)
            return window
        }
    }

    override func viewDidDisappear(_ animated: Bool) {
        super.viewDidDisappear(animated)
        for window in badgeWindows { window.isHidden = true }
        badgeWindows = []
    }

    override func viewDidLayoutSubviews() {
        super.viewDidLayoutSubviews()
        let gridSize = CGSize(
            width: view.bounds.width, height: view.bounds.height - view.safeAreaInsets.bottom - contentBottom)
        var top = contentBottom
        for nestedContainer in nestedContainers {
            nestedContainer.frame = CGRect(origin: CGPoint(x: 0, y: top), size: gridSize)
            top = 0
        }
        let columnCount = max(1, Int((CGFloat(cells.count) / 2).squareRoot().rounded(.up)))
        let width = gridSize.width / CGFloat(columnCount)
        let height = gridSize.height / CGFloat(max(1, (cells.count + columnCount - 1) / columnCount))
        for (index, cell) in cells.enumerated() {
            let (column, row) = (CGFloat(index % columnCount), CGFloat(index / columnCount))
            cell.frame = CGRect(x: column * width, y: top + row * height, width: width, height: height)
        }
    }
}
