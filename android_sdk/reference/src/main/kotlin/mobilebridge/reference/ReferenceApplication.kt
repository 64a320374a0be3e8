package mobilebridge.reference

import android.app.Application
import mobilebridge.reference.state.AppState
import mobilebridge.reference.state.AppStateOwner
import mobilebridge.reference.state.registerTools
import mobilebridge.reference.views.ViewsNavigator

/** The app that `protocol/reference-app.md` specifies. */
class ReferenceApplication :
    Application(),
    AppStateOwner {
    override val state = AppState(ViewsNavigator(this))

    override fun onCreate() {
        super.onCreate()
        registerTools(state)
    }
}
