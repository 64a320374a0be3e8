#if os(Linux)
import Testing

@testable import MobileBridge
@testable import UIKit

extension UIKitTests {
    @MainActor
    struct MethodFuzzTests {
        private static let parameterNames = """
            ref key text label target role within index x y count direction distance value to url name args scale \
            maxWidth since limit ignore action start_x start_y end_x end_y off_screen includePositions
            """.split(separator: " ").map(String.init)
        private static let plausibleValues: [Json] = [
            "button", "field", "slider", "list", "down", "left", "backspace", "tab", 1, 150,
        ]

        @Test(.timeLimit(.minutes(20)))
        func randomParamsReturnResultOrInvalidParams() async throws {
            let app = AppFixture()
            app.addView(UIButton("Button"), "button")
            app.addView(UITextField(), "field")
            app.addView(UISlider(), "slider")
            app.addView(UIScrollView(), "list").contentSize = CGSize(width: 900, height: 900)
            var random = SeededRandom()
            for _ in SeededRandom.makeIterations(600) {
                let method = random.pickElement(app.dispatcher.methods.keys.sorted())
                // Larger values of these parameters would only make the test slow.
                var params: Json.Object = [
                    "timeout": 0, "duration": 0, "scale": .number(0.1),
                    "target": random.pickElement(Self.plausibleValues),
                ]
                for _ in 0..<random.nextInt(9) {
                    params[random.pickElement(Self.parameterNames)] =
                        random.nextInt(2) == 0 ? random.pickElement(Self.plausibleValues) : random.nextJson(depth: 1)
                }
                let response = try await app.dispatcher.sendRequest(method, .object(params))
                #expect(
                    response["success"] != nil || response["error"]?["code"] == -32602,
                    "\(method) \(params): \(response.text)")
            }
        }
    }
}
#endif
