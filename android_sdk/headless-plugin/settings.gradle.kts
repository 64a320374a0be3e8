// A separate, included build, so that the reference app can apply the plugin by its id like any other app.

pluginManagement.repositories.mavenCentral()

dependencyResolutionManagement {
    repositories {
        mavenCentral()
        google()
    }
    versionCatalogs.register("libs") { from(files("../gradle/libs.versions.toml")) }
}

rootProject.name = "headless-plugin"
