import org.gradle.api.tasks.testing.logging.TestExceptionFormat

buildscript {
    dependencies { classpath(libs.animalsniffer.plugin) }
}

plugins {
    alias(libs.plugins.android.application) apply false
    alias(libs.plugins.android.library) apply false
    alias(libs.plugins.api.validator) apply false
    alias(libs.plugins.kotlin.compose) apply false
    alias(libs.plugins.kotlin.jvm) apply false
}

// Gradle selects a task by name in every project, but not in an included build, so these forward to the plugin's build.
for (taskName in listOf("apiDump", "check", "publishToMavenLocal")) {
    tasks.register(taskName) { dependsOn(gradle.includedBuild("headless-plugin").task(":$taskName")) }
}

apply(from = "gradle/package-layers.gradle.kts")

subprojects {
    pluginManager.withPlugin("maven-publish") {
        the<PublishingExtension>().repositories.maven(rootDir.resolve("build/staging-repository")) { name = "staging" }
    }
}

// The adapters' tests, under Robolectric. With -Pbench, each project runs only its benchmark.
configure(listOf(project(":bridge"), project(":compose-test"))) {
    tasks.withType<Test>().configureEach {
        jvmArgs(listOf("java.io", "java.lang", "jdk.internal.access").map { "--add-opens=java.base/$it=ALL-UNNAMED" })
        jvmArgs("--enable-native-access=ALL-UNNAMED")
        testLogging.exceptionFormat = TestExceptionFormat.FULL
        if (providers.gradleProperty("bench").isPresent) {
            systemProperty("bench", project.layout.buildDirectory.file("bench.txt").get().asFile.path)
        } else {
            exclude("**/*Benchmark.class")
            jvmArgs("-XX:TieredStopAtLevel=1")
        }
    }
}

val ktlint: Configuration by configurations.creating {
    attributes.attribute(Bundling.BUNDLING_ATTRIBUTE, objects.named(Bundling.SHADOWED))
}

dependencies { ktlint(libs.ktlint) }

fun registerKtlint(name: String, vararg options: String) = tasks.register<JavaExec>(name) {
    group = "verification"
    description = "Runs ktlint ${options.joinToString(" ")} on every Kotlin file, or on the directory in -Ponly."
    val directory = providers.gradleProperty("only").map { "$it/" }.getOrElse("")
    classpath = ktlint
    mainClass = "com.pinterest.ktlint.Main"
    jvmArgs("-XX:TieredStopAtLevel=1")
    args(*options, "$directory**/*.kt", "$directory**/*.kts", "!**/build/**")
}

registerKtlint("ktlint", "--relative")
registerKtlint("ktlintFormat", "--relative", "--format")
