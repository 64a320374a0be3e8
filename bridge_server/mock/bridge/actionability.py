"""Whether an element can be touched, and where: the checks under "Acting" in `protocol/README.md`."""

from collections.abc import Iterator

from bridge_server.protocol.elements import Element
from bridge_server.protocol.refusals import RefusalCode

from ..ui.display import Display
from ..ui.geometry import SCREEN, Point, Rect
from ..ui.pointer import find_touch_receiver
from .errors import build_element_refusal, build_refusal, describe_element
from .tree import TreeNode, TreeReader

#: The middle of the 8-point strip along an edge that `act.sliver` requires to be touchable.
_EDGE_INSET = 4


def get_touch_points(bounds: Rect) -> Iterator[Point]:
    """Yield the 25 candidate touch points in `bounds`, center first (`protocol/vectors/touch-points.json`).

    The points are lazy because the locator may hit-test thousands of elements, and the first point usually hits.
    """
    for y_offset in _get_offsets(bounds.height):
        for x_offset in _get_offsets(bounds.width):
            yield Point(bounds.x + x_offset, bounds.y + y_offset)


def _get_offsets(size: int) -> tuple[float, ...]:
    inset = min(_EDGE_INSET, size / 4)
    return size / 2, size / 4, size * 3 / 4, inset, size - inset


class ActionabilityChecker:
    """Each `require_` method raises `RefusalError` if its condition does not hold. Use it only on the UI thread."""

    def __init__(self, display: Display, tree_reader: TreeReader) -> None:
        self._display = display
        self._tree_reader = tree_reader

    def require_touch_point(self, node: TreeNode) -> Point:
        """Return where to touch `node`, after the checks in the order of `act.order`."""
        self.require_visible(node)
        point = self.require_uncovered(node)
        self.require_enabled(node)
        self.require_stable(node)
        return point

    def require_editable(self, field: TreeNode) -> None:
        """Run the checks of `require_touch_point`, except that the keyboard does not cover the focused field."""
        self.require_visible(field)
        cover = self._find_cover(field) if field.element.focused else None
        if not (cover and cover.role == "keyboard"):
            self.require_uncovered(field)
        self.require_enabled(field)
        self.require_stable(field)

    def require_on_screen(self, point: Point) -> Point:
        if not SCREEN.contains_point(point):
            message = f"({point.x:g}, {point.y:g}) is outside the screen, which is {SCREEN.width} by {SCREEN.height}"
            raise build_refusal(RefusalCode.OFF_SCREEN, f"{message} points")
        return point

    def require_visible(self, node: TreeNode) -> None:
        if not node.element.visible:
            raise build_element_refusal(node.element, RefusalCode.OFF_SCREEN, "is scrolled out of view")

    def require_uncovered(self, node: TreeNode) -> Point:
        if point := self.find_touch_point(node):
            return point
        element = node.element.model_copy(update={"covered": True})
        if cover := self._find_cover(node):
            reason = f"is under {describe_element(cover)}"
            raise build_element_refusal(element, RefusalCode.COVERED, reason, cover=cover)
        raise build_element_refusal(element, RefusalCode.COVERED, "is under a view that is not in the tree")

    def require_enabled(self, node: TreeNode) -> None:
        if not node.element.enabled:
            raise build_element_refusal(node.element, RefusalCode.DISABLED, "is disabled")

    def require_stable(self, node: TreeNode) -> None:
        if node.is_moving:
            raise build_element_refusal(node.element, RefusalCode.MOVING, "is still moving")

    def is_covered(self, node: TreeNode) -> bool:
        return node.element.covered or (node.element.visible and not self.find_touch_point(node))

    def find_touch_point(self, node: TreeNode) -> Point | None:
        """Return the first candidate point that hits `node`, preferring one that no tappable descendant consumes."""
        is_tappable, fallback = "tap" in node.element.actions, None
        for point in get_touch_points(node.visible_bounds):
            hit_path = self._display.hit_test(point)
            if is_tappable and (receiver := find_touch_receiver(hit_path)) and receiver.view is node.view:
                return point
            if any(hit.view is node.view for hit in hit_path):
                if not is_tappable:
                    return point
                fallback = fallback or point
        return fallback

    def find_element_at(self, point: Point) -> Element | None:
        """Return the innermost element that a touch at `point` hits."""
        nodes = self._tree_reader.read_tree().nodes
        hit_path = self._display.hit_test(point)
        return next((nodes[hit.view].element for hit in reversed(hit_path) if hit.view in nodes), None)

    def _find_cover(self, node: TreeNode) -> Element | None:
        modal = self._display.modal
        if modal and node.element.covered:
            return self._tree_reader.read_tree().nodes[modal].element
        return self.find_element_at(node.visible_bounds.center)
