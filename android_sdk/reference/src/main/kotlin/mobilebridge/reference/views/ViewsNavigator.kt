package mobilebridge.reference.views

import android.content.Context
import android.content.Intent
import mobilebridge.reference.state.Navigator
import mobilebridge.reference.state.Screen

/** Each screen is an activity, so the bridge derives the routes from the activity stack. */
class ViewsNavigator(private val context: Context) : Navigator {
    override fun replaceStack(stack: List<Screen>) = context.startActivity(
        createScreenIntent(context, stack).addFlags(Intent.FLAG_ACTIVITY_NEW_TASK or Intent.FLAG_ACTIVITY_CLEAR_TASK),
    )
}
