package mobilebridge.view

import android.content.res.Resources
import android.view.View

/** Derives element keys from view tags and resource IDs, and filters out the IDs that are internal to libraries. */
internal class KeyResolver {
    private class ResourceId(val name: String?, val isInternal: Boolean)

    private val resourceIds = HashMap<Int, ResourceId>()

    /** Returns the key of [view]. A library's ID is used only if [isControl] is true, as for a dialog's `button1`. */
    fun resolveKey(view: View, isControl: Boolean): String? {
        (view.tag as? String)?.let { if (it.isNotEmpty()) return it }
        if (view.id == View.NO_ID) return null
        val id = getResourceId(view)
        return id.name.takeIf { isControl || !(id.isInternal || (it in MENU_ROW_ID_NAMES && isInMenuRow(view))) }
    }

    fun isTitle(view: View): Boolean = view.id == android.R.id.title || getResourceId(view).name == "alertTitle"

    private fun isInMenuRow(view: View) =
        view.selfAndAncestors.take(MENU_ROW_DEPTH).any { it.isInstanceOf(AndroidXClasses.MENU_ROW) }

    private fun getResourceId(view: View): ResourceId = resourceIds.getOrPut(view.id) {
        val name = try {
            // An ID from generateViewId() has no package, and looking it up would write to the app's log.
            if (view.id ushr 24 == 0 || view.id == View.NO_ID) null else view.resources.getResourceEntryName(view.id)
        } catch (_: Resources.NotFoundException) {
            null
        }
        ResourceId(name, view.id ushr 24 == FRAMEWORK_PACKAGE_ID || LIBRARY_ID_PATTERN.matches(name.orEmpty()))
    }

    private companion object {
        const val FRAMEWORK_PACKAGE_ID = 0x01
        const val MENU_ROW_DEPTH = 4
        val MENU_ROW_ID_NAMES = setOf("title", "content", "shortcut", "icon", "submenuarrow", "group_divider")

        /** AppCompat and Material IDs are merged into the app's package, so they can be recognized only by name. */
        val LIBRARY_ID_PATTERN = Regex(
            "action_bar(_root|_container)?|action_context_bar|decor_content_parent|" +
                "(parent|top|content|button|custom)Panel|title_template|alertTitle|scrollView|custom|spacer|" +
                "scrollIndicator(Up|Down)|textSpacerNo(Title|Buttons)|titleDividerNoCustom|" +
                "search_(bar|edit_frame|plate|mag_icon)|submit_area|coordinator|" +
                "(design|textinput|text_input|mtrl|navigation_bar_item|navigation_header)_.*",
        )
    }
}
