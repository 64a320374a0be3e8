"""The method that moves a scroller's viewport."""

from bridge_server.protocol.elements import Direction
from bridge_server.protocol.methods.scrolling import SCROLL, ScrollParams, ScrollResult
from bridge_server.protocol.refusals import RefusalCode

from ..ui.layouts import Scroller
from .errors import build_element_refusal, build_refusal
from .method_group import MethodGroup, MethodRegistry
from .screen_reader import has_selector
from .tree import TreeNode


class ScrollMethods(MethodGroup):
    def register_methods(self, registry: MethodRegistry) -> None:
        registry.add_method(SCROLL, self._handle_scroll)

    async def _handle_scroll(self, params: ScrollParams) -> ScrollResult:
        has_target, direction = has_selector(params), params.direction
        async with self.action_runner.run_action():
            if has_target:
                node = self._find_enclosing_scroller(self.screen_reader.find_node(params, "scroll"), direction)
            else:
                node = self._find_largest_scroller(direction)
            self.checker.require_touch_point(node)
            scroller = node.view
            assert isinstance(scroller, Scroller)
            moved = scroller.scroll_by(direction, max(1, round(params.distance or scroller.viewport_length * 3 / 4)))
            self.display.thread.mark_changed()
        is_at_end = not scroller.get_remaining_distance(direction)
        return ScrollResult(success=True, element=node.element, moved=moved, at_end=is_at_end)

    def _find_enclosing_scroller(self, target: TreeNode, direction: Direction) -> TreeNode:
        """Return `target` or its nearest ancestor that scrolls in `direction`."""
        nodes_by_ref, node = self.screen_reader.read_tree().nodes_by_ref, target
        while not _can_scroll(node, direction):
            if not node.element.parent:
                reason = f"is not in anything that scrolls {direction}"
                raise build_element_refusal(target.element, RefusalCode.UNSUPPORTED, reason)
            node = nodes_by_ref[node.element.parent]
        return node

    def _find_largest_scroller(self, direction: Direction) -> TreeNode:
        scrollers = [
            node
            for node in self.screen_reader.read_tree().nodes.values()
            if _can_scroll(node, direction) and node.element.visible and not self.checker.is_covered(node)
        ]
        if not scrollers:
            raise build_refusal(RefusalCode.UNSUPPORTED, f"no visible, uncovered element scrolls {direction}")
        return max(scrollers, key=lambda node: node.element.bounds.area)


def _can_scroll(node: TreeNode, direction: Direction) -> bool:
    return isinstance(node.view, Scroller) and direction in node.view.directions
