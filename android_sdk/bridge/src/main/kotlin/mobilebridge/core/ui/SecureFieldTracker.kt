package mobilebridge.core.ui

import mobilebridge.core.logs.SecretRedactor
import mobilebridge.core.tree.ElementTree
import mobilebridge.core.tree.TreeNode
import java.util.WeakHashMap

/** Keeps [redactor] up to date with the content of secure fields. UI thread only, except [refreshFromAnyThread]. */
internal class SecureFieldTracker(
    private val toolkit: Toolkit,
    private val uiThread: UiThread,
    private val redactor: SecretRedactor,
) {
    /** Represents a field in the redactor, which must not retain a view. */
    private class TrackedField {
        var observedContent: String? = null
    }

    private val fieldsByIdentity = WeakHashMap<Any, TrackedField>()

    /**
     * Registers the content of each secure field in [tree] that has changed since it was last read. An unchanged
     * content must not replace a prediction, because Compose applies input a frame later.
     */
    fun observeFields(tree: ElementTree) {
        for (node in tree.trackedNodes) {
            if (!node.isSecure) continue
            val content = node.handle.readEditorState()?.text ?: continue
            val field = getTrackedField(node)
            if (content != field.observedContent) redactor.setFieldContent(field, content)
            field.observedContent = content
        }
    }

    /** Registers [text] before `enter_text` delivers it, because a listener may log it immediately. */
    fun registerEnteredText(text: String) = redactor.addSecret(text)

    /** Registers the [content] that a key press will produce in [node], before the key is delivered. */
    fun registerPrediction(node: TreeNode, content: String) = redactor.setFieldContent(getTrackedField(node), content)

    /** Makes the next read replace the prediction for [node], even if the app rejected the key press. */
    fun expirePrediction(node: TreeNode) {
        getTrackedField(node).observedContent = null
    }

    /**
     * Reads the secure fields before text leaves the bridge, since a real keyboard or the app may have changed them. If
     * the UI thread is blocked or the tree is unreadable, the known secrets remain in effect.
     */
    fun refreshFromAnyThread() {
        val refresh = { observeFields(toolkit.readTree()) }
        runCatching { if (uiThread.isCurrentThread) refresh() else uiThread.runTask(REFRESH_TIMEOUT_MILLIS, refresh) }
    }

    private fun getTrackedField(node: TreeNode) = fieldsByIdentity.getOrPut(node.handle.identity, ::TrackedField)

    private companion object {
        const val REFRESH_TIMEOUT_MILLIS = 250L
    }
}
