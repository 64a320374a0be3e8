package mobilebridge.compose

import mobilebridge.core.tree.ElementTree
import mobilebridge.core.tree.Role
import mobilebridge.core.tree.TreeNode

/**
 * Copies the name of [treeNode] to its enclosing control if it is a toggle's caption, a field's hint or a dialog's
 * title, which are separate texts in Compose. [ElementTree] does the same for buttons, rows and tabs.
 *
 * @return true if the control has the name of [treeNode] as a result
 */
internal fun copyNameToOwner(treeNode: TreeNode, tree: ElementTree): Boolean {
    if (treeNode.role != Role.TEXT && treeNode.role != Role.IMAGE) return false
    val owner = treeNode.ancestors.find { it.role != Role.GROUP } ?: return false
    val isText = treeNode.role == Role.TEXT
    when (owner.role) {
        Role.SWITCH, Role.CHECKBOX, Role.RADIO -> when {
            isText && owner.text == null -> owner.text = treeNode.text
            !isText && owner.label == null -> owner.label = treeNode.label
            else -> return false
        }

        // Text below the input line is supporting text, not a label.
        Role.FIELD, Role.SELECT -> when {
            !isText || treeNode.bounds.top > owner.bounds.center.y -> return false
            owner.label == null -> owner.label = treeNode.text
            else -> return owner.label == treeNode.text
        }

        Role.DIALOG -> {
            val isFirstInDialog = tree.nodes.last { it.role != Role.GROUP && it.role != Role.IMAGE } === owner
            if (isText && isFirstInDialog && owner.text == null) owner.text = treeNode.text else return false
        }

        else -> return false
    }
    return true
}
