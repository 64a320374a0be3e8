package mobilebridge.core.rpc

/** The `error` of a JSON-RPC response: an invalid request, or an internal error in the bridge. */
internal class RpcError(val code: Int, override val message: String) : Exception(message) {
    companion object {
        const val PARSE_ERROR = -32700
        const val INVALID_REQUEST = -32600
        const val METHOD_NOT_FOUND = -32601
        const val INVALID_PARAMS = -32602
        const val INTERNAL_ERROR = -32603
    }
}
