package mobilebridge.core.rpc

import mobilebridge.core.json.JsonObject

/** Implements one protocol method. */
internal fun interface MethodHandler {
    /**
     * Runs on the request's own thread, and may block.
     *
     * @return the fields of the result. `success: true` is added unless they include `success`.
     * @throws RpcError if [params] are invalid
     * @throws Refusal if the request is valid but cannot be executed
     */
    fun handleRequest(params: Params, context: RequestContext): JsonObject
}

/**
 * A handler that uses the action queue. Its connection reads no further request until it has called
 * [RequestContext.notifyQueued] or returned, so actions are queued in the order of their arrival.
 */
internal fun interface ActionHandler : MethodHandler

/** Links a running request to its connection. */
internal fun interface RequestContext {
    /** Returns true once the response can no longer be delivered, so that a wait can end early. */
    fun isCancelled(): Boolean

    /** Reports that the request has its position in the action queue. */
    fun notifyQueued() {}
}
