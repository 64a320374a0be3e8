package mobilebridge.core.tree

/** Something that would receive a touch instead of its target. [node] is the closest listed node, if any. */
internal class Obstruction(val node: TreeNode?)

/**
 * The live object behind a [TreeNode]: a view, a virtual element of a view, or a node of another toolkit.
 *
 * Use it only on the UI thread. Callers make the checks under "Acting" in `protocol/README.md` before they send input,
 * and request only the actions in [TreeNode.actions].
 */
internal interface NodeHandle {
    /** Identifies the object across reads of the tree. It must live as long as the object, and is weakly referenced. */
    val identity: Any

    /** Identifies the data that a recycled row displays. When it changes, the row's ref becomes stale. */
    val bindingId: Any? get() = null

    /**
     * Returns null if this node itself would receive a touch at [point]. A descendant also counts as an obstruction.
     */
    fun findObstruction(point: Point, tree: ElementTree): Obstruction?

    /** Replaces the touch events of a tap, for the few nodes that touch events cannot reach. */
    val onTap: Runnable? get() = null

    /** Focuses the field and replaces its content. Returns false, without any effect, if it is not editable. */
    fun enterText(text: String): Boolean = false

    /** Returns the unmasked content of a secure field, for redaction only. Returns null if it cannot be read. */
    fun readEditorState(): EditorState? = null

    /** The distance between two adjacent values of a slider, or 0 if it is continuous. */
    val sliderStep: Double get() = 0.0

    /** Sets a slider to [number], which is within its range. Returns false, without any effect, if it cannot be set. */
    fun setSliderValue(number: Double): Boolean = false

    /** The option texts of a select. */
    val options: List<String> get() = emptyList()

    /** Selects the option at [index]. Returns false, without any effect, if that option is disabled. */
    fun selectOption(index: Int): Boolean = false

    /** Returns true for a scroll container on the axis of [direction], even if its content fits. */
    fun scrollsOnAxis(direction: Direction): Boolean = false

    fun canScroll(direction: Direction): Boolean = false

    /** True if the node scrolls by whole pages. Each call of [scroll] then moves one page. */
    val isPager: Boolean get() = false

    /** Scrolls by up to [distance] dp without animation, and returns the actual distance in dp. */
    fun scroll(direction: Direction, distance: Float): Float = 0f
}
