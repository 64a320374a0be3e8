package mobilebridge.core.methods

import mobilebridge.core.json.JsonObject
import mobilebridge.core.rpc.MethodHandler
import java.util.concurrent.CountDownLatch

/** One feature of the protocol. To add one, implement this interface and list it in `Bridge`. */
internal interface MethodGroup {
    /** The handlers by method name. The names are advertised as capabilities. */
    val methods: Map<String, MethodHandler>

    /** The notifications that the group sends. `Bridge` forwards them to every connection. */
    val notifications: List<NotificationChannel<*>> get() = emptyList()
}

/** Sends the notification [name], whose `params` are a [Payload] converted by [encode]. Thread-safe. */
internal class NotificationChannel<Payload>(val name: String, private val encode: (Payload) -> JsonObject) {
    @Volatile private var broadcast: (JsonObject) -> List<CountDownLatch> = { emptyList() }

    fun connectTo(broadcast: (params: JsonObject) -> List<CountDownLatch>) {
        this.broadcast = broadcast
    }

    /** Sends [payload] without blocking. Returns a latch for each connection, released when its write has ended. */
    fun send(payload: Payload): List<CountDownLatch> = broadcast(encode(payload))
}
