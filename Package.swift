// swift-tools-version: 6.0
import PackageDescription

let debugOnly = SwiftSetting.define("MOBILE_BRIDGE", .when(configuration: .debug))
let bridgeTarget = Target.target(name: "MobileBridge", path: "ios_sdk/Sources/MobileBridge", swiftSettings: [debugOnly])

let package = Package(
    name: "MobileBridge",
    platforms: [.iOS(.v15), .macOS(.v12)],
    products: [.library(name: "MobileBridge", targets: ["MobileBridge"])],
    targets: [
        bridgeTarget,
        .executableTarget(name: "EchoServer", dependencies: ["MobileBridge"], path: "ios_sdk/Sources/EchoServer"),
        .testTarget(name: "MobileBridgeTests", dependencies: ["MobileBridge"], path: "ios_sdk/Tests"),
    ]
)

// Linux has no UIKit, so the SDK and the reference app run there on fake frameworks. Xcode never sees this part.
#if os(Linux)
// As in the real UIKit, the code is optimized and `dlsym` can find the private functions.
let optimization = SwiftSetting.unsafeFlags(["-O"])
let exportedSymbols = LinkerSetting.unsafeFlags(["-Xlinker", "--export-dynamic"])

bridgeTarget.dependencies = ["UIKit", "WebKit", "SwiftUI"]
package.targets += [
    .target(
        name: "UIKit", path: "ios_sdk/FakeFrameworks/UIKit", swiftSettings: [optimization],
        linkerSettings: [exportedSymbols]),
    .target(name: "WebKit", dependencies: ["UIKit"], path: "ios_sdk/FakeFrameworks/WebKit"),
    .target(name: "SwiftUI", dependencies: ["UIKit"], path: "ios_sdk/FakeFrameworks/SwiftUI"),
    .executableTarget(name: "Bench", dependencies: ["MobileBridge"], path: "ios_sdk/Sources/Bench"),
    .executableTarget(
        name: "Reference", dependencies: ["MobileBridge"], path: "ios_sdk/Sources/Reference", exclude: ["Info.plist"]),
]
#endif
