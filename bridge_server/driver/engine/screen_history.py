"""The recent screens of one app process, which `to_be_gone` uses as evidence."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ...protocol.elements import OPPOSITE_DIRECTIONS, Direction, Element
from ...protocol.methods.base import ActionResult, Result
from ...protocol.methods.gestures import SwipeParams
from ...protocol.methods.input import PressKeyParams
from ...protocol.methods.queries import ScreenSnapshot
from ...protocol.methods.scrolling import ScrollParams

MAX_SCREEN_COUNT = 200
MAX_ELEMENT_COUNT = 10_000
#: The screens before and after an action are kept, however large they are.
_MIN_SCREEN_COUNT = 2
_MAX_RESULT_ELEMENT_COUNT = 200

_SCROLL_KEYS: dict[str, Direction] = {
    **dict.fromkeys(("up", "pageup", "home"), "up"),
    **dict.fromkeys(("down", "pagedown", "end"), "down"),
}


@dataclass
class HistoryEntry:
    screen: ScreenSnapshot
    #: The directions in which the host may have moved a viewport between this screen and the next.
    scroll_directions: set[Direction] = field(default_factory=set)

    @cached_property
    def refs(self) -> frozenset[str]:
        return frozenset(element.ref for element in self.screen.elements)


class ScreenHistory:
    """Holds references to snapshots and indexes them lazily, so recording does not iterate over elements."""

    def __init__(self) -> None:
        self._entries: deque[HistoryEntry] = deque()
        self._element_count = 0
        self._scroll_directions: set[Direction] = set()
        self._result_elements: deque[Element] = deque(maxlen=_MAX_RESULT_ELEMENT_COUNT)

    def __iter__(self) -> Iterator[HistoryEntry]:
        """Yield the screens, newest first, and then each element that a result reported, as a screen of its own."""
        yield from reversed(self._entries)
        for element in reversed(self._result_elements):
            yield HistoryEntry(ScreenSnapshot(success=True, elements=(element,)))

    def is_on_last_screen(self, element: Element) -> bool:
        return bool(self._entries) and element.ref in self._entries[-1].refs

    def record_screen(self, screen: ScreenSnapshot) -> None:
        if self._entries and _is_unchanged(self._entries[-1].screen, screen):
            return
        self._entries.append(HistoryEntry(screen, set(self._scroll_directions)))
        self._element_count += len(screen.elements)
        while len(self._entries) > MAX_SCREEN_COUNT or (
            self._element_count > MAX_ELEMENT_COUNT and len(self._entries) > _MIN_SCREEN_COUNT
        ):
            self._element_count -= len(self._entries.popleft().screen.elements)

    def record_action(self, params: object) -> None:
        """Record an action before it is sent.

        A scroll counts as in progress until another kind of action is sent, because a fling can outlast its reply.
        """
        direction = _get_scroll_direction(params)
        self._scroll_directions = self._scroll_directions | {direction} if direction else set()
        if self._entries:
            self._entries[-1].scroll_directions = set(self._scroll_directions)

    def record_result(self, result: Result) -> None:
        element = result.element if isinstance(result, ActionResult) else None
        if element and not (self._result_elements and self._result_elements[-1].ref == element.ref):
            self._result_elements.append(element)


def _is_unchanged(previous: ScreenSnapshot, screen: ScreenSnapshot) -> bool:
    """A backend that has no revisions builds new elements for each snapshot, so those are compared by value."""
    return previous.elements is screen.elements or (screen.revision is None and previous.elements == screen.elements)


def _get_scroll_direction(params: object) -> Direction | None:
    if isinstance(params, ScrollParams):
        return params.direction
    if isinstance(params, SwipeParams):
        return OPPOSITE_DIRECTIONS[params.direction]
    return _SCROLL_KEYS.get(params.key) if isinstance(params, PressKeyParams) else None
