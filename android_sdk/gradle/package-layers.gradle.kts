// Adds `checkPackageLayers` to `check`. A package may import only packages of a lower layer, which rules out cycles.

/** The packages under `mobilebridge` of each project, from the lowest layer to the highest. */
val layersByProject = mapOf(
    ":bridge" to listOf(
        ".core.common",
        ".core.json",
        ".core.transport",
        ".core.tree",
        ".core.rpc",
        ".core.logs",
        ".core.ui",
        ".core.methods",
        ".core",
        ".view",
        ".compose",
        ".system",
        "",
    ),
    ":headless" to listOf(".headless", ".headless.shadows", ".headless.runner"),
    ":reference" to listOf(".reference.state", ".reference.views", ".reference.compose", ".reference"),
)

abstract class CheckPackageLayers : DefaultTask() {
    @get:InputFiles abstract val sourceFiles: ConfigurableFileCollection

    /** Package names, from the lowest layer to the highest. */
    @get:Input abstract val layers: ListProperty<String>

    @TaskAction
    fun checkImports() {
        val packagePattern = Regex("""^package (\S+)""", RegexOption.MULTILINE)
        val importPattern = Regex("""^import (mobilebridge(?:\.[a-z]+)*)\.\w+""", RegexOption.MULTILINE)
        val packages = layers.get()
        val sourcePackages = mutableSetOf<String>()
        val violations = sourceFiles.flatMap { file ->
            val source = file.readText()
            val sourcePackage = checkNotNull(packagePattern.find(source)).groupValues[1].also(sourcePackages::add)
            val higherLayers = packages.drop(packages.indexOf(sourcePackage) + 1)
            importPattern.findAll(source)
                // The generated class R is in an app's root package, but depends on nothing.
                .filter { it.groupValues[1] in higherLayers && !it.value.endsWith(".R") }
                .map { "$file: ${it.value}" }
        }
        check(sourcePackages == packages.toSet()) { "The layers are $packages, but the sources have $sourcePackages" }
        check(violations.isEmpty()) { "Imports from a higher layer:\n" + violations.joinToString("\n") }
    }
}

for ((projectPath, suffixes) in layersByProject) {
    val subproject = project(projectPath)
    val checkPackageLayers = subproject.tasks.register<CheckPackageLayers>("checkPackageLayers") {
        group = "verification"
        description = "Fails if a package imports a package of a higher layer."
        sourceFiles.from(subproject.fileTree("src/main/kotlin") { include("**/*.kt") })
        layers.set(suffixes.map { "mobilebridge$it" })
    }
    subproject.tasks.named { it == "check" }.configureEach { dependsOn(checkPackageLayers) }
}
