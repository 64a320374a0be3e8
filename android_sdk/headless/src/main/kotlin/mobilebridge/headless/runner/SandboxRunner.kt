package mobilebridge.headless.runner

import mobilebridge.headless.shadows.HeadlessDefaults
import org.robolectric.RobolectricTestRunner
import org.robolectric.annotation.Config
import org.robolectric.pluginapi.Sdk
import org.robolectric.pluginapi.config.GlobalConfigProvider
import java.util.Properties

/** Runs [AppProcess] as a JUnit test, which is the only supported entry point into Robolectric's sandbox. */
internal class SandboxRunner(private val app: AppArtifacts, framework: Sdk, options: RunnerOptions) :
    RobolectricTestRunner(
        AppProcess::class.java,
        defaultInjector().bind(GlobalConfigProvider::class.java, createConfigProvider(framework, options)).build(),
    ) {
    override fun getBuildSystemApiProperties(): Properties = app.toTestConfig()
}

private fun createConfigProvider(framework: Sdk, options: RunnerOptions) = GlobalConfigProvider {
    Config.Builder(HeadlessDefaults().get()).setSdk(framework.apiLevel).setQualifiers(options.qualifiers).build()
}
