package mobilebridge.compose

import android.view.View
import androidx.compose.foundation.gestures.ScrollableState
import androidx.compose.runtime.RecomposerInfo
import androidx.compose.runtime.collection.MutableVector
import androidx.compose.ui.geometry.Offset
import androidx.compose.ui.layout.LayoutCoordinates
import androidx.compose.ui.layout.LayoutInfo
import androidx.compose.ui.node.RootForTest
import androidx.compose.ui.platform.AndroidUiDispatcher
import androidx.compose.ui.semantics.AccessibilityAction
import androidx.compose.ui.semantics.SemanticsActions
import androidx.compose.ui.semantics.SemanticsNode
import androidx.compose.ui.semantics.SemanticsProperties
import androidx.compose.ui.semantics.SemanticsPropertyKey
import androidx.compose.ui.semantics.getOrNull
import androidx.compose.ui.text.AnnotatedString
import androidx.compose.ui.text.input.TextFieldValue
import mobilebridge.view.invokeGetter
import mobilebridge.view.isInstanceOf
import mobilebridge.view.readField
import mobilebridge.view.requireMethod
import kotlin.coroutines.ContinuationInterceptor

/**
 * Reflective access to Compose: internal APIs, and APIs newer than the version that the bridge compiles against.
 * Semantics do not expose transparency, hit testing or scrolled distance.
 */
internal object ComposeReflection {
    private const val UI_PACKAGE = "androidx.compose.ui"
    private const val POINTER_TYPE_TOUCH = 1
    private val PASSWORD_KEYBOARD_TYPES = setOf(7, 8)

    private val layoutNodeClass = Class.forName("$UI_PACKAGE.node.LayoutNode")
    private val coordinatorClass = Class.forName("$UI_PACKAGE.node.NodeCoordinator")
    private val hitTestResultConstructor = Class.forName("$UI_PACKAGE.node.HitTestResult").getConstructor()
    private val hitTestMethod = layoutNodeClass.requireMethod("hitTest")
    private val zSortedChildrenMethod = layoutNodeClass.requireMethod("getZSortedChildren")
    private val boundsCoordinatorMethod = SemanticsNode::class.java.requireMethod("findCoordinatorToGetBounds")
    private val viewHolderField = layoutNodeClass.requireField("interopViewFactoryHolder")
    private val layerField = coordinatorClass.requireField("layer")
    private val layerAlphaField = coordinatorClass.requireField("lastLayerAlpha")

    /** Null before Compose 1.6. */
    private val imeActionKey = SemanticsActions.invokeGetter("getOnImeAction") as SemanticsPropertyKey<*>?

    /** Null before Compose 1.7. */
    val isEditableKey = SemanticsProperties.invokeGetter("getIsEditable") as SemanticsPropertyKey<*>?

    /** Null before Compose 1.8. */
    private val inputTextKey = SemanticsProperties.invokeGetter("getInputText") as SemanticsPropertyKey<*>?

    /** Returns the coordinates of the semantics modifier within its layout, which determine the node's bounds. */
    fun getCoordinates(node: SemanticsNode) = boundsCoordinatorMethod.invoke(node) as LayoutCoordinates?

    /** Returns the alpha of the graphics layer at [coordinates], excluding ancestor layers. */
    fun getLayerAlpha(coordinates: LayoutCoordinates): Float =
        if (layerField.get(coordinates) == null) 1f else layerAlphaField.getFloat(coordinates)

    /** Returns the view group that wraps the hosted view, if [layout] is an `AndroidView`. */
    fun getViewHolder(layout: LayoutInfo) = viewHolderField.get(layout) as View?

    /**
     * Runs Compose's hit test at the pixel ([x], [y]) of [view], and returns the layouts hit, outermost first. An
     * `AndroidView` shares a touch with the layouts behind it, which follow it in the list.
     */
    fun hitTestLayouts(view: View, x: Float, y: Float): List<LayoutInfo> {
        val root = (view as RootForTest).semanticsOwner.unmergedRootSemanticsNode.layoutInfo
        val hits = hitTestResultConstructor.newInstance() as List<*>
        val pointerType: Any = if (hitTestMethod.parameterTypes[2] == Boolean::class.java) true else POINTER_TYPE_TOUCH
        hitTestMethod.invoke(root, (Offset(x, y) as Any).readField("packedValue"), hits, pointerType, true)
        return List(hits.size) { hits[it]?.readField("coordinator")?.invokeGetter("getLayoutNode") as LayoutInfo }
    }

