import org.jetbrains.kotlin.gradle.tasks.KotlinCompile

// Tests of the bridge's Compose package. They are separate so that :bridge's tests verify that it runs without Compose.
plugins {
    alias(libs.plugins.android.library)
    alias(libs.plugins.kotlin.compose)
}

android {
    namespace = "mobilebridge.compose"
    compileSdk = 36
    defaultConfig.minSdk = 24
    testOptions.unitTests.isIncludeAndroidResources = true
    flavorDimensions += "compose"
    productFlavors {
        create("oldest")
        create("newest")
    }
}

androidComponents.beforeVariants { it.enable = it.buildType == "debug" }

kotlin.compilerOptions.optIn.addAll(
    "androidx.compose.foundation.ExperimentalFoundationApi",
    "androidx.compose.material3.ExperimentalMaterial3Api",
    "androidx.compose.ui.ExperimentalComposeUiApi",
)

dependencies {
    "oldestImplementation"(libs.compose.oldest.activity)
    "oldestImplementation"(libs.compose.oldest.foundation)
    "oldestImplementation"(libs.compose.oldest.material3)
    "oldestImplementation"(libs.compose.oldest.navigation)
    "newestImplementation"(libs.compose.activity)
    "newestImplementation"(libs.compose.foundation)
    "newestImplementation"(libs.compose.material3)
    "newestImplementation"(libs.compose.navigation)

    testImplementation(project(":bridge"))
    testImplementation(project(":headless"))
    testImplementation(libs.junit)
    testImplementation(libs.kotlin.test)
    testImplementation(libs.appcompat)
    testImplementation(libs.material)
}

// These tests share base classes with the View adapter's tests, which use the bridge's internal classes.
tasks.withType<KotlinCompile>().named { it.endsWith("UnitTestKotlin") }.configureEach {
    val bridge = rootProject.file("bridge")
    source(
        listOf("AdapterTest.kt", "RedactionTestCases.kt", "TreeReadBenchmark.kt").map {
            bridge.resolve("src/test/kotlin/mobilebridge/view/$it")
        },
    )
    friendPaths.from(libraries.filter { it.startsWith(bridge) })
}

tasks.withType<Test>().configureEach {
    maxHeapSize = "2g"
    if (providers.gradleProperty("bench").isPresent) include("**/SemanticsBenchmark.class")
}
