package mobilebridge.gradle

import org.junit.BeforeClass
import org.junit.ClassRule
import org.junit.Rule
import org.junit.Test
import org.junit.rules.TemporaryFolder
import org.junit.rules.Timeout
import java.io.File
import java.net.InetAddress
import java.net.ServerSocket
import java.util.concurrent.TimeUnit
import kotlin.test.assertContains
import kotlin.test.assertEquals
import kotlin.test.assertFalse
import kotlin.test.assertTrue

class HeadlessPluginTest {
    @get:Rule
    val timeout = Timeout(10, TimeUnit.MINUTES)

    @Test
    fun `runHeadless applies the device options, and stopping Gradle stops the app`() {
        val options = "--port 0 --api 28 --screen 800x600 --locale de-DE --dark".split(' ')
        RunningApp(buildGradleCommand("runHeadless") + options).use { app ->
            val screen = app.callUntil("elements", "inspect")
            assertContains(screen, "Hallo in dark on API 28")
            assertContains(screen, """"width":800,"height":600""")

            val childProcesses = app.process.descendants().toList()
            app.process.destroy()
            childProcesses.forEach { it.onExit().join() }
        }
    }

    @Test
    fun `assembled app starts in Android's order and reports its log, intents and crash`() {
        RunningApp(buildJavaCommand("--port", "0")).use { app ->
            val screen = app.callUntil("elements", "inspect")
            assertContains(screen, "Hello in light on API 36")
            assertContains(screen, "Started: provider, application")
            assertContains(screen, "Read an asset")
            assertContains(screen, "Read a Java resource")
            assertContains(screen, "Read a module's resource")
            val log = app.callUntil("Written to System.err", "get_logs")
            assertContains(log, "Written to Log")
            assertContains(log, "Written to System.out")

            app.callUntil(""""success":true""", "tap", """{"text": "Browse"}""")
            app.callUntil("example.com/help", "get_errors")

            app.callUntil(""""success":true""", "tap", """{"text": "Next"}""")
            app.callUntil("Back callback registered", "inspect")
            app.callUntil(""""success":true""", "go_back")
            app.callUntil("Back callback invoked", "inspect")

            // The runner has no such method unless ClockMethods is registered.
            app.sendRequest("advance_clock", """{"millis": 1}""")
            assertContains(app.receiveMessage("\"id\""), """"code":-32601""")

            app.sendRequest("tap", """{"text": "Crash"}""")
            assertContains(app.receiveMessage("\"crash\""), "Sample crash")
            assertEquals(1, app.process.waitFor())
        }
    }

    @Test
    fun `method group on the runner's class path controls the app and sends a notification`() {
        val groupClass = ClockMethods::class.java
        val classDirectory = File(groupClass.protectionDomain.codeSource.location.toURI())
        // The file has one quoted argument a line. This prepends classDirectory to the value of -cp.
        val arguments = sampleArgumentFile.readText()
            .replace("\"-cp\"\n\"", "\"-cp\"\n\"$classDirectory${File.pathSeparator}")
        val argumentFile = temporaryDirectory.newFile()
        argumentFile.writeText("-Dmobilebridge.methodGroups=${groupClass.name}\n$arguments")

        RunningApp(buildJavaCommand("--port", "0", argumentFile = argumentFile)).use { app ->
            assertFalse("One hour elapsed" in app.callUntil("elements", "inspect"))

            app.sendRequest("advance_clock", """{"millis": 3600000}""")

            assertContains(app.receiveMessage("clock_advanced"), """"millis":3600000""")
            app.callUntil("One hour elapsed", "inspect")
        }
    }

    @Test
    fun `start-up failure sets the exit code and prints the cause last`() {
        assertStartupFails("--port", "0", "--extra", "library=sample", exitCode = 1, cause = "UnsatisfiedLinkError")
        assertStartupFails("--api", "12", exitCode = 1, cause = "[24, ")
        assertStartupFails("--screen", "big", exitCode = 2, cause = "--screen")
        ServerSocket(0, 1, InetAddress.getByName("127.0.0.1")).use { socket ->
            assertStartupFails("--port", "${socket.localPort}", exitCode = 1, cause = "${socket.localPort}")
        }
    }

    @Test
    fun `fetch-only downloads the framework and exits with code 0`() {
        val repository = temporaryDirectory.newFolder()
        val command = buildJavaCommand("--api", "24", "--fetch-only").toMutableList()
        command.add(1, "-Dmaven.repo.local=$repository")

        runCommand(command, expectedExitCode = 0)
        assertTrue(repository.walk().any { it.extension == "jar" })
    }

    @Test
    fun `plugin adds no dependency to the app`() {
        assertFalse("mobilebridge:" in dependencyReport)
        assertContains(dependencyReport, "kotlin-stdlib")
    }

    companion object {
        @get:ClassRule
        @JvmStatic
        val temporaryDirectory = TemporaryFolder()

        private val projectDirectory by lazy { temporaryDirectory.newFolder("an app") }
        private val sampleArgumentFile get() = projectDirectory.resolve("build/headless/debug/java.args")
        private lateinit var dependencyReport: String

        @BeforeClass
        @JvmStatic
        fun buildSampleApp() {
            File("sample").copyRecursively(projectDirectory)
            val command =
                buildGradleCommand("assembleHeadless", "dependencies", "--configuration", "debugRuntimeClasspath")
            dependencyReport = runCommand(command, expectedExitCode = 0)
        }

        private fun buildGradleCommand(vararg arguments: String) = listOf(
            System.getProperty("gradle"),
            "--no-daemon",
            "--configuration-cache",
            "--project-dir=$projectDirectory",
            "-Dorg.gradle.jvmargs=-Xmx1g -XX:TieredStopAtLevel=1",
            "-PstagingRepository=${System.getProperty("repository")}",
            "-PbridgeVersion=${System.getProperty("version")}",
            "-PagpVersion=${System.getProperty("agp")}",
            *arguments,
        )

        private fun buildJavaCommand(vararg options: String, argumentFile: File = sampleArgumentFile) =
            listOf("${System.getProperty("java.home")}/bin/java", "@$argumentFile", *options)

        private fun runCommand(command: List<String>, expectedExitCode: Int): String {
            val process = ProcessBuilder(command).redirectErrorStream(true).start()
            return process.inputReader().readText().also { assertEquals(expectedExitCode, process.waitFor(), it) }
        }

        private fun assertStartupFails(vararg options: String, exitCode: Int, cause: String) =
            assertContains(runCommand(buildJavaCommand(*options), exitCode).trim().lines().last(), cause)
    }
}
