package mobilebridge.core.methods

import mobilebridge.core.json.JsonObject
import mobilebridge.core.rpc.MethodHandler
import mobilebridge.core.tree.Refusal
import mobilebridge.core.tree.RefusalCode
import java.util.function.BiConsumer
import java.util.function.Function
import java.util.function.Supplier

/**
 * A method group that is implemented outside this library, such as by the headless runner.
 *
 * The contract uses JDK types only, so it needs no dependency on the bridge and adds nothing to the public API. The
 * class [className] implements `Supplier<Map<String, Function<Map, Map>>>`, which maps each method's name to a function
 * from its params to its result. Its public constructor accepts a `BiConsumer<String, Map>` that sends a notification.
 *
 * A function runs on the request's thread. It throws `IllegalArgumentException` for invalid params, and
 * `UnsupportedOperationException` to refuse with `unsupported`.
 */
internal class ExternalMethods(className: String, sendNotification: BiConsumer<String, JsonObject>) : MethodGroup {
    override val methods: Map<String, MethodHandler> =
        loadFunctions(className, sendNotification).mapValues { (_, function) -> createHandler(function) }

    @Suppress("UNCHECKED_CAST")
    private fun loadFunctions(className: String, sendNotification: BiConsumer<String, JsonObject>) =
        Class.forName(className).getConstructor(BiConsumer::class.java).newInstance(sendNotification)
            .let { (it as Supplier<Map<String, Function<Map<*, *>, JsonObject>>>).get() }

    private fun createHandler(function: Function<Map<*, *>, JsonObject>) = MethodHandler { params, _ ->
        try {
            function.apply(params.values)
        } catch (error: IllegalArgumentException) {
            params.throwInvalid(error.message.orEmpty())
        } catch (error: UnsupportedOperationException) {
            throw Refusal(RefusalCode.UNSUPPORTED, error.message.orEmpty())
        }
    }
}
