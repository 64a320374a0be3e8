package mobilebridge.headless

import android.app.Activity
import android.content.ComponentName
import android.content.Intent
import android.os.Bundle
import android.widget.FrameLayout
import org.junit.After
import org.junit.Before
import org.junit.runner.RunWith
import org.robolectric.RobolectricTestRunner
import org.robolectric.Shadows.shadowOf
import org.robolectric.annotation.Config
import org.robolectric.annotation.GraphicsMode

/** The callbacks that the activities received, in order, such as "First.create". */
val lifecycleCalls = mutableListOf<String>()

abstract class RecordingActivity : Activity() {
    val content by lazy { FrameLayout(this) }
    var restoredState: Bundle? = null

    private fun recordCall(call: String) {
        lifecycleCalls += "${javaClass.simpleName.removeSuffix("Activity")}.$call"
    }

    override fun onCreate(savedInstanceState: Bundle?) {
        setTheme(android.R.style.Theme_Material_Light_NoActionBar)
        super.onCreate(savedInstanceState)
        restoredState = savedInstanceState
        setContentView(content)
        recordCall("create")
    }

    override fun onResume() = super.onResume().also { recordCall("resume") }

    override fun onPause() = super.onPause().also { recordCall("pause") }

    override fun onStop() = super.onStop().also { recordCall("stop") }

    override fun onDestroy() = super.onDestroy().also { recordCall("destroy") }

    override fun onNewIntent(intent: Intent) = recordCall("newIntent")

    override fun onSaveInstanceState(outState: Bundle) =
        super.onSaveInstanceState(outState.apply { putInt("saved", 7) })

    override fun onActivityResult(requestCode: Int, resultCode: Int, data: Intent?) =
        recordCall("result $requestCode $resultCode")

    override fun onRequestPermissionsResult(requestCode: Int, permissions: Array<String>, grantResults: IntArray) =
        recordCall("permissions ${grantResults.toList()}")
}

class FirstActivity : RecordingActivity()

class SecondActivity : RecordingActivity()

/** Installs a [HeadlessSystem] and launches [firstActivity] before each test. */
@RunWith(RobolectricTestRunner::class)
@GraphicsMode(GraphicsMode.Mode.NATIVE)
@Config(sdk = [24, 28, 36])
abstract class HeadlessSystemTestBase {
    protected lateinit var system: HeadlessSystem
    protected lateinit var firstActivity: FirstActivity

    @Before
    fun installSystem() {
        system = HeadlessSystem.install()
        shadowOf(application.packageManager)
            .addActivityIfNotPresent(ComponentName(application, SecondActivity::class.java))
        firstActivity = system.launch(FirstActivity::class.java)
        lifecycleCalls.clear()
    }

    @After
    fun closeSystem() = system.close()
}
