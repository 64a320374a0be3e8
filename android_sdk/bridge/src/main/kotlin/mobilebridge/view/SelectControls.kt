package mobilebridge.view

import android.view.View
import android.view.ViewGroup
import android.widget.AbsSpinner
import android.widget.Adapter
import android.widget.AutoCompleteTextView
import android.widget.Filterable
import android.widget.ListAdapter
import android.widget.NumberPicker
import android.widget.TextView

/** Reads and sets controls with the role `select`: Spinner, NumberPicker and Material's exposed dropdown. */
internal object SelectControls {
    private const val MAX_OPTION_COUNT = 10_000

    /** A dropdown is an `AutoCompleteTextView` that is not editable. */
    fun isDropdown(view: View): Boolean = view is AutoCompleteTextView && !view.onCheckIsTextEditor()

    fun getValue(view: View): String? = when (view) {
        is NumberPicker -> NumberPickerTexts.getCurrentText(view)
        is AbsSpinner -> view.selectedView?.let(::findFirstText)
        else -> findFirstText(view)
    }

    fun getOptions(view: View): List<String> = when (view) {
        is NumberPicker -> NumberPickerTexts.getTexts(view, MAX_OPTION_COUNT)
        is AbsSpinner -> getDisplayedTexts(view.adapter, view)
        is AutoCompleteTextView -> getDisplayedTexts(view.adapter, view.parent as ViewGroup)
        else -> emptyList()
    }

    fun isOptionEnabled(view: View, index: Int): Boolean {
        val adapter: Adapter? = (view as? AbsSpinner)?.adapter ?: (view as? AutoCompleteTextView)?.adapter
        return (adapter as? ListAdapter)?.isEnabled(index) ?: true
    }

    /** Selects the option at [index], with the same callbacks as a tap on its row or a scroll of the picker. */
    fun selectOption(view: View, index: Int) {
        when (view) {
            is NumberPicker -> scrollPicker(view, view.minValue + index)

            is AbsSpinner -> view.setSelection(index)

            is AutoCompleteTextView -> {
                val adapter = view.adapter
                view.setText((adapter as Filterable).filter.convertResultToString(adapter.getItem(index)), false)
                view.onItemClickListener?.onItemClick(null, view, index, adapter.getItemId(index))
            }
        }
    }

    /** Scrolls, because `setValue` does not call listeners. A picker displays three rows. */
    private fun scrollPicker(picker: NumberPicker, targetValue: Int) {
        val rowHeight = Math.round(picker.height / 3f)
        repeat(2 * Math.abs(targetValue - picker.value)) {
            if (picker.value == targetValue) return
            picker.scrollBy(0, if (targetValue > picker.value) -rowHeight else rowHeight)
        }
    }

    /** Returns the text displayed in each row, which can differ from the item's `toString`. */
    private fun getDisplayedTexts(adapter: Adapter?, parent: ViewGroup): List<String> {
        var convertView: View? = null
        return List(minOf(adapter?.count ?: 0, MAX_OPTION_COUNT)) { index ->
            val row = checkNotNull(adapter).getView(index, convertView, parent)
            if (adapter.viewTypeCount == 1) convertView = row
            findFirstText(row).orEmpty()
        }
    }

    private fun findFirstText(view: View) =
        view.getVisibleSubtree().firstNotNullOfOrNull { (it as? TextView)?.text.toNonEmptyString() }
}
