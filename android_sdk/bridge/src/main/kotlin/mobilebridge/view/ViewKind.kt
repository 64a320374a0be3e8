package mobilebridge.view

import android.view.View
import android.view.ViewGroup
import android.webkit.WebView
import android.widget.AbsListView
import android.widget.AbsSeekBar
import android.widget.AbsSpinner
import android.widget.Button
import android.widget.CheckedTextView
import android.widget.CompoundButton
import android.widget.EditText
import android.widget.HorizontalScrollView
import android.widget.ImageView
import android.widget.NumberPicker
import android.widget.ProgressBar
import android.widget.ScrollView
import android.widget.Switch
import android.widget.TextView
import android.widget.ToggleButton
import mobilebridge.core.tree.OpaqueInfo

/**
 * The category of a view, determined by its class.
 *
 * @property hasReadableChildren false if the children are implementation details of a single control
 */
internal enum class ViewKind(val hasReadableChildren: Boolean = false, val opaque: OpaqueInfo? = null) {
    FIELD,
    SWITCH,
    CHECKABLE,
    BUTTON,
    TEXT,
    IMAGE,
    SEEK_BAR,
    MATERIAL_SLIDER,
    PROGRESS,
    SPINNER,
    NUMBER_PICKER,
    MONTH,
    TAB(hasReadableChildren = true),
    SCROLL_VIEW(hasReadableChildren = true),
    LIST_VIEW(hasReadableChildren = true),
    RECYCLER_VIEW(hasReadableChildren = true),
    PAGER(hasReadableChildren = true),
    PAGE_STRIP(hasReadableChildren = true),
    DRAWER_LAYOUT(hasReadableChildren = true),
    COLLAPSING_TOOLBAR(hasReadableChildren = true),
    GROUP(hasReadableChildren = true),
    PLAIN,
    WEB_VIEW(opaque = OpaqueInfo("WebView", "take a screenshot and tap by coordinates, or call MobileBridge.register")),
    FLUTTER(opaque = OpaqueInfo("Flutter", "connect to the app's Dart VM, or add flutter-skill's SDK")),
    COMPOSE,
    ;

    companion object {
        private val kindsByClass = HashMap<Class<*>, ViewKind>()

        fun fromView(view: View): ViewKind = kindsByClass.getOrPut(view.javaClass) { classifyView(view) }

        private fun classifyView(view: View): ViewKind = when {
            view is EditText -> FIELD

            view is Switch || view is ToggleButton || view.isInstanceOf(AndroidXClasses.SWITCH) -> SWITCH

            view is CompoundButton || view is CheckedTextView -> CHECKABLE

            view is Button -> BUTTON

            view is TextView -> TEXT

            view is ImageView -> IMAGE

            view is AbsSeekBar -> SEEK_BAR

            view is ProgressBar -> PROGRESS

            view is AbsSpinner -> SPINNER

            view is NumberPicker -> NUMBER_PICKER

            view is AbsListView -> LIST_VIEW

            view is ScrollView || view is HorizontalScrollView -> SCROLL_VIEW

            view.isInstanceOf(AndroidXClasses.NESTED_SCROLL_VIEW) -> SCROLL_VIEW

            view is WebView -> WEB_VIEW

            view.isInstanceOf(AndroidXClasses.VIEW_PAGER) || view.isInstanceOf(AndroidXClasses.VIEW_PAGER_2) -> PAGER

            // The internal RecyclerView of a ViewPager2 is not scrolled directly, since it could stop between pages.
            view.javaClass.name.startsWith(AndroidXClasses.VIEW_PAGER_2) -> PAGE_STRIP

            view.isInstanceOf(AndroidXClasses.RECYCLER_VIEW) -> RECYCLER_VIEW

            view.isInstanceOf(AndroidXClasses.DRAWER_LAYOUT) -> DRAWER_LAYOUT

            view.isInstanceOf(AndroidXClasses.COMPOSE_VIEW) -> COMPOSE

            view.isInstanceOf(MaterialClasses.SLIDER) -> MATERIAL_SLIDER

            view.isInstanceOf(MaterialClasses.TAB) || view.isInstanceOf(MaterialClasses.NAVIGATION_BAR_ITEM) -> TAB

            view.isInstanceOf(MaterialClasses.COLLAPSING_TOOLBAR) -> COLLAPSING_TOOLBAR

            view.isInstanceOf("android.widget.SimpleMonthView") -> MONTH

            view.isInstanceOf("io.flutter.embedding.android.FlutterView") -> FLUTTER

            view is ViewGroup -> GROUP

            else -> PLAIN
        }
    }
}
