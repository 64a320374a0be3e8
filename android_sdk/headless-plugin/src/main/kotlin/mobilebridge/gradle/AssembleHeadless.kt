package mobilebridge.gradle

import org.gradle.api.DefaultTask
import org.gradle.api.file.ConfigurableFileCollection
import org.gradle.api.file.Directory
import org.gradle.api.file.DirectoryProperty
import org.gradle.api.file.RegularFile
import org.gradle.api.file.RegularFileProperty
import org.gradle.api.provider.ListProperty
import org.gradle.api.provider.Property
import org.gradle.api.tasks.Input
import org.gradle.api.tasks.InputFile
import org.gradle.api.tasks.InputFiles
import org.gradle.api.tasks.OutputDirectory
import org.gradle.api.tasks.TaskAction
import org.gradle.work.DisableCachingByDefault
import java.io.File
import java.nio.file.FileSystems
import java.nio.file.Files

internal const val ARGUMENT_FILE_NAME = "java.args"

/**
 * Writes a Java argument file that starts the app on the headless runner: `java @java.args --port 0`.
 *
 * [HeadlessPlugin] sets every property from the variant.
 */
@DisableCachingByDefault(because = "The output contains absolute paths")
abstract class AssembleHeadless : DefaultTask() {
    /** The JARs of the app and its dependencies. */
    @get:InputFiles abstract val classJars: ListProperty<RegularFile>

    /** The class directories of the app and its modules. */
    @get:InputFiles abstract val classDirectories: ListProperty<Directory>

    /** The Java resources of the app and its modules. */
    @get:InputFiles abstract val javaResources: ConfigurableFileCollection

    /** The headless runner, the bridge and their dependencies. */
    @get:InputFiles abstract val runnerClasspath: ConfigurableFileCollection

    /** The Android SDK's boot class path. */
    @get:InputFiles abstract val androidJar: ConfigurableFileCollection

    /** The `.ap_` file that AAPT2 links the resources into. */
    @get:InputFiles abstract val linkedResources: ConfigurableFileCollection

    /** The directory of merged assets. */
    @get:InputFiles abstract val assets: ConfigurableFileCollection

    /** The merged manifest. */
    @get:InputFile abstract val manifest: RegularFileProperty

    /** The package of the app's `R` class. */
    @get:Input abstract val namespace: Property<String>

    /** The app's `minSdk`. */
    @get:Input abstract val minApi: Property<Int>

    /** The app's `targetSdk`. */
    @get:Input abstract val targetApi: Property<Int>

    /** Receives `java.args` and `resources.apk`. */
    @get:OutputDirectory abstract val outputDirectory: DirectoryProperty

    @TaskAction
    fun writeArgumentFile() {
        val systemProperties = mapOf(
            "manifest" to manifest.get(),
            "resources" to createResourceApk(),
            "namespace" to namespace.get(),
            "minApi" to minApi.get(),
            "targetApi" to targetApi.get(),
        )
        val arguments = JVM_OPTIONS +
            systemProperties.map { (name, value) -> "-Dmobilebridge.headless.$name=$value" } +
            listOf("-cp", buildClasspath().joinToString(File.pathSeparator), "mobilebridge.headless.runner.Main")
        val argumentFile = outputDirectory.get().file(ARGUMENT_FILE_NAME).asFile
        argumentFile.writeText(arguments.joinToString("") { quoteArgument(it) + "\n" })
    }

    /** The app's version of a shared library comes first, except for Guava: Robolectric needs its newer JRE flavor. */
    private fun buildClasspath(): List<File> {
        val appClasses = listOf(classDirectories, classJars).flatMap { it.get() }.map { it.asFile }
        val (guavaJars, otherRunnerJars) = runnerClasspath.partition { "guava-" in it.name }
        return guavaJars + appClasses + javaResources + otherRunnerJars + androidJar
    }

    /** Creates an APK without code, from which Robolectric reads resources and assets. */
    private fun createResourceApk(): File {
        val apk = outputDirectory.get().file("resources.apk").asFile
        linkedResources.first().copyTo(apk, overwrite = true)
        // An asset can be opened as a file descriptor only if it is stored uncompressed.
        FileSystems.newFileSystem(apk.toPath(), mapOf("noCompression" to true)).use { zip ->
            assets.asFileTree.visit { asset ->
                if (!asset.isDirectory) {
                    val entry = zip.getPath("assets", asset.path)
                    Files.createDirectories(entry.parent)
                    Files.copy(asset.file.toPath(), entry)
                }
            }
        }
        return apk
    }

    private fun quoteArgument(argument: String) = '"' + argument.replace("\\", "\\\\").replace("\"", "\\\"") + '"'

    private companion object {
        /** The JDK packages that Robolectric accesses by reflection. */
        val OPENED_PACKAGES = listOf(
            "java.base/java.io",
            "java.base/java.lang",
            "java.base/java.net",
            "java.base/java.security",
            "java.base/java.text",
            "java.base/java.util",
            "java.base/jdk.internal.access",
            "java.desktop/java.awt.font",
        )
        val JVM_OPTIONS = OPENED_PACKAGES.map { "--add-opens=$it=ALL-UNNAMED" } + listOf(
            "--enable-native-access=ALL-UNNAMED",
            "-Dfile.encoding=UTF-8",
            "-Xmx1g",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:ReservedCodeCacheSize=128m",
        )
    }
}
