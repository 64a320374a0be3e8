public final class UIColor: Sendable {
    let rgb: [Double]
    let opacity: Double

    public convenience init(white: CGFloat, alpha: CGFloat) { self.init(white * 255, white * 255, white * 255, alpha) }

    private init(_ red: Double, _ green: Double, _ blue: Double, _ opacity: Double = 1) {
        (rgb, self.opacity) = ([red, green, blue], opacity)
    }

    public static let black = UIColor(0, 0, 0)
    public static let white = UIColor(255, 255, 255)
    public static let gray = UIColor(128, 128, 128)
    public static let systemBackground = white
    public static let systemGray5 = UIColor(229, 229, 234)
    public static let systemBlue = UIColor(0, 122, 255)
    public static let systemGreen = UIColor(52, 199, 89)
    public static let systemOrange = UIColor(255, 149, 0)

    @MainActor
    public func setFill() { CGContext.current?.fillColor = self }
}

// swift-format-ignore: AlwaysUseLowerCamelCase
@MainActor
public func UIRectFill(_ rect: CGRect) {
    if let context = CGContext.current { context.fill(rect, with: context.fillColor) }
}

public final class UIImage: Sendable {
    private let pixels: [UInt8]
    private let width: Int

    init(pixels: [UInt8], width: Int) { (self.pixels, self.width) = (pixels, width) }

    public func pngData() -> Data? { Png.encode(rgb: pixels, width: width) }  // swift
}

open class UIGraphicsImageRendererFormat {
    public enum Range {
        case automatic
        case standard
    }

    open var scale: CGFloat = 3
    open var opaque = false
    open var preferredRange = Range.automatic

    public init() {}
}

@MainActor
open class UIGraphicsImageRendererContext {
    public let cgContext: CGContext

    init(_ context: CGContext) { cgContext = context }

    open func fill(_ rect: CGRect) { UIRectFill(rect) }
}

@MainActor
open class UIGraphicsImageRenderer {
    private let size: CGSize
    private let scale: CGFloat

    public init(size: CGSize, format: UIGraphicsImageRendererFormat) { (self.size, scale) = (size, format.scale) }

    open func image(actions: (UIGraphicsImageRendererContext) -> Void) -> UIImage {
        let context = CGContext(width: Int(size.width * scale), height: Int(size.height * scale))
        context.scaleBy(x: scale, y: scale)
        CGContext.current = context
        actions(UIGraphicsImageRendererContext(context))
        CGContext.current = nil
        return UIImage(pixels: context.pixels, width: context.width)
    }
}

@MainActor
public final class CGContext {  // swift
    static var current: CGContext?

    let width: Int
    private(set) var pixels: [UInt8]
    var fillColor = UIColor.black
    private var scale: CGFloat = 1
    /// `offset` and `clip` are in points, from the image's origin.
    private var offset = CGPoint.zero
    private var clip = CGRect(x: 0, y: 0, width: 1e6, height: 1e6)

    init(width: Int, height: Int) { (self.width, pixels) = (width, Array(repeating: 0, count: width * height * 3)) }

    public func scaleBy(x: CGFloat, y: CGFloat) { scale *= x }

    func render(_ view: UIView, at position: CGPoint) {
        guard !view.isHidden, view.alpha >= 0.01 else { return }
        let savedState = (offset, clip)
        defer { (offset, clip) = savedState }
        offset = CGPoint(x: offset.x + position.x - view.origin.x, y: offset.y + position.y - view.origin.y)
        if view.clipsToBounds { clip = clip.intersection(view.bounds.offsetBy(dx: offset.x, dy: offset.y)) }
        if let color = view.backgroundColor { fill(view.bounds, with: color) }
        view.draw(view.bounds)
        for subview in view.subviews { render(subview, at: subview.layer.presentedFrame.origin) }
    }

    func fill(_ rect: CGRect, with color: UIColor) {
        let visibleRect = rect.offsetBy(dx: offset.x, dy: offset.y).intersection(clip)
        guard !visibleRect.isEmpty else { return }
        func getPixelRange(_ from: CGFloat, _ to: CGFloat, within limit: Int) -> Range<Int> {
            (Int((from * scale).rounded())..<Int((to * scale).rounded())).clamped(to: 0..<limit)
        }
        let columns = getPixelRange(visibleRect.minX, visibleRect.maxX, within: width)
        let (premultipliedColor, transparency) = (color.rgb.map { $0 * color.opacity }, 1 - color.opacity)
        for row in getPixelRange(visibleRect.minY, visibleRect.maxY, within: pixels.count / 3 / width) {
            for index in (row * width + columns.lowerBound) * 3..<(row * width + columns.upperBound) * 3 {
                pixels[index] = UInt8(min(255, premultipliedColor[index % 3] + Double(pixels[index]) * transparency))
            }
        }
    }

    /// Draws one line of upper-case text, truncated to the width of `rect`.
    func drawText(_ text: String, in rect: CGRect, isCentered: Bool, with color: UIColor) {
        let pixelSize: CGFloat = CGFloat(text.count) * 8 <= rect.width && rect.height >= 10 ? 2 : 1
        let glyphs = text.prefix(max(0, Int(rect.width / (4 * pixelSize)))).map(BitmapFont.getGlyph)
        let left = (isCentered ? rect.midX - CGFloat(glyphs.count) * 2 * pixelSize : rect.minX).rounded()
        let top = (rect.midY - 2.5 * pixelSize).rounded()
        for (index, glyph) in glyphs.enumerated() {
            for row in 0..<5 {
                for column in 0..<3 where glyph >> ((4 - row) * 3 + 2 - column) & 1 == 1 {
                    let x = left + CGFloat(index * 4 + column) * pixelSize
                    fill(
                        CGRect(x: x, y: top + CGFloat(row) * pixelSize, width: pixelSize, height: pixelSize),
                        with: color)
                }
            }
        }
    }
}

/// A 3 by 5 bitmap font. Each octal digit is one row.
private enum BitmapFont {
    static let glyphs: [Character: Int] = [
        "A": 0o25755, "B": 0o65656, "C": 0o34443, "D": 0o65556, "E": 0o74647, "F": 0o74644, "G": 0o34553, "H": 0o55755,
        "I": 0o72227, "J": 0o11152, "K": 0o55655, "L": 0o44447, "M": 0o57755, "N": 0o65555, "O": 0o25552, "P": 0o65644,
        "Q": 0o25563, "R": 0o65655, "S": 0o34216, "T": 0o72222, "U": 0o55557, "V": 0o55552, "W": 0o55775, "X": 0o55255,
        "Y": 0o55222, "Z": 0o71247, "0": 0o75557, "1": 0o26227, "2": 0o61247, "3": 0o61216, "4": 0o55711, "5": 0o74616,
        "6": 0o34757, "7": 0o71222, "8": 0o75757, "9": 0o75716, " ": 0o00000, ".": 0o00002, ",": 0o00024, ":": 0o02020,
        "?": 0o61202, "!": 0o22202, "-": 0o00700, "*": 0o05250, "@": 0o25743, "É": 0o27647, "…": 0o00005,
    ]

    static func getGlyph(of character: Character) -> Int {
        character.uppercased().first.flatMap { glyphs[$0] } ?? 0o77777
    }
}
