package mobilebridge.compose

import android.view.View
import androidx.compose.ui.layout.LayoutInfo
import androidx.compose.ui.semantics.SemanticsActions
import androidx.compose.ui.semantics.SemanticsNode
import androidx.compose.ui.semantics.SemanticsProperties
import mobilebridge.core.tree.Action
import mobilebridge.core.tree.Direction
import mobilebridge.core.tree.ElementTree
import mobilebridge.core.tree.NodeHandle
import mobilebridge.core.tree.Obstruction
import mobilebridge.core.tree.Point
import mobilebridge.core.tree.Role
import mobilebridge.core.tree.TreeNode
import mobilebridge.view.HitTester
import mobilebridge.view.dispatchAsUser
import mobilebridge.view.selfAndAncestors

/** The [NodeHandle] of a Compose layout. [semantics] is null only for a lazy list's row that has none. */
internal class ComposeHandle(
    private val geometry: ComposeGeometry,
    private val semantics: SemanticsNode? = null,
    private val scroller: ComposeScroller? = null,
) : NodeHandle {
    private val viewGeometry get() = geometry.viewGeometry
    private val layout get() = geometry.layout
    val view: View get() = viewGeometry.view

    override val identity: Any get() = layout

    /** Compose assigns a new ID to a layout when a lazy list reuses it. */
    override val bindingId: Any = layout.semanticsId

    fun createNode(role: Role, parent: TreeNode?): TreeNode =
        viewGeometry.createNode(this, role, parent, geometry.bounds, geometry.visibleBounds)
            .also { it.opacity *= geometry.opacity }

    /** Returns the layouts of this Compose view that would receive a touch at [point]. */
    fun findLayoutsAt(point: Point): List<LayoutInfo> {
        val x = (point.x - viewGeometry.bounds.left) * view.width / viewGeometry.bounds.width
        val y = (point.y - viewGeometry.bounds.top) * view.height / viewGeometry.bounds.height
        return ComposeReflection.hitTestLayouts(view, x, y)
    }

    override fun findObstruction(point: Point, tree: ElementTree): Obstruction? {
        HitTester.findObstruction(viewGeometry, point, tree)?.let { return it }
        val hits = findLayoutsAt(point).ifEmpty { return null }
        val receiverView = HitTester.findTouchReceiver(viewGeometry.window, point)
        val hostedViews = receiverView?.selfAndAncestors?.takeWhile { it !== view }?.toList().orEmpty()
        val receiver = hits.find { ComposeReflection.getViewHolder(it) in hostedViews } ?: hits.last()
        val ownPath = layout.selfAndAncestors.toList()
        val receiverPath = receiver.selfAndAncestors.toList()
        // Empty if the receiver is this layout or one of its ancestors.
        val receiverBranch = receiverPath.takeWhile { it !in ownPath }
        if (receiverBranch.isEmpty()) return null
        val branchNodes = (hostedViews + receiverBranch).mapNotNull(tree::get)
        val commonAncestor = receiverPath[receiverBranch.size]
        if (commonAncestor === layout) return branchNodes.find { Action.TAP in it.actions }?.let(::Obstruction)
        // A caption drawn over a button receives no pointer events, but it is not covered: it is what a user touches.
        val siblings = ComposeReflection.getZSortedChildren(commonAncestor)
        val isInFront =
            siblings.indexOf(ownPath[ownPath.indexOf(commonAncestor) - 1]) > siblings.indexOf(receiverBranch.last())
        return if (isInFront && tree[layout]?.actions.isNullOrEmpty()) null else Obstruction(branchNodes.firstOrNull())
    }

    override fun enterText(text: String) = ComposeTextFields.replaceText(view, checkNotNull(semantics), text)

    override fun readEditorState() = semantics?.let(ComposeTextFields::readEditorState)

    override val sliderStep: Double
        get() = checkNotNull(semantics).config[SemanticsProperties.ProgressBarRangeInfo].run {
            if (steps > 0) (range.endInclusive - range.start) / (steps + 1.0) else 0.0
        }

    override fun setSliderValue(number: Double): Boolean {
        val setProgress = checkNotNull(semantics).config[SemanticsActions.SetProgress].action ?: return false
        dispatchAsUser { setProgress(number.toFloat()) }
        return true
    }

    override fun scrollsOnAxis(direction: Direction) = scroller?.scrollsOnAxis(direction) == true

    override fun canScroll(direction: Direction) = scroller?.canScroll(direction) == true

    override val isPager: Boolean get() = scroller?.isPager == true

    override fun scroll(direction: Direction, distance: Float): Float {
        val density = viewGeometry.window.windowStack.density
        val pixels = maxOf(Math.round(distance * density), 1)
        var movedPixels = 0f
        dispatchAsUser { movedPixels = checkNotNull(scroller).scroll(direction, pixels) }
        return movedPixels / density
    }
}
