import org.jetbrains.kotlin.gradle.dsl.JvmTarget
import org.jetbrains.kotlin.gradle.dsl.KotlinVersion
import java.util.zip.ZipFile

plugins {
    alias(libs.plugins.api.validator)
    alias(libs.plugins.kotlin.jvm)
    `maven-publish`
}

java {
    targetCompatibility = JavaVersion.VERSION_17
    withSourcesJar()
}

kotlin {
    // The runner uses the app's Kotlin standard library, which may be older than this build's.
    coreLibrariesVersion = "2.0.21"
    compilerOptions {
        apiVersion = KotlinVersion.KOTLIN_2_0
        jvmTarget = JvmTarget.JVM_17
    }
}

/** Extracts classes.jar. Robolectric depends on two AndroidX AARs, which a JVM module cannot use directly. */
abstract class ExtractAarClasses : TransformAction<TransformParameters.None> {
    @get:InputArtifact abstract val aar: Provider<FileSystemLocation>

    override fun transform(outputs: TransformOutputs) = ZipFile(aar.get().asFile).use { zip ->
        outputs.file("classes.jar").writeBytes(zip.getInputStream(zip.getEntry("classes.jar")).readBytes())
    }
}

// These packages have public classes only because Java, JUnit and Robolectric load them by name.
apiValidation.ignoredPackages.addAll(listOf("mobilebridge.headless.runner", "mobilebridge.headless.shadows"))

val artifactType = ArtifactTypeDefinition.ARTIFACT_TYPE_ATTRIBUTE

dependencies {
    registerTransform(ExtractAarClasses::class) {
        from.attribute(artifactType, "aar")
        to.attribute(artifactType, "jar")
    }
    api(libs.robolectric)
    implementation(libs.junit)
    compileOnly(libs.android.framework)
    testImplementation(libs.android.framework)
    testImplementation(kotlin("test-junit"))
}

tasks.test {
    val jars = configurations.testRuntimeClasspath.get().incoming.artifactView {
        attributes.attribute(artifactType, "jar")
    }
    classpath = sourceSets.test.get().output + sourceSets.main.get().output + jars.files
    maxHeapSize = "2g"
    jvmArgs(listOf("java.io", "java.lang", "jdk.internal.access").map { "--add-opens=java.base/$it=ALL-UNNAMED" })
    jvmArgs("--enable-native-access=ALL-UNNAMED", "-XX:TieredStopAtLevel=1")
}

publishing.publications.register<MavenPublication>("runner") { from(components["java"]) }
