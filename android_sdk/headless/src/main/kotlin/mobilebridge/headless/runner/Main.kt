@file:JvmName("Main")

package mobilebridge.headless.runner

import org.junit.runner.JUnitCore
import kotlin.system.exitProcess

internal const val EXIT_SUCCESS = 0
internal const val EXIT_FAILURE = 1
private const val EXIT_USAGE = 2

/** Bounds the traversal of an exception's causes, which may form a cycle. */
private const val MAX_CAUSE_COUNT = 100

/**
 * Runs an app until it exits or is stopped. Writes only the bridge's address to standard output.
 *
 * The Gradle plugin supplies the class path and the system properties that [AppArtifacts] reads.
 */
fun main(arguments: Array<String>) {
    val options = try {
        RunnerOptions.parse(arguments.asList())
    } catch (error: StartupException) {
        exitWithError(error, EXIT_USAGE)
    }
    // Exits with the Gradle daemon, which cannot stop its child processes if it is killed.
    System.getProperty("mobilebridge.headless.ownerPid")?.let { pid ->
        ProcessHandle.of(pid.toLong()).ifPresent { owner -> owner.onExit().thenRun { exitProcess(EXIT_FAILURE) } }
    }
    try {
        val app = AppArtifacts.fromSystemProperties()
        val framework = app.resolveFramework(options.api)
        if (!options.isFetchOnly) {
            AppProcess.storeArguments(arguments)
            val result = JUnitCore().run(SandboxRunner(app, framework, options))
            result.failures.firstOrNull()?.let { throw it.exception }
        }
    } catch (error: Throwable) {
        exitWithError(error, EXIT_FAILURE)
    }
    // Exits explicitly, because Robolectric's non-daemon download threads would keep the JVM running.
    exitProcess(EXIT_SUCCESS)
}

/** Prints the stack trace unless [error] is a [StartupException], then one line with the cause, and exits. */
internal fun exitWithError(error: Throwable, exitCode: Int): Nothing {
    if (error !is StartupException) error.printStackTrace(standardError)
    val causes = generateSequence(error) { it.cause }.take(MAX_CAUSE_COUNT).toList()
    val isNativeLibraryError = causes.any { it is UnsatisfiedLinkError }
    val reason = when {
        error is StartupException -> error.message
        isNativeLibraryError -> "the headless runner cannot load Android native libraries: ${causes.last()}"
        else -> causes.last().toString()
    }
    standardError.println("The app could not start: $reason")
    exitProcess(exitCode)
}
