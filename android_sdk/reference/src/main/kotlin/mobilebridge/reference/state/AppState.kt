package mobilebridge.reference.state

import android.content.Context
import android.os.Handler
import android.os.Looper
import androidx.lifecycle.LiveData
import androidx.lifecycle.MutableLiveData

/** The state that all screens share. Like the rest of this package, it is main-thread only and has no UI code. */
class AppState(var navigator: Navigator) {
    private val delayedTaskHandler = Handler(Looper.getMainLooper())
    private val mutableItems = MutableLiveData((1..INITIAL_ITEM_COUNT).toList())
    private var userEmail: String? = null

    val eventLog = EventLog()

    /** The item numbers that the home screen lists. */
    val items: LiveData<List<Int>> get() = mutableItems

    val welcomeText: String get() = "Welcome, ${userEmail ?: "guest"}"

    fun reset() {
        userEmail = null
        eventLog.clear()
        seedItems(INITIAL_ITEM_COUNT)
        replaceStack(listOf(Screen.Login))
    }

    fun replaceStack(stack: List<Screen>) {
        delayedTaskHandler.removeCallbacksAndMessages(null)
        navigator.replaceStack(stack)
    }

    /** Runs [task] after [delayMillis], unless the screen stack is replaced first. */
    fun runAfterDelay(delayMillis: Long, task: () -> Unit) {
        delayedTaskHandler.postDelayed(task, delayMillis)
    }

    fun signIn(email: String) {
        userEmail = email
        replaceStack(listOf(Screen.Home))
    }

    fun seedItems(count: Int) {
        require(count in 0..MAX_ITEM_COUNT) { "count must be from 0 to $MAX_ITEM_COUNT, got $count" }
        mutableItems.value = (1..count).toList()
    }

    fun deleteItem(item: Int) {
        mutableItems.value = mutableItems.value.orEmpty() - item
    }

    private companion object {
        const val INITIAL_ITEM_COUNT = 1_000
        const val MAX_ITEM_COUNT = 100_000
    }
}

/** Implemented by the `Application`, so that screens can get the state without depending on its package. */
interface AppStateOwner {
    val state: AppState
}

val Context.appState: AppState get() = (applicationContext as AppStateOwner).state

fun formatItemTitle(item: Int) = "Item $item"
