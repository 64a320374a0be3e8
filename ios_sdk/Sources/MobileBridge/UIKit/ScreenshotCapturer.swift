#if MOBILE_BRIDGE && canImport(UIKit)
import UIKit

@MainActor
enum ScreenshotCapturer {
    private struct PngEncodingError: Error {}

    /// Renders every window, back to front, and returns a function that encodes the image. `redactedBounds` is painted
    /// over, because a secure field shows the last character typed.
    static func capture(scale: Double, redactedBounds: Rect?) -> @Sendable () throws -> Screenshot {
        let screenBounds = WindowStack.screenBounds
        // An integer size at a renderer scale of 1, so that the image size does not depend on how UIKit rounds.
        let (width, height) = (
            max(1, (screenBounds.width * scale).roundedInt), max(1, (screenBounds.height * scale).roundedInt)
        )
        let format = UIGraphicsImageRendererFormat()
        format.scale = 1
        format.opaque = true
        format.preferredRange = .standard
        let image = UIGraphicsImageRenderer(size: CGSize(width: width, height: height), format: format).image {
            context in
            context.cgContext.scaleBy(x: scale, y: scale)
            for window in WindowStack.visibleWindows {
                window.drawHierarchy(in: window.screenFrame.cgRect, afterScreenUpdates: true)
            }
            if let redactedBounds {
                UIColor.gray.setFill()
                context.fill(redactedBounds.cgRect)
            }
        }
        return {
            guard let png = image.pngData() else { throw PngEncodingError() }
            return Screenshot(png: png, width: width, height: height)
        }
    }
}
#endif
