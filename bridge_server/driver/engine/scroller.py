"""Scrolls until an element is in view."""

from ...formatting.outline import MODAL_ROLES
from ...formatting.refusal import TIMED_OUT
from ...protocol.elements import OPPOSITE_DIRECTIONS, Bounds, Direction, Element
from ...protocol.methods.queries import INSPECT, FindElementResult, InspectParams
from ...protocol.methods.scrolling import SCROLL, ScrollParams
from ...protocol.refusals import Refusal, RefusalCode
from ...protocol.selector import Selector
from ..deadline import Deadline
from ..params_builder import build_params
from .app_connection import AppConnection
from .element_tracking import index_by_ref, iterate_ancestors
from .screen_reader import ScreenReader
from .selector_parser import call_with_selector_fallback, find_element

_MIN_SCROLL_DISTANCE = 2


class Scroller:
    def __init__(self, connection: AppConnection, screen_reader: ScreenReader) -> None:
        self._connection = connection
        self._screen_reader = screen_reader

    async def reveal_element(
        self, element: Element, cover: Element | None, deadline: Deadline, container: Element | None = None
    ) -> bool:
        """Scroll once to expose a clipped or covered element. Return False when scrolling cannot help.

        With `container`, only an element inside it is revealed.
        """
        if cover and cover.role in MODAL_ROLES:
            return False
        snapshot = await self._connection.send_query(INSPECT, InspectParams(off_screen=True), deadline)
        tree = index_by_ref(snapshot.elements)
        if element.ref not in tree:
            return False
        if container and all(ancestor.ref != container.ref for ancestor in iterate_ancestors(element, tree)):
            return False
        # Scrolling an ancestor of the cover would move the cover with the element.
        cover_ancestor_refs = {ancestor.ref for ancestor in iterate_ancestors(cover, tree)} if cover else set()
        content = tree[element.ref]
        for ancestor in iterate_ancestors(content, tree):
            if not ancestor.can_scroll or ancestor.ref in cover_ancestor_refs:
                continue
            if ancestor.visible:
                for direction, distance in _compute_centering_scrolls(content.bounds, ancestor.bounds):
                    if direction in ancestor.can_scroll:
                        params = ScrollParams(ref=ancestor.ref, direction=direction, distance=distance)
                        if (await self._connection.call_method(SCROLL, params, deadline)).moved:
                            await self._screen_reader.wait_for_idle(deadline)
                            return True
            content = ancestor
        return False

    async def search_element(
        self,
        until: Selector,
        scroller: Selector,
        direction: Direction | None,
        deadline: Deadline,
        container: Element | None = None,
    ) -> FindElementResult:
        """Scroll `scroller` until a match of `until` is visible. With no `direction`, search to both ends.

        With `container`, the element of `scroller`, no list outside it is scrolled to reveal a match.
        """
        directions = [direction or await self.find_forward_direction(scroller, deadline)]
        if not direction:
            directions.append(OPPOSITE_DIRECTIONS[directions[0]])
        while not (result := await find_element(self._connection, until, deadline)).found:
            if not directions or (result.error and result.error.code == RefusalCode.STALE_REF):
                break
            if not deadline.remaining_seconds:
                message = f"until was not found within {deadline.timeout_seconds:g} s, and the list has more content"
                return FindElementResult(success=False, error=Refusal(code=TIMED_OUT, message=message))
            if result.element and await self.reveal_element(result.element, None, deadline, container):
                continue
            params = build_params(ScrollParams, scroller, direction=directions[0])
            scroll_result = await call_with_selector_fallback(self._connection, SCROLL, params, deadline)
            if scroll_result.error:
                return FindElementResult(success=False, error=scroll_result.error)
            await self._screen_reader.wait_for_idle(deadline)
            if scroll_result.moved == 0:  # Not `at_end`: a list may load more content when it reaches its end.
                directions.pop(0)
        if result.found:  # Several visible matches are not an error here.
            return result.model_copy(update={"success": True, "error": None})
        message = "the element exists, but scrolling does not bring it into view"
        refusal = result.error or Refusal(code=RefusalCode.OFF_SCREEN, message=message)
        return result.model_copy(update={"success": False, "error": refusal})

    async def find_forward_direction(self, scroller: Selector, deadline: Deadline) -> Direction:
        """Return `down`, or `right` for a horizontal scroller: given `down`, a bridge would scroll its ancestor."""
        if not scroller.is_empty:
            element = (await find_element(self._connection, scroller, deadline, action="scroll")).element
            if element and element.can_scroll and {"up", "down"}.isdisjoint(element.can_scroll):
                return "right"
        return "down"


def _compute_centering_scrolls(content: Bounds, viewport: Bounds) -> list[tuple[Direction, float]]:
    (x, y), (center_x, center_y) = content.center, viewport.center
    scrolls: list[tuple[Direction, float]] = [
        ("down" if y > center_y else "up", abs(y - center_y)),
        ("right" if x > center_x else "left", abs(x - center_x)),
    ]
    return [(direction, distance) for direction, distance in scrolls if distance >= _MIN_SCROLL_DISTANCE]
