package mobilebridge.core.ui

import mobilebridge.core.tree.Action
import mobilebridge.core.tree.ActionabilityChecker
import mobilebridge.core.tree.ElementTree
import mobilebridge.core.tree.Point
import mobilebridge.core.tree.Refusal
import mobilebridge.core.tree.RefusalCode
import mobilebridge.core.tree.Selector
import mobilebridge.core.tree.TreeNode

/** The state of the screen in the UI task that starts an action. */
internal class ActionContext(val tree: ElementTree, private val screenReader: ScreenReader) {
    val checker = ActionabilityChecker(tree)

    /** Returns the node for [selector], or throws the locator's refusal. [action] is null for a plain query. */
    fun requireNode(selector: Selector, action: Action?): TreeNode =
        checker.locator.locateNode(selector, action).result.getOrThrow()

    /** Like [ActionabilityChecker.requireTouchPoint], and then refuses with `moving` unless [node] is stable. */
    fun requireTouchPoint(node: TreeNode, ignoresKeyboard: Boolean = false, prefersName: Boolean = false): Point {
        val point = checker.requireTouchPoint(node, ignoresKeyboard, prefersName)
        if (!screenReader.isStable(node)) throw Refusal(RefusalCode.MOVING, "$node is moving", node)
        return point
    }
}
