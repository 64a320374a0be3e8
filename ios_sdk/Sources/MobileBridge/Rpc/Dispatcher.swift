#if MOBILE_BRIDGE
import Foundation

/// Returns the fields of a successful result, or throws a `Refusal` or an `RpcError`.
typealias MethodHandler = @Sendable (Params) async throws -> Json.Object

/// Implements JSON-RPC 2.0: parses a message, calls the method handlers and encodes the reply.
struct Dispatcher: Sendable {
    /// The reply size that a batch always allows, so that an action that has run is never reported as `too_large`.
    private static let minReplyBytes = 4096

    let methods: [String: MethodHandler]

    static func encodeNotification(_ method: String, _ params: Json) -> String {
        (["jsonrpc": "2.0", "method": .string(method), "params": params] as Json).text
    }

    /// Returns the reply to `message`, or nil if it contains only notifications.
    func dispatch(_ message: String) async -> String? {
        do {
            let json = try Json(parsing: message)
            guard case .array(let batch) = json else {
                return await dispatchRequest(json, maxReplyBytes: Limits.maxMessageBytes)
            }
            guard (1...Limits.maxBatchSize).contains(batch.count) else {
                throw RpcError.invalidRequest(
                    "A batch must have 1 to \(Limits.maxBatchSize) requests, got \(batch.count).")
            }
            return await dispatchBatch(batch)
        } catch let error as JsonParseError {
            return Self.encodeError(RpcError.parseError(error.message), id: .null)
        } catch {
            return Self.encodeError(error, id: .null)
        }
    }

    private func dispatchBatch(_ batch: [Json]) async -> String? {
        var replies: [String] = []
        var remainingBytes = Limits.maxMessageBytes
        for request in batch {
            let maxReplyBytes = max(remainingBytes, Self.minReplyBytes)
            guard let reply = await dispatchRequest(request, maxReplyBytes: maxReplyBytes) else { continue }
            replies.append(reply)
            remainingBytes -= reply.utf8.count + 1
        }
        return replies.isEmpty ? nil : "[" + replies.joined(separator: ",") + "]"
    }

    private func dispatchRequest(_ request: Json, maxReplyBytes: Int) async -> String? {
        let id = request["id"]
        guard id?.isRequestId != false else {
            return Self.encodeError(RpcError.invalidRequest("id must be a string, a number or null."), id: .null)
        }
        guard request["jsonrpc"] == "2.0", let name = request["method"]?.string, request["params"]?.isParams != false
        else {
            let message =
                #"A request must be an object with "jsonrpc": "2.0", a string method, and params that is an object."#
            return Self.encodeError(RpcError.invalidRequest(message), id: id ?? .null)
        }
        do {
            let result = try await callMethod(name, params: request["params"] ?? .null)
            guard let id else { return nil }
            let reply = Self.encodeReply("result", .object(result), id: id)
            if reply.utf8.count <= maxReplyBytes { return reply }
            let refusal = Refusal(.tooLarge, "the reply exceeds the limit of \(Limits.maxMessageBytes) bytes")
            return Self.encodeReply("result", .object(refusal.result), id: id)
        } catch {
            return id.map { Self.encodeError(error, id: $0) }
        }
    }

    private func callMethod(_ name: String, params: Json) async throws -> Json.Object {
        guard let handler = methods[name] else { throw RpcError.methodNotFound(name) }
        let fields: Json.Object =
            switch params {
            case .object(let fields): fields
            case .null, .array([]): [:]
            default: throw RpcError.invalidParams("params must be an object of named parameters.")
            }
        do {
            return try await handler(Params(fields)).merging(["success": true]) { handlerValue, _ in handlerValue }
        } catch let refusal as Refusal {
            return refusal.result
        }
    }

    private static func encodeError(_ error: any Error, id: Json) -> String {
        encodeReply("error", (error as? RpcError ?? .internalError(error)).json, id: id)
    }

    private static func encodeReply(_ field: String, _ value: Json, id: Json) -> String {
        #"{"jsonrpc":"2.0","id":\#(id.text),"\#(field)":\#(value.text)}"#
    }
}

extension Json {
    fileprivate var isRequestId: Bool { self == .null || string != nil || number != nil }

    fileprivate var isParams: Bool {
        switch self {
        case .null, .array, .object: true
        default: false
        }
    }
}
#endif
