public enum NSTextAlignment {
    case natural
    case center
}

/// A view that has user interaction disabled by default.
open class PassiveView: UIView {  // swift
    public override init(frame: CGRect) {
        super.init(frame: frame)
        isUserInteractionEnabled = false
    }

    public required init?(coder: NSCoder) { nil }
}

open class UILabel: PassiveView {
    open var text: String?
    open var textAlignment = NSTextAlignment.natural
    open var textColor: UIColor! = .black

    open override func draw(_ rect: CGRect) {
        CGContext.current?.drawText(text ?? "", in: rect, isCentered: textAlignment == .center, with: textColor)
    }
}

open class UIImageView: PassiveView {}

open class UIProgressView: UIView {
    open var progress: Float = 0
}

open class UIActivityIndicatorView: UIView {
    public enum Style {
        case medium
    }

    open private(set) var isAnimating = false

    public convenience init(style: Style) {  // objc: initWithActivityIndicatorStyle
        self.init(frame: .zero)
        isHidden = true
    }

    open func startAnimating() {
        (isAnimating, isHidden) = (true, false)
        let rotation = CABasicAnimation(keyPath: "transform.rotation.z")
        rotation.repeatCount = .infinity
        layer.add(rotation, forKey: "turning")
    }

    open func stopAnimating() { (isAnimating, isHidden) = (false, true) }

    open override func draw(_ rect: CGRect) {
        CGContext.current?.drawText("*", in: rect, isCentered: true, with: .gray)
    }
}

open class UIPickerView: UIView {
    open weak var dataSource: (any UIPickerViewDataSource)?
    open weak var delegate: (any UIPickerViewDelegate)?
    open var numberOfComponents: Int { dataSource?.numberOfComponents(in: self) ?? 0 }
    private var selection: [Int: Int] = [:]

    open func numberOfRows(inComponent component: Int) -> Int {
        dataSource?.pickerView(self, numberOfRowsInComponent: component) ?? 0
    }

    open func selectedRow(inComponent component: Int) -> Int { selection[component] ?? 0 }
    open func selectRow(_ row: Int, inComponent component: Int, animated: Bool) { selection[component] = row }
}
