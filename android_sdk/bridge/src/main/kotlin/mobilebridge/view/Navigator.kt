package mobilebridge.view

import android.app.Activity
import android.content.ActivityNotFoundException
import android.content.Context
import android.content.Intent
import android.net.Uri
import android.view.KeyEvent
import mobilebridge.core.tree.Refusal
import mobilebridge.core.tree.RefusalCode

/** Implements routes, back navigation and deep links. UI thread only. */
internal class Navigator(
    private val context: Context,
    private val activityTracker: ActivityTracker,
    private val embeddedToolkit: EmbeddedToolkit,
) {
    val routeStack: List<String>
        get() = activityTracker.backStack.flatMap { entry ->
            listOf(getRouteName(entry.activityClass)) +
                getFragmentRoutes(entry.activity?.invokeGetter(FRAGMENT_MANAGER_GETTER)) +
                embeddedToolkit.getRoutes(entry.activity)
        }

    fun requireBackTarget(windowStack: WindowStack) {
        val frontWindow = windowStack.frontWindow
        val canGoBack = frontWindow?.isActivity == false ||
            frontWindow?.findOpenDrawerLayout() != null ||
            activityTracker.backStack.size > 1 ||
            frontWindow?.hasActionMode() == true ||
            activityTracker.topActivity?.let(::hasBackHandler) == true
        if (!canGoBack) throw Refusal(RefusalCode.AT_ROOT, "there is no dialog to close and no screen to go back to")
    }

    fun goBack(windowStack: WindowStack) {
        val frontWindow = windowStack.frontWindow ?: return
        // A DrawerLayout receives the back key only if it has the focus. Otherwise the key would finish the activity.
        val drawerLayout = frontWindow.findOpenDrawerLayout()
            ?: return TextInput.injectKey(frontWindow, KeyEvent.KEYCODE_BACK)
        drawerLayout.invokeGetter("closeDrawers")
    }

    fun openLink(url: String) {
        val uri = Uri.parse(url.trim()).normalizeScheme()
        val intent = Intent(Intent.ACTION_VIEW, uri).setPackage(context.packageName)
        val unhandledLink = Refusal(RefusalCode.NOT_FOUND, "no intent filter of the app matches url")
        // Without a scheme the system would guess a handler, and for a file URI it would throw.
        if (uri.scheme in listOf(null, "file")) throw unhandledLink
        context.packageManager.resolveActivity(intent, 0) ?: throw unhandledLink
        try {
            activityTracker.topActivity?.startActivity(intent)
                ?: context.startActivity(intent.addFlags(Intent.FLAG_ACTIVITY_NEW_TASK))
        } catch (_: ActivityNotFoundException) {
            throw unhandledLink
        }
        activityTracker.expectResume()
    }

    @Suppress("DEPRECATION") // Apps still use the framework's fragments.
    private fun hasBackHandler(activity: Activity) = activity.fragmentManager.backStackEntryCount > 0 ||
        activity.invokeGetter("getOnBackPressedDispatcher")?.invokeGetter("hasEnabledCallbacks") == true

    /** An activity has no getter for its `ActionMode`, so this searches for the contextual action bar. */
    private fun AppWindow.hasActionMode() =
        root.getVisibleSubtree().any { view -> ACTION_MODE_BAR_CLASSES.any(view::isInstanceOf) }

    private fun AppWindow.findOpenDrawerLayout() = root.getVisibleSubtree().find { findOpenDrawer(it) != null }

    /** Returns a route for each AndroidX back stack entry: the entry's name, or else its fragment's class name. */
    private fun getFragmentRoutes(fragmentManager: Any?): List<String> {
        val routes = (fragmentManager?.readField("mBackStack") as? List<*>).orEmpty().mapNotNull(::getBackStackRoute)
        val primaryFragment = fragmentManager?.invokeGetter("getPrimaryNavigationFragment") ?: return routes
        return routes + getFragmentRoutes(primaryFragment.invokeGetter("getChildFragmentManager"))
    }

    private fun getBackStackRoute(entry: Any?): String? {
        val operations = entry?.readField("mOps") as? List<*>
        val addedFragment = operations?.findLast { it?.readField("mCmd") == OP_ADD }?.readField("mFragment")
        if (addedFragment?.isInstanceOf(AndroidXClasses.DIALOG_FRAGMENT) == true) return null
        val name = (entry?.invokeGetter("getName") as? String)?.takeIf(CUSTOM_NAME_PATTERN::matches)
        return name ?: addedFragment?.javaClass?.let(::getRouteName)
    }

    private fun getRouteName(screenClass: Class<*>): String = ROUTE_NAMES.getOrPut(screenClass) {
        screenClass.simpleName.replace(CLASS_SUFFIX_PATTERN, "").replace(WORD_BOUNDARY_PATTERN, "_").lowercase()
    }

    private companion object {
        const val FRAGMENT_MANAGER_GETTER = "getSupportFragmentManager"
        const val OP_ADD = 1
        val ACTION_MODE_BAR_CLASSES =
            listOf(AndroidXClasses.ACTION_MODE_BAR, "com.android.internal.widget.ActionBarContextView")
        val ROUTE_NAMES = HashMap<Class<*>, String>()
        val CLASS_SUFFIX_PATTERN = Regex("(?<=.)(Activity|Fragment|ViewController|Controller)$")
        val WORD_BOUNDARY_PATTERN = Regex("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")

        /** Excludes the numbers and UUIDs that the Navigation library uses as entry names. */
        val CUSTOM_NAME_PATTERN = Regex("(?![0-9a-f]+-[0-9a-f-]+$).+")
    }
}
