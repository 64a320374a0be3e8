package mobilebridge.gradle

import org.gradle.api.DefaultTask
import org.gradle.api.GradleException
import org.gradle.api.file.DirectoryProperty
import org.gradle.api.provider.ListProperty
import org.gradle.api.provider.Property
import org.gradle.api.tasks.InputDirectory
import org.gradle.api.tasks.Internal
import org.gradle.api.tasks.TaskAction
import org.gradle.api.tasks.UntrackedTask
import org.gradle.api.tasks.options.Option
import org.gradle.process.ExecOperations
import java.io.File
import javax.inject.Inject

/**
 * Runs the app until it exits or the build is cancelled. The runner validates the options.
 *
 * The task fails with a [GradleException] if the app crashes, cannot start, or an option is invalid.
 */
@UntrackedTask(because = "The task runs an app and has no outputs")
abstract class RunHeadless @Inject constructor(private val execOperations: ExecOperations) : DefaultTask() {
    /** The output directory of [AssembleHeadless]. */
    @get:InputDirectory
    abstract val inputDirectory: DirectoryProperty

    @get:Internal
    @get:Option(option = "port", description = "The bridge's port; 0 for any. Default: the first free in 18118-18128.")
    abstract val port: Property<String>

    @get:Internal
    @get:Option(option = "api", description = "The Android API level. Default: the app's target, up to 36.")
    abstract val api: Property<String>

    @get:Internal
    @get:Option(option = "screen", description = "The screen's size in dp. Default: 390x844.")
    abstract val screen: Property<String>

    @get:Internal
    @get:Option(option = "locale", description = "A language tag such as de-DE. Default: en-US.")
    abstract val locale: Property<String>

    @get:Internal
    @get:Option(option = "dark", description = "Enables dark mode.")
    abstract val dark: Property<Boolean>

    @get:Internal
    @get:Option(option = "extra", description = "KEY=VALUE, a string extra for the launch intent. May be repeated.")
    abstract val extras: ListProperty<String>

    @TaskAction
    fun runApp() {
        val valueOptions = mapOf("port" to port, "api" to api, "screen" to screen, "locale" to locale)
        val exitCode = execOperations.exec { java ->
            java.executable = File(System.getProperty("java.home"), "bin/java").path
            java.args("-Dmobilebridge.headless.ownerPid=${ProcessHandle.current().pid()}")
            java.args("@" + inputDirectory.get().file(ARGUMENT_FILE_NAME))
            valueOptions.forEach { (name, value) -> if (value.isPresent) java.args("--$name=${value.get()}") }
            extras.get().forEach { java.args("--extra=$it") }
            if (dark.getOrElse(false)) java.args("--dark")
            java.isIgnoreExitValue = true
        }.exitValue
        if (exitCode != 0) throw GradleException("The app exited with code $exitCode. See its output above.")
    }
}
