import UIKit

#if DEBUG
@testable import MobileBridge
#endif

/// Prints the main thread's CPU time to read a screen of buttons and assign refs.
@main
@MainActor
enum Bench {
    static func main() throws {
        #if DEBUG
        let toolkit = UIKitToolkit(elementRegistry: ElementRegistry(), redactor: SecretRedactor(), infoDictionary: [:])
        let screenReader = ScreenReader(toolkit: toolkit)
        for count in [1_000, 10_000] {
            let window = makeWindow(buttonCount: count)
            let durations = try (0..<51).map { _ in try measureCpuMillis { _ = try screenReader.readTree() } }
            let (first, median) = (durations[0], durations.sorted()[durations.count / 2])
            print(String(format: "%d buttons: median %.2f ms of 51 reads; the first %.2f ms", count, median, first))
            window.isHidden = true
        }
        #else
        fatalError("A release build does not contain the bridge.")
        #endif
    }

    private static func makeWindow(buttonCount count: Int) -> UIWindow {
        guard let scene = UIApplication.shared.connectedScenes.first as? UIWindowScene else { fatalError("No scene") }
        let root = UIViewController()
        for number in 0..<count {
            let button = UIButton(frame: CGRect(x: number % 100 * 3, y: number / 100 * 8, width: 3, height: 8))
            button.setTitle("\(number)", for: .normal)
            button.accessibilityIdentifier = "cell_\(number)"
            root.view.addSubview(button)
        }
        let window = UIWindow(windowScene: scene)
        window.rootViewController = root
        window.makeKeyAndVisible()
        return window
    }

    private static func measureCpuMillis(of work: () throws -> Void) rethrows -> Double {
        var (start, end) = (timespec(), timespec())
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start)
        try work()
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end)
        return Double(end.tv_sec - start.tv_sec) * 1e3 + Double(end.tv_nsec - start.tv_nsec) / 1e6
    }
}
