package mobilebridge.core.rpc

import mobilebridge.core.common.Limits
import mobilebridge.core.common.quoteText
import mobilebridge.core.json.Json
import mobilebridge.core.json.JsonObject
import mobilebridge.core.tree.Refusal
import mobilebridge.core.tree.RefusalCode

/** Implements JSON-RPC 2.0, without I/O. */
internal class Dispatcher(private val handlers: Map<String, MethodHandler>) {
    /** Executes a parsed request or batch. Returns the response, or null if it consists of notifications only. */
    fun dispatch(message: Any?, context: RequestContext): String? = when {
        message !is List<*> -> dispatchRequest(message, context, Limits.MAX_MESSAGE_BYTES)
        message.isEmpty() -> encodeInvalidRequest(null, "A batch must not be empty")
        else -> dispatchBatch(message, context)
    }

    fun isAction(request: Map<*, *>): Boolean = handlers[request["method"]] is ActionHandler

    private fun dispatchBatch(requests: List<*>, context: RequestContext): String? {
        if (requests.size > Limits.MAX_BATCH_SIZE) {
            return encodeInvalidRequest(null, "A batch must have at most ${Limits.MAX_BATCH_SIZE} requests")
        }
        var remainingBytes = Limits.MAX_MESSAGE_BYTES
        val responses = requests.mapNotNull { request ->
            dispatchRequest(request, context, remainingBytes)?.also { remainingBytes -= it.utf8Size }
        }
        return if (responses.isEmpty()) null else responses.joinToString(",", "[", "]")
    }

    private fun dispatchRequest(request: Any?, context: RequestContext, maxResponseBytes: Int): String? {
        if (request !is Map<*, *>) return encodeInvalidRequest(null, "A request must be an object")
        val id = request["id"]
        val method = request["method"]
        val params = request["params"]
        if (id !is String? && id !is Number) return encodeInvalidRequest(null, "id must be a string or a number")
        if (request["jsonrpc"] != "2.0") return encodeInvalidRequest(id, "jsonrpc must be \"2.0\"")
        if (method !is String) return encodeInvalidRequest(id, "method must be a string")
        if (params !is Map<*, *>? && params !is List<*>) return encodeInvalidRequest(id, "params must be an object")
        val response = try {
            // A UTF-16 code unit encodes to at most 3 bytes, so a short response need not be measured.
            encodeResponse(id, "result" to callHandler(method, params, context))
                .takeIf { it.length < maxResponseBytes / 3 || it.utf8Size <= maxResponseBytes }
                ?: encodeResponse(id, "result" to TOO_LARGE.toResult())
        } catch (error: RpcError) {
            encodeError(id, error)
        } catch (error: Throwable) {
            val message = "Internal error in the bridge: ${error.javaClass.name} at ${error.stackTrace.firstOrNull()}"
            encodeError(id, RpcError(RpcError.INTERNAL_ERROR, message))
        }
        return response.takeIf { request.containsKey("id") }
    }

    private fun callHandler(method: String, params: Any?, context: RequestContext): JsonObject {
        val handler =
            handlers[method] ?: throw RpcError(RpcError.METHOD_NOT_FOUND, "Unknown method ${quoteText(method)}")
        if (params is List<*> && params.isNotEmpty()) throw RpcError(RpcError.INVALID_PARAMS, "params must be named")
        val namedParams = Params(params as? Map<*, *> ?: emptyMap<String, Any>())
        return try {
            mapOf("success" to true) + handler.handleRequest(namedParams, context)
        } catch (refusal: Refusal) {
            refusal.toResult()
        }
    }

    private fun encodeInvalidRequest(id: Any?, message: String) =
        encodeError(id, RpcError(RpcError.INVALID_REQUEST, message))

    private val String.utf8Size: Int get() = toByteArray().size

    companion object {
        private val TOO_LARGE = Refusal(RefusalCode.TOO_LARGE, "the response exceeds ${Limits.MAX_MESSAGE_BYTES} bytes")

        fun encodeError(id: Any?, error: RpcError): String =
            encodeResponse(id, "error" to mapOf("code" to error.code, "message" to error.message))

        fun encodeNotification(method: String, params: JsonObject): String =
            Json.write(mapOf("jsonrpc" to "2.0", "method" to method, "params" to params))

        private fun encodeResponse(id: Any?, resultOrError: Pair<String, Any>) =
            Json.write(mapOf("jsonrpc" to "2.0", "id" to id, resultOrError))
    }
}