    /** Returns the children of [layout] from back to front. */
    fun getZSortedChildren(layout: LayoutInfo): List<*> =
        (zSortedChildrenMethod.invoke(layout) as MutableVector<*>).asMutableList()

    fun getScrollState(node: SemanticsNode): ScrollableState? =
        node.layoutInfo.getModifierInfo().firstNotNullOfOrNull { it.modifier.readField("state") as? ScrollableState }

    /** Returns the distance in pixels between the starts of adjacent pages, or null if [state] is not a pager's. */
    fun getPageStride(state: ScrollableState): Int? = state.invokeGetter("getLayoutInfo")?.run {
        (invokeGetter("getPageSize") as? Int)?.plus(invokeGetter("getPageSpacing") as? Int ?: 0)
    }

    /** A field that reveals its password has no `Password` property, but still requests a password keyboard. */
    fun hasPasswordKeyboard(field: SemanticsNode): Boolean {
        val options = field.layoutInfo.getModifierInfo().firstNotNullOfOrNull {
            it.modifier.readField("imeOptions") ?: it.modifier.readField("keyboardOptions")
        } ?: getImeActionHandler(field)?.readField("\$imeOptions")
        return options?.readField("keyboardType") in PASSWORD_KEYBOARD_TYPES
    }

    /**
     * Returns the content of [field] before its visual transformation. Before Compose 1.8, that is available only in
     * the `TextFieldValue` that the `SetSelection` action has captured.
     */
    fun getInputText(field: SemanticsNode): String? {
        if (inputTextKey != null) return field.config.getOrNull(inputTextKey)?.toString()
        val setSelection = field.config.getOrNull(SemanticsActions.SetSelection)?.action
        return (setSelection?.readField("\$value") as? TextFieldValue)?.text
    }

    /** Returns the text of each `LinkAnnotation` (Compose 1.7 and later). */
    fun getLinkTexts(text: AnnotatedString): List<String> = (text.readField("annotations") as List<*>?).orEmpty()
        .filterIsInstance<AnnotatedString.Range<*>>()
        .filter { it.item?.isInstanceOf("$UI_PACKAGE.text.LinkAnnotation") == true && it.start < it.end }
        .map { text.text.substring(it.start, it.end) }

    /**
     * `RecomposerInfo.hasPendingWork` does not distinguish a recomposition from an animation, which may be infinite.
     */
    fun hasPendingRecomposition(info: RecomposerInfo): Boolean = info.readField("this$0")?.run {
        listOf("snapshotInvalidations", "compositionInvalidations")
            .any { readField(it)?.invokeGetter("isEmpty") == false }
    } ?: false

    /** Returns the coroutines that are suspended until the next frame. */
    fun getFrameAwaiters(info: RecomposerInfo): List<Any?> {
        val clock = info.readField("this$0")?.readField("broadcastFrameClock")
        val awaiters = (clock?.readField("queue") ?: clock)?.readField("awaiters")
        val awaiterList = awaiters as? List<*> ?: awaiters?.invokeGetter("asList") as? List<*>
        return awaiterList.orEmpty().map { it?.readField("continuation") }
    }

    /** Returns the coroutines that are queued to run. Just after a frame, these include animations. */
    fun getDispatchedCoroutines(): List<Any?> = AndroidUiDispatcher.Main[ContinuationInterceptor]?.run {
        synchronized(readField("lock") ?: this) { (readField("toRunTrampolined") as? List<*>)?.toList() }
    }.orEmpty()

    private fun getImeActionHandler(field: SemanticsNode) =
        (imeActionKey?.let { field.config.getOrNull(it) } as AccessibilityAction<*>?)?.action

    private fun Class<*>.requireField(name: String) = getDeclaredField(name).apply { isAccessible = true }
}

internal val LayoutInfo.selfAndAncestors: Sequence<LayoutInfo> get() = generateSequence(this) { it.parentInfo }
