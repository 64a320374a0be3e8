package mobilebridge.view

import android.view.View
import android.widget.TextView
import mobilebridge.core.tree.Action
import mobilebridge.core.tree.Direction
import mobilebridge.core.tree.EditorState
import mobilebridge.core.tree.ElementTree
import mobilebridge.core.tree.NodeHandle
import mobilebridge.core.tree.Obstruction
import mobilebridge.core.tree.Point

/** The [NodeHandle] of a view. */
internal class ViewHandle(private val geometry: ViewGeometry, override val bindingId: Any? = null) : NodeHandle {
    private val view: View get() = geometry.view

    override val identity: Any get() = view

    override fun findObstruction(point: Point, tree: ElementTree): Obstruction? =
        HitTester.findObstruction(geometry, point, tree) ?: findVirtualObstruction(point, tree)

    /** A link or a virtual node inside a control receives the touch instead of the control. */
    private fun findVirtualObstruction(point: Point, tree: ElementTree): Obstruction? {
        if (Action.TAP !in tree[view]?.actions.orEmpty()) return null
        val receiver = VirtualElements.findLinkAt(geometry, point)?.let(tree::get)
            ?: AccessibilityNodes.findControlAt(view, point, tree)
        return receiver?.let(::Obstruction)
    }

    override fun enterText(text: String) = TextInput.replaceText(view, text)

    override fun readEditorState() =
        (view as? TextView)?.run { EditorState(text.toString(), selectionStart, selectionEnd) }

    override val sliderStep: Double get() = SliderControls.getStep(view)

    override fun setSliderValue(number: Double) = SliderControls.setValue(view, number)

    override val options: List<String> get() = SelectControls.getOptions(view)

    override fun selectOption(index: Int): Boolean {
        if (!SelectControls.isOptionEnabled(view, index)) return false
        dispatchAsUser { SelectControls.selectOption(view, index) }
        return true
    }

    override fun scrollsOnAxis(direction: Direction) = ScrollController.scrollsOnAxis(view, direction)

    override fun canScroll(direction: Direction) = ScrollController.canScroll(view, direction)

    override val isPager: Boolean get() = ViewKind.fromView(view) == ViewKind.PAGER

    override fun scroll(direction: Direction, distance: Float): Float {
        val density = geometry.window.windowStack.density
        val pixels = maxOf(Math.round(distance * density), 1)
        var movedPixels = 0
        enterTouchMode(geometry.window)
        dispatchAsUser { movedPixels = ScrollController.scroll(view, direction, pixels) }
        return movedPixels / density
    }
}
