package mobilebridge.view

/** Allows a function to use API [level]. Callers must check `SDK_INT`. The build restricts all other code to API 24. */
@Retention(AnnotationRetention.BINARY)
@Target(AnnotationTarget.FUNCTION)
internal annotation class NewerApi(val level: Int)
