rootProject.name = "fake-sdk"
