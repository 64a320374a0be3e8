package mobilebridge.view

import android.view.View
import android.widget.AbsListView
import java.util.WeakHashMap

/** Reads the children of a ListView, a GridView or a RecyclerView, which are recycled for different data. */
internal object ListRows : View.OnAttachStateChangeListener {
    private val attachmentTokens = WeakHashMap<View, Any>()

    fun isRow(view: View): Boolean =
        (view.parent as? View)?.let(ViewKind::fromView).let { it == ViewKind.LIST_VIEW || it == ViewKind.RECYCLER_VIEW }

    /** An AbsListView handles taps on behalf of its rows. */
    fun hasListClickHandler(row: View): Boolean = (row.parent as? AbsListView)?.run {
        onItemClickListener != null || onItemLongClickListener != null || choiceMode != AbsListView.CHOICE_MODE_NONE
    } ?: false

    fun isEnabled(row: View): Boolean {
        val list = row.parent as? AbsListView ?: return true
        return list.isEnabled && getAdapterPosition(row, list)?.let { list.adapter.isEnabled(it) } ?: true
    }

    /**
     * Returns a value that changes when [row] is recycled.
     *
     * A RecyclerView detaches a row to recycle it, so the value is a token for each attachment. The adapter position is
     * unsuitable, since it changes when an earlier row is removed. A ListView does not detach rows, but has item IDs.
     */
    fun getBindingId(row: View): Any? {
        val list = row.parent as? AbsListView
            ?: return attachmentTokens.getOrPut(row) { Any().also { row.addOnAttachStateChangeListener(this) } }
        return getAdapterPosition(row, list)?.let(list::getItemIdAtPosition)
    }

    override fun onViewAttachedToWindow(view: View) {}

    override fun onViewDetachedFromWindow(view: View) {
        attachmentTokens.remove(view)
        view.removeOnAttachStateChangeListener(this)
    }

    /** Returns null if the adapter's data has shrunk and the list has not been laid out since. */
    private fun getAdapterPosition(row: View, list: AbsListView): Int? =
        list.getPositionForView(row).takeIf { it in 0 until (list.adapter?.count ?: 0) }
}
