package mobilebridge.compose

import mobilebridge.view.invokeGetter
import mobilebridge.view.readField

// Reads Navigation Compose by reflection. The only reference to a controller outside the composition is its lifecycle
// observer on the activity or destination that contains its NavHost.

/** Matches a route's placeholders and query, and the package prefix of a type-safe route. */
private val ROUTE_DECORATION_PATTERN = Regex("""/\{.*|\?.*|^(\w+\.)+""")

/**
 * Returns the routes of each `NavHost` under the lifecycle [owner], from the root to the current one. UI thread only.
 */
internal fun getComposeRoutes(owner: Any?): List<String> = findBackStacks(owner).flatten().flatMap { entry ->
    val destination = entry?.invokeGetter("getDestination")
        ?.takeIf { it.invokeGetter("getNavigatorName") == "composable" }
    val route = destination?.invokeGetter("getRoute") as String? ?: return@flatMap emptyList()
    listOf(route.replace(ROUTE_DECORATION_PATTERN, "")) + getComposeRoutes(entry)
}

private fun findBackStacks(owner: Any?): List<List<*>> {
    val observers = owner?.invokeGetter("getLifecycle")?.readField("observerMap") as? Iterable<*> ?: return emptyList()
    return observers.mapNotNull { (it as? Map.Entry<*, *>)?.key }
        .filter { it.javaClass.name.startsWith("androidx.navigation.") }
        // The observer is a lambda that captures its controller in a field with a compiler-generated name.
        .flatMap { observer -> observer.javaClass.declaredFields.map { observer.readField(it.name) } }
        .mapNotNull { it?.readField("backQueue") as? List<*> }
}
