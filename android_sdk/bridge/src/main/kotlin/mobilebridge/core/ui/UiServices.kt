package mobilebridge.core.ui

import mobilebridge.core.logs.SecretRedactor

/** The objects through which method groups use the UI. All groups of a bridge share one instance. */
internal class UiServices(val toolkit: Toolkit, mainLoop: MainLoop, redactor: SecretRedactor) {
    val uiThread = UiThread(mainLoop)
    val secureFieldTracker = SecureFieldTracker(toolkit, uiThread, redactor)
    val screenReader = ScreenReader(toolkit, uiThread, secureFieldTracker)
    val actionRunner = ActionRunner(uiThread, screenReader)
    val gesturePerformer = GesturePerformer(toolkit, uiThread)
}
