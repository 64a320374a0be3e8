#if MOBILE_BRIDGE
import Foundation

/// An error that the app logged, or a crash.
struct ErrorRecord {
    let message: String
    var stack: String?

    var json: Json {
        var fields: Json.Object = ["message": .string(message)]
        fields["stack"] = stack.map(Json.string)
        return .object(fields)
    }
}
#endif
