import org.jetbrains.kotlin.gradle.dsl.JvmTarget
import org.jetbrains.kotlin.gradle.dsl.KotlinVersion

plugins {
    alias(libs.plugins.api.validator)
    alias(libs.plugins.kotlin.jvm)
    `java-gradle-plugin`
    `maven-publish`
}

java.targetCompatibility = JavaVersion.VERSION_17

kotlin {
    coreLibrariesVersion = "2.0.21"
    compilerOptions {
        apiVersion = KotlinVersion.KOTLIN_2_0
        jvmTarget = JvmTarget.JVM_17
    }
}

dependencies { compileOnly(libs.android.gradle.api) }

gradlePlugin.plugins.register("headless") {
    id = "mobilebridge.headless"
    implementationClass = "mobilebridge.gradle.HeadlessPlugin"
    description = "Runs an Android app with Mobile Bridge on the JVM, without an emulator."
}

tasks.processResources { expand("version" to version) }

publishing.repositories.maven("../build/staging-repository") { name = "staging" }
