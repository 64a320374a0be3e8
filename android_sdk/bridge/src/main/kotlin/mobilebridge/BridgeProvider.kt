package mobilebridge

import android.content.ContentProvider
import android.content.ContentValues
import android.database.Cursor
import android.net.Uri

/** Starts the bridge before `Application.onCreate` if the app is debuggable. It provides no content. */
public class BridgeProvider : ContentProvider() {
    override fun onCreate(): Boolean {
        context?.let(MobileBridge.lifecycle::startDefaultServer)
        return true
    }

    override fun query(
        uri: Uri,
        columns: Array<String>?,
        where: String?,
        args: Array<String>?,
        order: String?,
    ): Cursor? = null

    override fun getType(uri: Uri): String? = null

    override fun insert(uri: Uri, values: ContentValues?): Uri? = null

    override fun delete(uri: Uri, where: String?, args: Array<String>?): Int = 0

    override fun update(uri: Uri, values: ContentValues?, where: String?, args: Array<String>?): Int = 0
}
