package mobilebridge.headless

import android.app.Activity
import android.content.Intent
import android.content.pm.ActivityInfo
import android.os.Handler
import android.os.Looper
import java.util.concurrent.ConcurrentLinkedQueue

/**
 * The app's only task.
 *
 * As on a device, a request can come from any thread, returns immediately, and is applied in a later message on the
 * main thread. That message applies the whole change, so no other code observes an intermediate state.
 */
internal class ActivityStack {
    private val handler = Handler(Looper.getMainLooper())
    private val pendingChanges = ConcurrentLinkedQueue<() -> Unit>()
    private val records = mutableListOf<ActivityRecord>()
    private val finishedRecords = mutableListOf<ActivityRecord>()

    val activities: List<Activity> get() = records.mapNotNull { it.activity }

    val isIdle: Boolean get() = pendingChanges.isEmpty()

    fun isRoot(activity: Activity) = records.firstOrNull()?.activity === activity

    fun startActivity(request: ActivityRequest) = enqueueChange {
        if (request.info == null) {
            request.simulateExternalResult()?.let(::deliverResult)
        } else {
            pushActivity(request, request.info)
        }
    }

    fun finishActivity(activity: Activity, includeActivitiesBelow: Boolean = false) = enqueueChange {
        val record = findRecord(activity) ?: return@enqueueChange
        if (includeActivitiesBelow) records.takeWhile { it !== record }.forEach(::finishRecord)
        finishRecord(record)
    }

    fun finishAndRemoveTask(activity: Activity) = enqueueChange {
        if (isRoot(activity)) records.toList().forEach(::finishRecord) else findRecord(activity)?.let(::finishRecord)
    }

    fun recreateActivity(activity: Activity) = enqueueChange { findRecord(activity)?.destroyForRecreation() }

    fun destroyAll() {
        pendingChanges.clear()
        records.asReversed().forEach { it.destroy() }
        records.clear()
    }

    private fun enqueueChange(change: () -> Unit) {
        pendingChanges += change
        handler.post(::applyPendingChanges)
    }

    private fun findRecord(activity: Activity?) = records.find { activity != null && it.activity === activity }

    private fun pushActivity(request: ActivityRequest, info: ActivityInfo) {
        if (request.hasFlag(Intent.FLAG_ACTIVITY_CLEAR_TASK)) records.toList().forEach(::finishRecord)
        val reusedRecord = applyLaunchMode(request, info)
        if (reusedRecord != null) return reusedRecord.deliverIntent(request.intent)

        var resultTarget = request.resultTarget
        if (request.hasFlag(Intent.FLAG_ACTIVITY_FORWARD_RESULT)) {
            findRecord(request.caller)?.let { callerRecord ->
                resultTarget = callerRecord.resultTarget
                callerRecord.resultTarget = null
            }
        }
        records.lastOrNull()?.takeIf { it.isNoHistory }?.let(::finishRecord)
        records += ActivityRecord(request.intent, info, resultTarget)
    }

    /** Applies the launch mode and flags. Returns the existing record that receives the intent, if any. */
    private fun applyLaunchMode(request: ActivityRequest, info: ActivityInfo): ActivityRecord? {
        val existing = records.findLast { it.info.name == info.name } ?: return null
        val isSingleTask = info.launchMode >= ActivityInfo.LAUNCH_SINGLE_TASK
        val isSingleTop =
            info.launchMode != ActivityInfo.LAUNCH_MULTIPLE || request.hasFlag(Intent.FLAG_ACTIVITY_SINGLE_TOP)
        if (isSingleTask || request.hasFlag(Intent.FLAG_ACTIVITY_CLEAR_TOP)) {
            records.takeLastWhile { it !== existing }.forEach(::finishRecord)
            if (!isSingleTop) finishRecord(existing)
        } else if (request.hasFlag(Intent.FLAG_ACTIVITY_REORDER_TO_FRONT)) {
            records -= existing
            records += existing
            return existing
        }
        return existing.takeIf { isSingleTop && it === records.lastOrNull() }
    }

    private fun finishRecord(record: ActivityRecord) {
        records -= record
        finishedRecords += record
        record.finish()?.let(::deliverResult)
    }

    private fun deliverResult(result: ActivityResult) {
        records.find { it.hasInstance(result.target.activity) }?.deliverResult(result)
    }

    /** Uses Android's order: pauses the old top activity, resumes the new one, then stops or destroys the old. */
    private fun applyPendingChanges() {
        while (pendingChanges.isNotEmpty()) {
            while (true) (pendingChanges.poll() ?: break).invoke()
            val top = records.lastOrNull()
            (records + finishedRecords).filter { it !== top }.forEach { it.pause() }
            top?.resume()
        }
        var isCovered = false
        for (record in records.asReversed()) {
            if (isCovered) record.stop() else record.show()
            isCovered = isCovered || record.isOpaque
        }
        finishedRecords.forEach { it.destroy() }
        finishedRecords.clear()
    }
}
