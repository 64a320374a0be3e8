import com.android.build.api.attributes.BuildTypeAttr

plugins {
    alias(libs.plugins.android.application)
    alias(libs.plugins.kotlin.compose)
    id("mobilebridge.headless")
}

android {
    namespace = "mobilebridge.reference"
    compileSdk = 36
    defaultConfig {
        minSdk = 24
        targetSdk = 36
        versionName = version.toString()
    }
}

// Only the debug variant is built, because the bridge starts only in a debuggable build.
androidComponents.beforeVariants { it.enable = it.buildType == "debug" }

dependencies {
    implementation(project(":bridge"))
    implementation(libs.appcompat)
    implementation(libs.compose.activity)
    implementation(libs.compose.foundation)
    implementation(libs.compose.livedata)
    implementation(libs.compose.material3)
    implementation(libs.material)
    implementation(libs.recyclerview)
}

// Uses the runner and the bridge of this checkout instead of the published artifacts.
configurations.headlessRunner {
    attributes.attribute(BuildTypeAttr.ATTRIBUTE, objects.named("debug"))
    resolutionStrategy.dependencySubstitution {
        substitute(module("mobilebridge:headless")).using(project(":headless"))
        substitute(module("mobilebridge:mobile-bridge")).using(project(":bridge"))
    }
}
