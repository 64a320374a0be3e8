import UIKit

open class WKWebView: UIView {
    @discardableResult
    open func loadHTMLString(_ string: String, baseURL: URL?) -> WKNavigation? {
        backgroundColor = .systemGray5
        return nil
    }
}

open class WKNavigation: NSObject {}
