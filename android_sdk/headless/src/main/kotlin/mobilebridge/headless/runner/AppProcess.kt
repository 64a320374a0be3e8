package mobilebridge.headless.runner

import android.app.Application
import android.content.Intent
import android.content.pm.ProviderInfo
import mobilebridge.headless.AppInstaller
import mobilebridge.headless.HeadlessSystem
import mobilebridge.headless.application
import mobilebridge.headless.shadows.HeadlessShadowInstrumentation
import org.junit.Test
import org.robolectric.annotation.ConscryptMode
import org.robolectric.annotation.GraphicsMode
import org.robolectric.annotation.experimental.LazyApplication
import kotlin.system.exitProcess

/** Runs the app from provider start-up until the process exits, on the main thread of Robolectric's sandbox. */
@GraphicsMode(GraphicsMode.Mode.NATIVE)
@ConscryptMode(ConscryptMode.Mode.OFF)
@LazyApplication(LazyApplication.LazyLoad.ON)
class AppProcess {
    private val options =
        RunnerOptions.parse(System.getProperty(ARGUMENTS_PROPERTY).split(ARGUMENT_SEPARATOR).filter { it.isNotEmpty() })

    @Test
    fun runApp() {
        val stdout = System.out
        val logcat = LogcatPipe.start()
        Thread.setDefaultUncaughtExceptionHandler { thread, error ->
            standardError.println("The app crashed on thread \"${thread.name}\": ${error.stackTraceToString()}")
            exitProcess(EXIT_FAILURE)
        }
        val system = HeadlessSystem.install()
        try {
            HeadlessShadowInstrumentation.onBeforeApplicationCreate = { installApp(it, logcat) }
            system.launch(createLaunchIntent())
        } catch (error: Throwable) {
            exitWithError(error, EXIT_FAILURE)
        }
        stdout.println(System.getProperty("mobilebridge.address"))
        try {
            system.runUntilAppFinishes()
            standardError.println("The app finished its last activity.")
        } catch (error: Throwable) {
            Thread.getDefaultUncaughtExceptionHandler()?.uncaughtException(Thread.currentThread(), error)
            exitProcess(EXIT_FAILURE)
        }
        exitProcess(EXIT_SUCCESS)
    }

    /**
     * Starts the bridge by class name, so that the app needs no dependency on it, and before the app's own providers,
     * so that it captures the whole start-up log.
     */
    private fun installApp(app: Application, logcat: LogcatPipe) {
        System.setProperty("mobilebridge.port", options.port?.toString() ?: "auto")
        System.setProperty("mobilebridge.logcat", logcat.path)
        val installer = AppInstaller(app)
        installer.grantPermissions()
        installer.configurePredictiveBack()
        installer.startProvider(
            ProviderInfo().apply {
                name = BRIDGE_PROVIDER_CLASS
                authority = "${app.packageName}.mobilebridge"
            },
        )
        if (System.getProperty("mobilebridge.address") == null) {
            throw StartupException(System.getProperty("mobilebridge.failure", "the bridge requires a debuggable build"))
        }
        installer.startProviders(excludedClassName = BRIDGE_PROVIDER_CLASS)
    }

    private fun createLaunchIntent(): Intent {
        val intent = application.packageManager.getLaunchIntentForPackage(application.packageName)
            ?: throw StartupException("the manifest has no activity with action MAIN and category LAUNCHER")
        options.extras.forEach(intent::putExtra)
        return intent
    }

    internal companion object {
        private const val BRIDGE_PROVIDER_CLASS = "mobilebridge.BridgeProvider"
        private const val ARGUMENTS_PROPERTY = "mobilebridge.headless.arguments"
        private const val ARGUMENT_SEPARATOR = "\u0000"

        /** Uses a system property, because the sandbox reloads every class and shares only the JDK's state. */
        fun storeArguments(arguments: Array<String>) =
            System.setProperty(ARGUMENTS_PROPERTY, arguments.joinToString(ARGUMENT_SEPARATOR))
    }
}
