import org.jetbrains.kotlin.gradle.dsl.JvmTarget

plugins {
    alias(libs.plugins.kotlin.jvm)
    application
}

// Compiling the core without Android on the class path ensures that it does not use android.*.
kotlin.sourceSets.main { kotlin.srcDir("../bridge/src/main/kotlin/mobilebridge/core") }

application.mainClass = "mobilebridge.echo.EchoKt"

java.targetCompatibility = JavaVersion.VERSION_17
kotlin.compilerOptions.jvmTarget = JvmTarget.JVM_17
