import Foundation
import Testing

@testable import MobileBridge

extension Json {
    var items: [Json] {
        if case .array(let items) = self { items } else { [] }
    }

    var fields: Object {
        if case .object(let fields) = self { fields } else { [:] }
    }
}

extension Dispatcher {
    /// Returns the result, or the whole reply if it is a JSON-RPC error.
    func sendRequest(_ method: String, _ params: Json = [:]) async throws -> Json {
        let request: Json = ["jsonrpc": "2.0", "id": 1, "method": .string(method), "params": params]
        let reply = try Json(parsing: await dispatch(request.text) ?? "")
        return reply["result"] ?? reply
    }
}

/// Reads `protocol/vectors/NAME.json`, which the Python and Kotlin tests share.
func loadVectors(_ name: String) throws -> [Json] {
    let url = URL(fileURLWithPath: #filePath + "/../../../../protocol/vectors/\(name).json").standardized
    let vectors = try Json(parsing: String(contentsOf: url, encoding: .utf8)).items
    try #require(!vectors.isEmpty)
    return vectors
}

/// Decodes an element of `locate.json` or `ref-identity.json`.
func decodeVectorElement(_ json: Json) throws -> Element {
    Element(
        ref: json["ref"]?.string ?? "", parent: json["parent"]?.string,
        role: try #require(Role(rawValue: json["role"]?.string ?? "")),
        key: json["key"]?.string, text: json["text"]?.string, label: json["label"]?.string,
        value: json["value"]?.string, bounds: Rect(y: json["y"]?.number ?? 0),
        actions: json["actions"]?.items.compactMap { $0.string.flatMap(Action.init) } ?? [],
        enabled: json["enabled"] != false, visible: json["visible"] != false, covered: json["covered"] == true,
        opaque: json["opaque"].map {
            OpaqueInfo(toolkit: $0["toolkit"]?.string ?? "", remedy: $0["remedy"]?.string ?? "")
        })
}
