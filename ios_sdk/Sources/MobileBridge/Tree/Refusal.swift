#if MOBILE_BRIDGE
import Foundation

/// The reason why a valid request was not executed. It must be thrown before any input is delivered to the app.
struct Refusal: Error {
    let code: RefusalCode
    let message: String
    var element: Element?
    var cover: Element?
    var candidates: [Element] = []
    var opaqueRegions: [Element] = []

    init(_ code: RefusalCode, _ message: String) {
        self.code = code
        self.message = message
    }

    /// A refusal about `element`. The message is the element's display name followed by `reason`.
    init(_ code: RefusalCode, _ element: Element, _ reason: String) {
        self.init(code, "\(element.displayName) \(reason)")
        self.element = element
    }

    /// The fields of the method's result.
    var result: Json.Object {
        var error: Json.Object = ["code": .string(code.rawValue), "message": .string(message)]
        error["element"] = element?.json
        error["cover"] = cover?.json
        if !candidates.isEmpty { error["candidates"] = Element.encodeArray(candidates) }
        if !opaqueRegions.isEmpty { error["opaque"] = Element.encodeArray(opaqueRegions) }
        return ["success": false, "error": .object(error)]
    }
}
#endif
