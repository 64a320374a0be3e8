open class UIAlertAction: NSObject {
    public enum Style {
        case `default`
        case cancel
        case destructive
    }

    public let title: String?
    public let style: Style
    open var isEnabled = true
    open var accessibilityIdentifier: String?
    fileprivate let handler: (@MainActor (UIAlertAction) -> Void)?

    public init(title: String?, style: Style, handler: (@MainActor (UIAlertAction) -> Void)? = nil) {
        (self.title, self.style, self.handler) = (title, style, handler)
    }
}

private final class UIAlertActionView: UIView {}

/// Its buttons are not controls. Only a touch runs a handler, after the alert has been dismissed.
open class UIAlertController: UIViewController {
    public enum Style {
        case alert
    }

    private static let width: CGFloat = 270
    private static let rowHeight: CGFloat = 44

    open var message: String?
    open private(set) var actions: [UIAlertAction] = []

    public convenience init(title: String?, message: String?, preferredStyle: Style) {
        self.init(nibName: nil, bundle: nil)
        (self.title, self.message, modalPresentationStyle) = (title, message, .custom)
    }

    open func addAction(_ action: UIAlertAction) { actions.append(action) }

    private var labelTexts: [String] { [title, message].compactMap { $0 } }

    override func presentedFrame(in bounds: CGRect) -> CGRect {
        let height = Self.rowHeight * CGFloat(labelTexts.count + actions.count)
        return CGRect(x: bounds.midX - Self.width / 2, y: bounds.midY - height / 2, width: Self.width, height: height)
    }

    open override func viewDidLoad() {
        view.backgroundColor = .white
        func frame(ofRow index: Int) -> CGRect {
            CGRect(x: 0, y: Self.rowHeight * CGFloat(index), width: Self.width, height: Self.rowHeight)
        }
        let scrollView = UIScrollView(frame: CGRect(origin: .zero, size: presentedFrame(in: .zero).size))
        view.addSubview(scrollView)
        for (index, text) in labelTexts.enumerated() { scrollView.addLabel(text, frame: frame(ofRow: index)) }
        for (index, action) in actions.enumerated() {
            let button = UIAlertActionView(frame: frame(ofRow: labelTexts.count + index))
            (button.accessibilityTraits, button.accessibilityLabel) = (.button, action.title)
            button.accessibilityIdentifier = action.accessibilityIdentifier
            button.addLabel(action.title, frame: button.bounds, color: .systemBlue)
            scrollView.addSubview(button)
        }
    }

    open override func touchesEnded(_ touches: Set<UITouch>, with event: UIEvent?) {
        guard let point = touches.first?.location(in: view), view.bounds.contains(point), !isBeingDismissed else {
            return
        }
        let index = Int(point.y / Self.rowHeight) - labelTexts.count
        guard actions.indices.contains(index), actions[index].isEnabled else { return }
        let action = actions[index]
        dismiss(animated: true) { action.handler?(action) }
    }
}
