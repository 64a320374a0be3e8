package mobilebridge.headless.runner

import org.robolectric.pluginapi.Sdk
import org.robolectric.pluginapi.SdkProvider
import org.robolectric.util.inject.Injector
import java.util.Properties

/** The build outputs and settings from which Robolectric loads the app. Its classes are on the class path. */
internal class AppArtifacts(
    private val manifestPath: String,
    private val resourceApkPath: String,
    private val namespace: String,
    private val minApi: Int,
    private val targetApi: Int,
) {
    /** Returns the properties that the Android Gradle Plugin would write to `test_config.properties`. */
    fun toTestConfig() = Properties().apply {
        setProperty("android_merged_manifest", manifestPath)
        setProperty("android_resource_apk", resourceApkPath)
        setProperty("android_custom_package", namespace)
    }

    /**
     * Returns the Android framework to run on, and downloads it if it is not cached.
     *
     * @param requestedApi the API level, or null for the newest that this JVM supports, up to the app's target.
     * @throws StartupException if the level is unavailable, needs a newer JVM, or cannot be downloaded.
     */
    fun resolveFramework(requestedApi: Int?): Sdk {
        val injector = Injector.Builder().bind(Properties::class.java, System.getProperties()).build()
        val candidates = injector.getInstance(SdkProvider::class.java).sdks
            .filter { it.apiLevel >= maxOf(minApi, MIN_API) }
        val framework = if (requestedApi == null) {
            candidates.lastOrNull { it.isSupported && it.apiLevel <= minOf(targetApi, MAX_DEFAULT_API) }
                ?: candidates.firstOrNull()
        } else {
            candidates.find { it.apiLevel == requestedApi }
        } ?: throw StartupException(
            "--api must be one of ${candidates.map { it.apiLevel }} for minSdk=$minApi, got $requestedApi",
        )
        if (!framework.isSupported) {
            throw StartupException("${framework.unsupportedMessage}. Use a newer JDK or a lower --api")
        }
        try {
            framework.jarPath
        } catch (error: AssertionError) {
            throw StartupException("cannot download Android API ${framework.apiLevel}: ${error.message}")
        }
        return framework
    }

    companion object {
        /** The lowest API level on which the bridge starts. */
        private const val MIN_API = 24

        /** On later levels Robolectric rasterizes every frame on the CPU, and a tap is ten times slower. */
        private const val MAX_DEFAULT_API = 36

        fun fromSystemProperties(): AppArtifacts {
            fun requireProperty(name: String) = System.getProperty("mobilebridge.headless.$name")
                ?: throw StartupException("mobilebridge.headless.$name is not set. Use the Gradle task runHeadless")
            return AppArtifacts(
                requireProperty("manifest"),
                requireProperty("resources"),
                requireProperty("namespace"),
                requireProperty("minApi").toInt(),
                requireProperty("targetApi").toInt(),
            )
        }
    }
}
