import MobileBridge
import UIKit
import WebKit

final class ControlsViewController: FormViewController, UITextFieldDelegate {
    private let scrollView = TouchPadScrollView().withIdentifier("controls_scroll")
    private let counterLabel = UILabel.make("counter_text", "Count: 0")
    private let carousels = [Carousel("carousel_a", prefix: "A"), Carousel("carousel_b", prefix: "B")]
    private var counterTool: MobileBridge.Registration?
    private var counter = 0 {
        didSet { counterLabel.text = "Count: \(counter)" }
    }

    override var contentView: UIView { scrollView }
    override var contentTop: CGFloat { 8 }

    override func viewDidLoad() {
        super.viewDidLoad()
        title = "All controls"
        (scrollView.alwaysBounceVertical, scrollView.delaysContentTouches) = (true, false)
        view.addSubview(scrollView)
        addButtons()
        addFields()
        addLocatorTargets()
        addGestures()
        addDynamicViews()
        for carousel in carousels { addRow(carousel.listView) }
        addDiagnosticViews()
        addRow(height: 1000)
        addRow(UIButton.make("clipped_button", "Clipped"))
    }

    override func viewDidLayoutSubviews() {
        super.viewDidLayoutSubviews()
        (scrollView.frame, scrollView.contentSize) = (
            view.bounds, CGSize(width: view.bounds.width, height: contentBottom)
        )
    }

    override func viewWillAppear(_ animated: Bool) {
        super.viewWillAppear(animated)
        counterTool = MobileBridge.tool("set_counter", "Set the counter.", .integer("value")) { [weak self] value in
            self?.counter = value
            return ["value": value]
        }
    }

    override func viewDidDisappear(_ animated: Bool) {
        super.viewDidDisappear(animated)
        counterTool?.remove()
    }

    func textField(_ textField: UITextField, shouldChangeCharactersIn range: NSRange, replacementString string: String)
        -> Bool
    {
        NSString(string: textField.text ?? "").replacingCharacters(in: range, with: string).count <= 4
    }

    private func addButtons() {
        let (disabledButton, hiddenButton) = (
            UIButton.make("disabled_button", "Disabled"), UIButton.make("hidden_button", "Hidden")
        )
        (disabledButton.isEnabled, hiddenButton.isHidden) = (false, true)
        addRow(
            UIButton.make("counter_button", "Increment") { [unowned self] in counter &+= 1 }, counterLabel,
            disabledButton,
            hiddenButton)

        func makeCover(_ key: String, label: String) -> UIView {
            let cover = UIControl().withIdentifier(key, label: label)
            cover.backgroundColor = UIColor(white: 0, alpha: 0.4)
            cover.addHandler(.touchUpInside) { AppState.shared.recordEvent("tap", key) }
            return cover
        }
        let fullFrame = CGRect(x: 0, y: 0, width: 160, height: 44)
        let lowerFrame = CGRect(x: 0, y: 12, width: 160, height: 32)
        addRow(
            UIView().withSubviews(
                (UIButton.make("covered_button", "Covered"), fullFrame),
                (makeCover("overlay", label: "Overlay"), fullFrame)),
            UIView().withSubviews(
                (UIButton.make("sliver_button", "Sliver"), fullFrame),
                (makeCover("sliver_cover", label: "Bar"), lowerFrame)))
    }

    private func addFields() {
        let codeField = UITextField.make("code_field", "Code")
        codeField.delegate = self
        let searchContainer = UIView().withIdentifier("search")
            .withSubviews((UITextField.make("search", "Search"), CGRect(x: 0, y: 0, width: 108, height: 44)))
        addRow(UITextField.make("notes_field", "Notes"), codeField, searchContainer)

        let slider = UISlider().withIdentifier("volume_slider", label: "Volume")
        slider.maximumValue = 100
        slider.value = 50
        slider.addHandler(.valueChanged) { [unowned slider] in
            slider.value = slider.value.rounded()
            AppState.shared.recordEvent("change", "volume_slider", "\(Int(slider.value))")
        }
        addRow(slider)
    }

    private func addLocatorTargets() {
        addRow(
            UIButton.make("by_label", "By label", label: "apple"), UIButton.make("by_text", "apple", label: "pear"),
            UIButton.make("apple", "pear"), UIButton.make("twin_a", "Twin"), UIButton.make("twin_b", "Twin"))
    }

    private func addGestures() {
        let holdPad = TouchPad.make("hold_target", "Hold me") { gesture in
            AppState.shared.recordEvent(gesture.durationSeconds >= 0.5 ? "long_press" : "tap", "hold_target")
        }
        holdPad.accessibilityTraits = .button
        addRow(
            UIButton.make("delete_account_button", "Delete account"), UIButton.make("cafe_button", "Caf\u{E9}"), holdPad
        )

        let swipePad = TouchPad.make("swipe_area", "Swipe me") { gesture in
            let (deltaX, deltaY) = (gesture.end.x - gesture.start.x, gesture.end.y - gesture.start.y)
            guard max(abs(deltaX), abs(deltaY)) >= 30 else { return }
            let direction = abs(deltaX) > abs(deltaY) ? (deltaX > 0 ? "right" : "left") : (deltaY > 0 ? "down" : "up")
            AppState.shared.recordEvent("swipe", "swipe_area", direction)
        }
        let target = UILabel.make("drop_target", "Drop here")
        let source = TouchPad.make("drag_source", "Drag me") { gesture in
            guard target.convert(target.bounds, to: nil).contains(gesture.end) else { return }
            AppState.shared.recordEvent("drop", "drag_source", "drop_target")
        }
        addRow(swipePad, source, target)
    }

    private func addDynamicViews() {
        let lateLabel = UILabel.make("late_text", "Late")
        lateLabel.isHidden = true
        addRow(
            UIButton.make("later_button", "Later") { [unowned self] in
                runAfterDelay(0.4) { lateLabel.isHidden.toggle() }
            }, lateLabel,
            UIButton.make("menu_button", "Menu") { [unowned self] in MenuView.open(over: view) })

        let movingButton = UIButton.make("moving_button", "Moving")
        let slideButton = UIButton.make("slide_button", "Slide") {
            UIView.animate(withDuration: 1, delay: 0, options: [.curveLinear, .allowUserInteraction]) {
                movingButton.frame.origin.x = 100 - movingButton.frame.origin.x
            }
        }
        addRow(slideButton, UIView().withSubviews((movingButton, CGRect(x: 0, y: 0, width: 70, height: 44))))
    }

    private func addDiagnosticViews() {
        let spinner = UIActivityIndicatorView(style: .medium).withIdentifier("spinner")
        spinner.startAnimating()
        let webView = WKWebView().withIdentifier("opaque_region")
        webView.loadHTMLString("<p>A web page</p>", baseURL: nil)
        let canvas = CanvasView()
        canvas.backgroundColor = .systemGray5
        MobileBridge.register(
            key: "painted_button", text: "Painted", in: canvas, bounds: { CanvasView.buttonBounds },
            onTap: {
                AppState.shared.recordEvent("tap", "painted_button")
            })
        addRow(spinner, webView, canvas)

        addRow(
            UIButton.make("log_button", "Log") { print("Hello from the reference app") },
            UIButton.make("error_button", "Error") { MobileBridge.log("Something went wrong", level: .error) },
            UIButton.make("freeze_button", "Freeze") { Thread.sleep(forTimeInterval: 3) },
            UIButton.make("crash_button", "Crash") {
                NSException(name: NSExceptionName("ReferenceException"), reason: "Crashed on purpose").raise()
            })
    }
}
