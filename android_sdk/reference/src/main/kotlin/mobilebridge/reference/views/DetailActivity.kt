package mobilebridge.reference.views

import android.os.Bundle
import android.widget.TextView
import mobilebridge.reference.R
import mobilebridge.reference.state.Screen
import mobilebridge.reference.state.formatItemTitle

class DetailActivity : ScreenActivity(R.layout.detail) {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        findViewById<TextView>(R.id.detail_title).text = formatItemTitle((screen as Screen.Detail).item)
    }
}
