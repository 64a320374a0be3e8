import MobileBridge
import UIKit

final class LoginViewController: FormViewController {
    private let emailField = UITextField.make("email_field", "Email")
    private let passwordField = UITextField.make("password_field", "Password", isSecure: true)
    private let rememberSwitch = UISwitch().withIdentifier("remember_switch", label: "Remember me")
    private let statusLabel = UILabel.make("status_text", "Enter your details")
    private let spinner = UIActivityIndicatorView(style: .medium).withIdentifier("login_progress")
    private lazy var loginButton = UIButton.make("login_button", "Log In") { [unowned self] in signIn() }

    override func viewDidLoad() {
        super.viewDidLoad()
        title = "Reference"
        loginButton.isEnabled = false
        for field in [emailField, passwordField] {
            field.addHandler(.editingChanged) { [unowned self] in
                loginButton.isEnabled = emailField.hasText && passwordField.hasText
            }
        }
        passwordField.addHandler(.primaryActionTriggered) { [unowned self] in if loginButton.isEnabled { signIn() } }
        rememberSwitch.addHandler(.valueChanged) { [unowned self] in
            AppState.shared.recordEvent("change", "remember_switch", "\(rememberSwitch.isOn)")
        }
        addRow(emailField)
        addRow(passwordField)
        addRow(
            UILabel.make(nil, "Remember me"),
            UIView().withSubviews((rememberSwitch, CGRect(x: 0, y: 6, width: 51, height: 31))))
        addRow(loginButton)
        addRow(statusLabel)
        addRow(spinner)
    }

    private func signIn() {
        let (emailText, passwordText) = (emailField.text ?? "", passwordField.text ?? "")
        // Logs the password deliberately, so that tests can check that the bridge redacts it.
        MobileBridge.log("Sign-in attempt: \(emailText) / \(passwordText)")
        view.endEditing(true)
        statusLabel.text = "Signing in…"
        spinner.startAnimating()
        runAfterDelay(0.3) { [self] in
            spinner.stopAnimating()
            if passwordText == "correct horse" {
                AppState.shared.email = emailText
                AppState.shared.showScreens([HomeViewController()])
            } else {
                statusLabel.text = "Wrong password"
            }
        }
    }
}
