package mobilebridge.view

import android.view.View
import android.view.ViewGroup

internal val ViewGroup.children: List<View> get() = List(childCount, ::getChildAt)

internal val View.selfAndAncestors: Sequence<View> get() = generateSequence(this) { it.parent as? View }

/** Returns this view and its visible descendants, in reading order. */
internal fun View.getVisibleSubtree(): Sequence<View> = when {
    visibility != View.VISIBLE -> emptySequence()
    this is ViewGroup -> sequenceOf(this) + children.asSequence().flatMap { it.getVisibleSubtree() }
    else -> sequenceOf(this)
}

/**
 * Returns the open drawer if [view] is a `DrawerLayout`. That layout makes closed drawers invisible, and intercepts the
 * touches on its content while one is open.
 */
internal fun findOpenDrawer(view: View): View? = (view as? ViewGroup)
    ?.takeIf { ViewKind.fromView(it) == ViewKind.DRAWER_LAYOUT }
    ?.children
    ?.find { it.visibility == View.VISIBLE && (it.layoutParams.readField("gravity") ?: 0) != 0 }
