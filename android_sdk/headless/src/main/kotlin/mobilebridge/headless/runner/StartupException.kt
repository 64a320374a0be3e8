package mobilebridge.headless.runner

/** A start-up failure whose message is enough to fix it. It is reported without a stack trace. */
internal class StartupException(message: String) : Exception(message)
