package mobilebridge.gradle

import com.android.build.api.artifact.ScopedArtifact
import com.android.build.api.artifact.SingleArtifact
import com.android.build.api.variant.ApplicationAndroidComponentsExtension
import com.android.build.api.variant.ApplicationVariant
import com.android.build.api.variant.ScopedArtifacts
import org.gradle.api.Project
import org.gradle.api.artifacts.component.ProjectComponentIdentifier
import org.gradle.api.artifacts.type.ArtifactTypeDefinition
import org.gradle.api.attributes.Category
import org.gradle.api.attributes.Usage
import org.gradle.api.attributes.java.TargetJvmEnvironment
import org.gradle.api.file.FileCollection
import org.gradle.api.tasks.TaskProvider
import java.util.concurrent.Callable

/** Registers the tasks of each debuggable variant. The first such variant also gets the names without a suffix. */
internal class HeadlessTaskRegistrar(private val project: Project) {
    private val android = project.extensions.getByType(ApplicationAndroidComponentsExtension::class.java)
    private val runnerClasspath = createRunnerClasspath()

    fun registerTasks() = android.onVariants { variant ->
        if (!variant.debuggable) return@onVariants
        val suffix = variant.name.replaceFirstChar(Char::uppercase)
        val assembleTask = registerAssembleTask(variant, suffix)
        registerRunTask("runHeadless$suffix", variant, assembleTask)
        if ("runHeadless" !in project.tasks.names) {
            registerRunTask("runHeadless", variant, assembleTask)
            project.tasks.register("assembleHeadless") { it.dependsOn(assembleTask) }
        }
    }

    private fun registerAssembleTask(variant: ApplicationVariant, suffix: String): TaskProvider<AssembleHeadless> {
        val assembleTask = project.tasks.register("assembleHeadless$suffix", AssembleHeadless::class.java) { task ->
            task.group = TASK_GROUP
            task.description = "Builds the ${variant.name} app and a Java argument file that runs it headless."
            task.runnerClasspath.from(runnerClasspath)
            task.javaResources.from(getTaskOutputs("process${suffix}JavaRes"), getModuleJavaResources(variant))
            task.androidJar.from(android.sdkComponents.bootClasspath)
            task.manifest.set(variant.artifacts.get(SingleArtifact.MERGED_MANIFEST))
            task.assets.from(variant.artifacts.get(SingleArtifact.ASSETS))
            // The variant API exposes linked resources only inside the APK, and dexing an APK takes minutes.
            val linkerOutputs = getTaskOutputs("process${suffix}Resources")
            task.linkedResources.from(linkerOutputs.asFileTree.matching { it.include("**/*.ap_") })
            task.namespace.set(variant.namespace)
            task.minApi.set(variant.minSdk.apiLevel)
            task.targetApi.set(variant.targetSdk.apiLevel)
            task.outputDirectory.set(project.layout.buildDirectory.dir("headless/${variant.name}"))
        }
        variant.artifacts.forScope(ScopedArtifacts.Scope.ALL).use(assembleTask)
            .toGet(ScopedArtifact.CLASSES, AssembleHeadless::classJars, AssembleHeadless::classDirectories)
        return assembleTask
    }

    private fun registerRunTask(
        name: String,
        variant: ApplicationVariant,
        assembleTask: TaskProvider<AssembleHeadless>,
    ) = project.tasks.register(name, RunHeadless::class.java) { task ->
        task.group = TASK_GROUP
        task.description = "Runs the ${variant.name} app with Mobile Bridge on the JVM, without an emulator."
        task.inputDirectory.set(assembleTask.flatMap { it.outputDirectory })
    }

    private fun getTaskOutputs(taskName: String): FileCollection =
        project.files(Callable { project.tasks.named(taskName) })

    /** A published library has its Java resources in its JAR, but a module of this build has a separate artifact. */
    private fun getModuleJavaResources(variant: ApplicationVariant): FileCollection =
        variant.runtimeConfiguration.incoming.artifactView { view ->
            view.componentFilter { it is ProjectComponentIdentifier }
            view.attributes.attribute(ArtifactTypeDefinition.ARTIFACT_TYPE_ATTRIBUTE, "android-java-res")
        }.files

    /** Resolves the runner and the bridge in a separate configuration, so they cannot change the app's dependencies. */
    private fun createRunnerClasspath(): FileCollection {
        val version = checkNotNull(javaClass.getResource("version.txt")).readText()
        val objects = project.objects
        val configuration = project.configurations.create("headlessRunner") { runnerConfiguration ->
            runnerConfiguration.isCanBeConsumed = false
            runnerConfiguration.attributes
                .attribute(Usage.USAGE_ATTRIBUTE, objects.named(Usage::class.java, Usage.JAVA_RUNTIME))
                .attribute(Category.CATEGORY_ATTRIBUTE, objects.named(Category::class.java, Category.LIBRARY))
                .attribute(
                    TargetJvmEnvironment.TARGET_JVM_ENVIRONMENT_ATTRIBUTE,
                    objects.named(TargetJvmEnvironment::class.java, TargetJvmEnvironment.STANDARD_JVM),
                )
        }
        project.dependencies.add(configuration.name, "mobilebridge:headless:$version")
        project.dependencies.add(configuration.name, "mobilebridge:mobile-bridge:$version")
        return configuration.incoming.artifactView {
            it.attributes.attribute(ArtifactTypeDefinition.ARTIFACT_TYPE_ATTRIBUTE, "android-classes-jar")
        }.files
    }

    private companion object {
        const val TASK_GROUP = "mobile bridge"
    }
}
