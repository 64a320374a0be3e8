package mobilebridge.gradle

import org.gradle.api.GradleException
import org.gradle.api.Plugin
import org.gradle.api.Project

private const val APPLICATION_PLUGIN_ID = "com.android.application"

/**
 * Adds the tasks `runHeadless` and `assembleHeadless` to an Android application module, without changing the module's
 * dependencies or outputs.
 *
 * Configuration fails with a [GradleException] if the module does not apply `com.android.application`.
 */
class HeadlessPlugin : Plugin<Project> {
    override fun apply(project: Project) {
        project.pluginManager.withPlugin(APPLICATION_PLUGIN_ID) { HeadlessTaskRegistrar(project).registerTasks() }
        project.afterEvaluate {
            if (!project.pluginManager.hasPlugin(APPLICATION_PLUGIN_ID)) {
                throw GradleException(
                    "mobilebridge.headless requires the plugin $APPLICATION_PLUGIN_ID, which $project does not apply",
                )
            }
        }
    }
}
