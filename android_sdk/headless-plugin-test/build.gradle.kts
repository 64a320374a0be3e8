// Tests the published plugin, runner and AAR on `sample`, an app with its own Gradle build.

import org.jetbrains.kotlin.gradle.dsl.JvmTarget

plugins {
    alias(libs.plugins.kotlin.jvm)
}

java.targetCompatibility = JavaVersion.VERSION_17
kotlin.compilerOptions.jvmTarget = JvmTarget.JVM_17

dependencies {
    testImplementation(libs.kotlin.test)
    // For ClockMethods, which runs in the runner's process.
    testCompileOnly(libs.android.framework)
    testCompileOnly(libs.robolectric)
}

tasks.test {
    val publishTaskName = "publishAllPublicationsToStagingRepository"
    dependsOn(":bridge:$publishTaskName", ":headless:$publishTaskName")
    dependsOn(gradle.includedBuild("headless-plugin").task(":$publishTaskName"))
    val repository = rootDir.resolve("build/staging-repository")
    inputs.dir("sample")
    inputs.files(fileTree(repository) { include("**/*.jar", "**/*.aar", "**/*.pom") })
    systemProperty("repository", repository.toURI())
    systemProperty("version", version)
    systemProperty("agp", libs.versions.agp.get())
    systemProperty("gradle", checkNotNull(gradle.gradleHomeDir).resolve("bin/gradle"))
}
