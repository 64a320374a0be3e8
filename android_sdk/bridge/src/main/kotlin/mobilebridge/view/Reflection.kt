package mobilebridge.view

import java.lang.reflect.Field
import java.lang.reflect.Method
import java.lang.reflect.Modifier

// Reflection helpers, used to read AndroidX and Material without depending on them. A missing member yields null.
// consumer-rules.pro protects the names in use from shrinking. UI thread only.

private class ClassMembers(val type: Class<*>) {
    val classHierarchy = generateSequence(type) { it.superclass }.toList()
    val classNames = classHierarchy.mapTo(HashSet()) { it.name }
    val getters = HashMap<String, Result<Method>>()
    val fields = HashMap<String, Field?>()
}

private val membersByClass = HashMap<Class<*>, ClassMembers>()

private val Any.members: ClassMembers get() = membersByClass.getOrPut(javaClass) { ClassMembers(javaClass) }

internal fun Any.isInstanceOf(className: String): Boolean = className in members.classNames

/** Calls the public method [name], which has no parameters. Returns null if it is missing or throws. */
internal fun Any.invokeGetter(name: String): Any? = members.run {
    getters.getOrPut(name) { runCatching { type.getMethod(name).apply { isAccessible = true } } }
}.mapCatching { it.invoke(this) }.getOrNull()

/** Calls the public method [name] with an `int` and a `boolean`. Exceptions propagate. */
internal fun Any.invokeMethod(name: String, number: Int, flag: Boolean) {
    javaClass.getMethod(name, Int::class.java, Boolean::class.java).invoke(this, number, flag)
}

/** Reads the field [name], whatever its visibility. Returns null if it is missing. */
internal fun Any.readField(name: String): Any? = members.run {
    if (name !in fields) {
        fields[name] = classHierarchy.firstNotNullOfOrNull { declaringClass ->
            runCatching { declaringClass.getDeclaredField(name).apply { isAccessible = true } }.getOrNull()
        }
    }
    fields[name]
}?.get(this)

/**
 * Returns the public instance method [name]. It matches by prefix, because Kotlin appends a hash and the module name,
 * which change between versions. The compiler's helper methods share that prefix, and are static or synthetic.
 */
internal fun Class<*>.requireMethod(name: String): Method =
    methods.find { it.name.takeWhile(Char::isLetter) == name && !it.isSynthetic && !Modifier.isStatic(it.modifiers) }
        ?: throw NoSuchMethodException("$simpleName.$name")

internal object AndroidXClasses {
    const val RECYCLER_VIEW = "androidx.recyclerview.widget.RecyclerView"
    const val NESTED_SCROLL_VIEW = "androidx.core.widget.NestedScrollView"
    const val VIEW_PAGER = "androidx.viewpager.widget.ViewPager"
    const val VIEW_PAGER_2 = "androidx.viewpager2.widget.ViewPager2"
    const val DRAWER_LAYOUT = "androidx.drawerlayout.widget.DrawerLayout"
    const val COORDINATOR_LAYOUT = "androidx.coordinatorlayout.widget.CoordinatorLayout"
    const val MOTION_LAYOUT = "androidx.constraintlayout.motion.widget.MotionLayout"
    const val SWITCH = "androidx.appcompat.widget.SwitchCompat"
    const val ACTION_MODE_BAR = "androidx.appcompat.widget.ActionBarContextView"
    const val MENU_ROW = "androidx.appcompat.view.menu.ListMenuItemView"
    const val DIALOG_FRAGMENT = "androidx.fragment.app.DialogFragment"
    const val COMPOSE_VIEW = "androidx.compose.ui.platform.AndroidComposeView"
}

internal object MaterialClasses {
    const val APP_BAR = "com.google.android.material.appbar.AppBarLayout"
    const val COLLAPSING_TOOLBAR = "com.google.android.material.appbar.CollapsingToolbarLayout"
    const val TEXT_INPUT_LAYOUT = "com.google.android.material.textfield.TextInputLayout"
    const val SLIDER = "com.google.android.material.slider.Slider"
    const val TAB = "com.google.android.material.tabs.TabLayout\$TabView"
    const val NAVIGATION_BAR_ITEM = "com.google.android.material.navigation.NavigationBarItemView"
}
