package mobilebridge.reference.views

import android.app.Dialog
import android.os.Bundle
import android.view.View
import android.view.ViewGroup
import android.widget.TextView
import androidx.recyclerview.widget.RecyclerView
import com.google.android.material.dialog.MaterialAlertDialogBuilder
import mobilebridge.reference.R
import mobilebridge.reference.state.Screen
import mobilebridge.reference.state.appState
import mobilebridge.reference.state.formatItemTitle

class HomeActivity : ScreenActivity(R.layout.home) {
    private var dialog: Dialog? = null

    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        findViewById<TextView>(R.id.welcome_text).text = appState.welcomeText
        findViewById<View>(R.id.controls_button).setOnClickListener {
            appState.eventLog.recordTap("controls_button")
            openScreen(Screen.Controls)
        }
        val itemAdapter = ItemAdapter()
        findViewById<RecyclerView>(R.id.main_list).adapter = itemAdapter
        appState.items.observe(this, itemAdapter::updateItems)
    }

    override fun onDestroy() {
        dialog?.dismiss()
        super.onDestroy()
    }

    private fun showDeleteDialog(item: Int) {
        dialog = MaterialAlertDialogBuilder(this)
            .setTitle("Delete ${formatItemTitle(item)}?")
            .setNegativeButton("Cancel") { _, _ -> appState.eventLog.recordTap("Cancel") }
            .setPositiveButton("Delete") { _, _ ->
                appState.eventLog.recordTap("confirm_button")
                appState.deleteItem(item)
            }
            .show()
            .apply { getButton(Dialog.BUTTON_POSITIVE).tag = "confirm_button" }
    }

    /** The row's children have no resource ids, because the bridge would report those as keys. */
    private inner class ItemViewHolder(private val row: ViewGroup) : RecyclerView.ViewHolder(row) {
        fun bindItem(item: Int) {
            (row.getChildAt(0) as TextView).text = formatItemTitle(item)
            row.setOnClickListener {
                appState.eventLog.recordTap(formatItemTitle(item))
                openScreen(Screen.Detail(item))
            }
            row.getChildAt(1).setOnClickListener {
                appState.eventLog.recordTap("Delete", formatItemTitle(item))
                showDeleteDialog(item)
            }
        }
    }

    private inner class ItemAdapter : RecyclerView.Adapter<ItemViewHolder>() {
        private var items = emptyList<Int>()

        init {
            setHasStableIds(true)
        }

        fun updateItems(items: List<Int>) {
            this.items = items
            notifyDataSetChanged()
        }

        override fun getItemCount() = items.size

        override fun getItemId(position: Int) = items[position].toLong()

        override fun onCreateViewHolder(parent: ViewGroup, viewType: Int) =
            ItemViewHolder(layoutInflater.inflate(R.layout.home_row, parent, false) as ViewGroup)

        override fun onBindViewHolder(holder: ItemViewHolder, position: Int) = holder.bindItem(items[position])
    }
}
