import kotlinx.validation.KotlinApiBuildTask
import kotlinx.validation.KotlinApiCompareTask
import org.jetbrains.kotlin.gradle.dsl.KotlinVersion
import org.jetbrains.kotlin.gradle.tasks.KotlinCompile
import ru.vyarus.gradle.plugin.animalsniffer.AnimalSnifferExtension
import java.nio.file.FileSystems
import java.nio.file.Files
import java.util.zip.Deflater
import java.util.zip.ZipEntry
import java.util.zip.ZipInputStream
import java.util.zip.ZipOutputStream

plugins {
    alias(libs.plugins.android.library)
    `maven-publish`
}

apply(plugin = "ru.vyarus.animalsniffer")

android {
    namespace = "mobilebridge"
    compileSdk = 36
    defaultConfig {
        minSdk = 21
        aarMetadata.minCompileSdk = 24
        consumerProguardFiles("consumer-rules.pro")
    }
    buildTypes.named("release") {
        isMinifyEnabled = true
        proguardFiles("shrink-rules.pro")
    }
    testOptions.unitTests.isIncludeAndroidResources = true
    publishing.singleVariant("release") { withSourcesJar() }
}

// Kotlin 1.9 can read the metadata of language version 2.0, and an app is not forced to upgrade its standard library.
kotlin {
    explicitApi()
    coreLibrariesVersion = "1.9.24"
    compilerOptions {
        languageVersion = KotlinVersion.KOTLIN_2_0
        apiVersion = KotlinVersion.fromVersion("1.9")
        freeCompilerArgs.add("-Xsuppress-version-warnings")
    }
}

configure<AnimalSnifferExtension> {
    annotation = "mobilebridge.view.NewerApi"
    defaultTargets = setOf("release")
}

val apiValidator: Configuration by configurations.creating

dependencies {
    apiValidator(libs.asm.tree)
    apiValidator(libs.kotlin.metadata)

    "signature"(variantOf(libs.android.api24.signature) { artifactType("signature") })

    compileOnly(libs.compose.oldest.foundation)

    testImplementation(project(":headless"))
    testImplementation(libs.junit)
    testImplementation(libs.kotlin.test)
    testImplementation(libs.appcompat)
    testImplementation(libs.material)
    testImplementation(libs.react.android)
    testImplementation(libs.recyclerview)
}

tasks.withType<Test>().configureEach {
    val vectors = rootProject.file("../protocol/vectors")
    inputs.dir(vectors)
    systemProperty("vectors", vectors.path)
    systemProperty("fuzz", providers.gradleProperty("fuzz").getOrElse("1"))
    maxHeapSize = "3g"
    if (providers.gradleProperty("bench").isPresent) include("**/*Benchmark.class")
}

// Stores classes.jar uncompressed, so that the AAR compresses it as a whole. Class files share many names, which makes
// the AAR a third smaller than compressing each of them.
tasks.withType<Zip>().named { it == "bundleReleaseAar" }.configureEach {
    val aar = archiveFile
    doLast {
        FileSystems.newFileSystem(aar.get().asFile.toPath()).use { archive ->
            val jar = archive.getPath("classes.jar")
            val compressed = ZipInputStream(Files.readAllBytes(jar).inputStream())
            ZipOutputStream(Files.newOutputStream(jar)).use { uncompressed ->
                uncompressed.setLevel(Deflater.NO_COMPRESSION)
                for (entry in generateSequence(compressed::getNextEntry)) {
                    uncompressed.putNextEntry(ZipEntry(entry.name).apply { time = entry.time })
                    compressed.copyTo(uncompressed)
                }
            }
        }
    }
}

val checkAarSize by tasks.registering {
    val aar = files(tasks.named("bundleReleaseAar"))
    inputs.files(aar)
    doLast { check(aar.singleFile.length() < 300_000) { "The AAR has ${aar.singleFile.length()} bytes" } }
}

// The binary compatibility validator's plugin does not detect the Android Gradle Plugin's built-in Kotlin, so its tasks
// are registered here. A Kotlin/JVM project only needs `alias(libs.plugins.api.validator)`.
val apiBuild by tasks.registering(KotlinApiBuildTask::class) {
    runtimeClasspath.from(apiValidator)
    inputClassesDirs.from(tasks.named<KotlinCompile>("compileDebugKotlin").flatMap { it.destinationDirectory })
    outputApiFile = layout.buildDirectory.file("api/bridge.api")
}

val apiDump by tasks.registering(Copy::class) {
    description = "Updates api/bridge.api after an intended change to the public API."
    from(apiBuild.flatMap { it.outputApiFile })
    into("api")
}

val apiCheck by tasks.registering(KotlinApiCompareTask::class) {
    group = "verification"
    description = "Fails if the public API differs from api/bridge.api."
    mustRunAfter(apiDump)
    projectApiFile = file("api/bridge.api")
    generatedApiFile = apiBuild.flatMap { it.outputApiFile }
}

tasks.check { dependsOn(checkAarSize, apiCheck) }

publishing.publications.register<MavenPublication>("release") {
    artifactId = "mobile-bridge"
    afterEvaluate { from(components["release"]) }
    pom {
        name = "Mobile Bridge"
        description = "Lets AI agents and tests drive a debug build of an Android app from the inside."
        licenses { license { name = "MIT" } }
    }
}
