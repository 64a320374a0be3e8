#if os(Linux)
import Testing

@testable import MobileBridge
@testable import UIKit

extension UIKitTests {
    @MainActor
    struct NavigationTests {
        @Test func barItemIsOneTappableButton() async throws {
            let (detail, item) = (OrderDetailViewController(), UIBarButtonItem())
            detail.navigationItem.rightBarButtonItem = item
            (item.title, item.accessibilityIdentifier) = ("Edit", "edit")
            var editCount = 0
            item.primaryAction = UIAction { _ in editCount += 1 }
            let app = AppFixture { UINavigationController(viewControllers: $0, detail) }
            #expect(try app.readOutline() == ["button Back", "button Edit #edit"])
            try await app.call("tap", ["text": "Edit"])
            #expect(editCount == 1)
        }

        @Test func screenTitleDoesNotHideButtonWithSameText() async throws {
            let app = AppFixture { rootController in
                rootController.title = "Log In"
                return UINavigationController(viewControllers: rootController)
            }
            app.recordEvent("up", on: .touchUpInside, of: app.addView(UIButton("Log In")))
            try await app.call("tap", ["target": "Log In"])
            #expect(app.events == ["up"])
        }

        @Test func searchControllerIsNeitherRouteNorModal() async throws {
            let (app, search) = (AppFixture(), UISearchController())
            app.recordEvent("up", on: .touchUpInside, of: app.addView(UIButton("Result")))
            app.rootController.present(search, animated: false)
            search.view.superview?.isUserInteractionEnabled = false
            try await app.call("tap", ["target": "Result"])
            #expect(app.events == ["up"])
            #expect(try await app.call("get_navigation_stack")["length"] == 1)
        }

        @Test func tapOnTabSelectsItsController() async throws {
            let (tabs, other) = (UITabBarController(), OrderDetailViewController())
            let app = AppFixture { rootController in
                (rootController.title, other.title) = ("Feed", "Order")
                tabs.setViewControllers([rootController, other], animated: false)
                return tabs
            }
            #expect(try app.readOutline() == ["tab Feed", "tab Order"])
            try await app.call("tap", ["text": "Order"])
            #expect(tabs.selectedViewController === other)
            #expect(try app.findElement("Order").selected)
        }

        @Test func routeNameIsRestorationIdentifierOrClassName() async throws {
            let app = AppFixture {
                UINavigationController(viewControllers: $0, OrderDetailViewController(), FAQListController())
            }
            app.rootController.restorationIdentifier = "Start"
            #expect(try await app.call("get_navigation_stack")["stack"] == ["Start", "order_detail", "faq_list"])
        }

        @Test func goBackIsUnsupportedWithHiddenBackButton() async throws {
            let detail = OrderDetailViewController()
            detail.navigationItem.hidesBackButton = true
            let app = AppFixture { UINavigationController(viewControllers: $0, detail) }
            #expect(try await app.getErrorCode("go_back") == "unsupported")
            #expect(detail.navigationController != nil)
        }

        @Test func goBackIsUnsupportedWithCustomBackButton() async throws {
            let detail = OrderDetailViewController()
            let (app, item) = (
                AppFixture { UINavigationController(viewControllers: $0, detail) }, detail.navigationItem
            )
            item.backAction = UIAction { _ in }
            #expect(try await app.getErrorCode("go_back") == "unsupported")
            (item.backAction, item.leftBarButtonItem) = (nil, UIBarButtonItem())
            #expect(try await app.getErrorCode("go_back") == "unsupported")
            item.leftItemsSupplementBackButton = true
            try await app.call("go_back")
            #expect(detail.navigationController == nil)
        }

        @Test func goBackIsUnsupportedForFullScreenPresentation() async throws {
            let (app, fullScreenController) = (AppFixture(), OrderDetailViewController())
            fullScreenController.modalPresentationStyle = .fullScreen
            app.rootController.present(fullScreenController, animated: false)
            #expect(try await app.getErrorCode("go_back") == "unsupported")
            #expect(app.rootController.presentedViewController === fullScreenController)
        }

        @Test func hostingViewOfSystemBarIsNotOpaque() async throws {
            let app = AppFixture { UINavigationController(viewControllers: $0) }
            app.addView(UIButton("Save"))
            let views = app.window.rootViewController?.view.subviews ?? []
            #expect(views.contains { "\(type(of: $0))".hasPrefix("FloatingBarHostingView") })
            #expect(try app.readOutline() == ["button Save"])
        }

        @Test func goBackDismissesSheetAndNotifiesDelegate() async throws {
            let (app, sheet) = (AppFixture(), OrderDetailViewController())
            app.addView(UIButton("Beneath"))
            sheet.presentationController?.delegate = sheet
            sheet.isModalInPresentation = true
            app.rootController.present(sheet, animated: false)
            #expect(try await app.getErrorCode("tap", ["text": "Beneath"]) == "covered")
            #expect(try await app.getErrorCode("go_back") == "unsupported")
            sheet.isModalInPresentation = false
            try await app.call("go_back")
            #expect(app.rootController.presentedViewController == nil && sheet.wasNotifiedOfDismissal)
        }

        @Test func alertListsEachElementOnceWhenTitleEqualsButtonText() async throws {
            let app = makeAppWithAlert(title: "Delete", ("Delete", .destructive), ("Cancel", .cancel))
            #expect(try app.readOutline() == ["dialog Delete", "text Sure?", "button Delete", "button Cancel"])
            try await app.call("tap", ["text": "Delete"])
            #expect(app.events == ["Delete"])
        }

        @Test func goBackRunsAlertCancelHandler() async throws {
            let app = makeAppWithAlert(title: "Leave?", ("Leave", .default), ("Stay", .cancel))
            try await app.call("go_back")
            #expect(app.events == ["Stay"])
        }

        @Test func goBackIsUnsupportedForAlertWithoutCancelAction() async throws {
            let app = makeAppWithAlert(title: "Terms", ("Accept", .default))
            #expect(try await app.getErrorCode("go_back") == "unsupported")
            #expect(app.rootController.presentedViewController != nil && app.events.isEmpty)
        }

        private func makeAppWithAlert(title: String, _ actions: (String, UIAlertAction.Style)...) -> AppFixture {
            let (app, alert) = (AppFixture(), UIAlertController(title: title, message: "Sure?", preferredStyle: .alert))
            for (name, style) in actions {
                alert.addAction(UIAlertAction(title: name, style: style) { _ in app.events.append(name) })
            }
            app.rootController.present(alert, animated: false)
            return app
        }
    }
}

private final class FAQListController: UIViewController {}

private final class OrderDetailViewController: UIViewController, UIAdaptivePresentationControllerDelegate {
    var wasNotifiedOfDismissal = false

    func presentationControllerDidDismiss(_ controller: UIPresentationController) { wasNotifiedOfDismissal = true }
}
#endif
