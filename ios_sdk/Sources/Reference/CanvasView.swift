import UIKit

/// Draws a button that is not a view.
final class CanvasView: UIView {
    static let buttonBounds = CGRect(x: 8, y: 4, width: 90, height: 36)

    override func draw(_ rect: CGRect) {
        UIColor.systemGreen.setFill()
        UIRectFill(Self.buttonBounds)
    }
}
