package mobilebridge.headless

import android.Manifest
import android.app.Activity
import android.content.ActivityNotFoundException
import android.content.Intent
import android.net.Uri
import android.util.Log
import org.junit.Test
import org.robolectric.Shadows.shadowOf
import org.robolectric.shadows.ShadowLog
import kotlin.test.assertContains
import kotlin.test.assertEquals
import kotlin.test.assertFailsWith
import kotlin.test.assertFalse
import kotlin.test.assertTrue

class ActivityStackTest : HeadlessSystemTestBase() {
    private fun createIntent(type: Class<out Activity>, flags: Int = 0) = Intent(firstActivity, type).addFlags(flags)

    /** Runs [action] and returns the lifecycle callbacks that it causes. */
    private fun recordCalls(action: () -> Unit): String {
        lifecycleCalls.clear()
        action()
        system.runUntil { system.stack.isIdle }
        return lifecycleCalls.joinToString()
    }

    @Test
    fun `new activity resumes before the previous one stops, and gains focus`() {
        val secondActivity = system.launch(SecondActivity::class.java)

        assertEquals("First.pause, Second.create, Second.resume, First.stop", lifecycleCalls.joinToString())
        assertTrue(secondActivity.hasWindowFocus())
        assertFalse(firstActivity.hasWindowFocus() || firstActivity.window.decorView.isShown)
        assertEquals(listOf(true, false), system.activities.map { it.isTaskRoot })
    }

    @Test
    fun `activity result is delivered before the caller resumes`() {
        recordCalls { firstActivity.startActivityForResult(createIntent(SecondActivity::class.java), 5) }
        val secondActivity = system.activities.last().apply { setResult(42) }

        assertEquals(
            "Second.pause, First.result 5 42, First.resume, Second.stop, Second.destroy",
            recordCalls(secondActivity::finish),
        )
        system.runUntil { firstActivity.hasWindowFocus() }
    }

    @Test
    fun `finishAndRemoveTask on a non-root activity finishes only that activity`() {
        val secondActivity = system.launch(SecondActivity::class.java)

        assertContains(recordCalls(secondActivity::finishAndRemoveTask), "First.resume")
        assertEquals(listOf<Activity>(firstActivity), system.activities)
    }

    @Test
    fun `finishAndRemoveTask on the root activity destroys all activities`() {
        val secondActivity = system.launch(SecondActivity::class.java)

        recordCalls(firstActivity::finishAndRemoveTask)

        assertTrue(firstActivity.isDestroyed && secondActivity.isDestroyed)
    }

    @Test
    fun `CLEAR_TASK destroys all existing activities`() {
        val flags = Intent.FLAG_ACTIVITY_NEW_TASK or Intent.FLAG_ACTIVITY_CLEAR_TASK
        system.launch(createIntent(SecondActivity::class.java, flags))

        assertTrue(firstActivity.isFinishing && firstActivity.isDestroyed)
        assertTrue(system.activities.single() is SecondActivity)
    }

    @Test
    fun `CLEAR_TOP with SINGLE_TOP delivers the intent to the existing activity`() {
        system.launch(SecondActivity::class.java)
        val flags = Intent.FLAG_ACTIVITY_CLEAR_TOP or Intent.FLAG_ACTIVITY_SINGLE_TOP
        val clearTopIntent = createIntent(FirstActivity::class.java, flags)

        assertContains(recordCalls { firstActivity.startActivity(clearTopIntent) }, "First.newIntent, First.resume")
        assertEquals(listOf<Activity>(firstActivity), system.activities)
    }

    @Test
    fun `activity started below another is created when it becomes visible`() {
        val intents = arrayOf(createIntent(FirstActivity::class.java), createIntent(SecondActivity::class.java))

        assertFalse("First.create" in recordCalls { firstActivity.startActivities(intents) })
        assertContains(recordCalls(system.activities.last()::finish), "First.create")
    }

    @Test
    fun `recreate restores the saved instance state`() {
        recordCalls(firstActivity::recreate)

        assertTrue(firstActivity.isDestroyed)
        assertEquals(7, (system.activities.single() as FirstActivity).restoredState?.getInt("saved"))
    }

    @Test
    fun `intent for another app logs an error and returns RESULT_CANCELED`() {
        val browserIntent = Intent(Intent.ACTION_VIEW, Uri.parse("https://example.com/help"))
        val actualCalls = recordCalls { firstActivity.startActivityForResult(browserIntent, 3) }

        assertContains(actualCalls, "First.result 3 ${Activity.RESULT_CANCELED}")
        assertContains(ShadowLog.getLogsForTag(LOG_TAG).single { it.type == Log.ERROR }.msg, "https://example.com/help")
    }

    @Test
    fun `unresolved intent for this app throws ActivityNotFoundException`() {
        val linkIntent = Intent(Intent.ACTION_VIEW, Uri.parse("nothing://here")).setPackage(firstActivity.packageName)

        assertFailsWith<ActivityNotFoundException> { firstActivity.startActivity(linkIntent) }
    }

    @Test
    fun `permission request returns the permissions that the app holds`() {
        shadowOf(application).grantPermissions(Manifest.permission.CAMERA)
        val permissions = arrayOf(Manifest.permission.CAMERA, Manifest.permission.RECORD_AUDIO)

        assertContains(recordCalls { firstActivity.requestPermissions(permissions, 1) }, "First.permissions [0, -1]")
    }
}
