"""Container views: rows, scrollers, a list that recycles its rows, and a grid."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from bridge_server.protocol.elements import Direction

from .geometry import UNIT_VECTORS, Point, Rect
from .views import View

GAP = 8


def build_row(frame: Rect, *views: View) -> View:
    """Return a view that lays out `views` horizontally, in equal shares of `frame`."""
    pitch = (frame.width + GAP) // len(views)
    for index, view in enumerate(views):
        view.frame = Rect(index * pitch, 0, pitch - GAP, frame.height)
    return View(frame=frame, children=list(views))


@dataclass(eq=False, kw_only=True)
class Scroller(View):
    role: str | None = "list"
    horizontal: bool = False
    offset: int = 0

    own_actions = ("scroll",)

    @property
    def content_offset(self) -> tuple[int, int]:
        return (self.offset, 0) if self.horizontal else (0, self.offset)

    @property
    def directions(self) -> tuple[Direction, Direction]:
        return ("left", "right") if self.horizontal else ("up", "down")

    @property
    def viewport_length(self) -> int:
        return self.frame.width if self.horizontal else self.frame.height

    @property
    def content_length(self) -> int:
        return max((child.frame.right if self.horizontal else child.frame.bottom for child in self.children), default=0)

    def get_remaining_distance(self, direction: Direction) -> int:
        """Return how far the viewport can still move in `direction`, which must be one of `directions`."""
        return (
            self.offset
            if direction == self.directions[0]
            else max(0, self.content_length - self.viewport_length - self.offset)
        )

    def get_state(self) -> dict[str, object]:
        return {
            "can_scroll": tuple(direction for direction in self.directions if self.get_remaining_distance(direction))
        }

    def scroll_by(self, direction: Direction, distance: int) -> int:
        """Move the viewport by at most `distance`, and return the distance moved."""
        moved = min(distance, self.get_remaining_distance(direction))
        self.scroll_to(self.offset + moved * sum(UNIT_VECTORS[direction]))
        return moved

    def scroll_to(self, offset: int) -> None:
        self.offset = max(0, min(offset, self.content_length - self.viewport_length))


@dataclass(eq=False, kw_only=True)
class RecyclerList(Scroller):
    """A vertical list that has views only for the rows in its viewport. Items must be distinct."""

    items: Sequence[str]
    row_height: int
    create_row: Callable[[], View]
    bind_row: Callable[[View, str], object]
    _rows_by_item: dict[str, View] = field(default_factory=dict, init=False)
    _recycled_rows: list[View] = field(default_factory=list, init=False)

    def __post_init__(self) -> None:
        self.reload_rows()

    @property
    def content_length(self) -> int:
        return len(self.items) * self.row_height

    def reload_rows(self) -> None:
        self.scroll_to(self.offset)

    def scroll_to(self, offset: int) -> None:
        super().scroll_to(offset)
        first_index = self.offset // self.row_height
        visible_items = self.items[first_index : math.ceil((self.offset + self.viewport_length) / self.row_height)]
        self._recycled_rows += [row for item, row in self._rows_by_item.items() if item not in visible_items]
        self._rows_by_item = {item: self._rows_by_item.get(item) or self._obtain_row(item) for item in visible_items}
        self.children = list(self._rows_by_item.values())
        for position, row in enumerate(self.children, first_index):
            row.frame = Rect(0, position * self.row_height, self.frame.width, self.row_height)

    def _obtain_row(self, item: str) -> View:
        row = self._recycled_rows.pop() if self._recycled_rows else self.create_row()
        row.reuse_count += 1
        self.bind_row(row, item)
        return row


@dataclass(eq=False, kw_only=True)
class Grid(View):
    """Divides its frame among its children, in equal cells that are as close to square as possible."""

    def __post_init__(self) -> None:
        count, (_, _, width, height) = len(self.children), self.frame
        self._columns = min(count, math.ceil(math.sqrt(count * width / height)))
        self._cell = Rect(0, 0, width // self._columns, height // math.ceil(count / self._columns))
        self.frame = self.frame.offset_by(width % self._columns // 2, 0)._replace(
            width=self._columns * self._cell.width
        )
        for index, child in enumerate(self.children):
            row, column = divmod(index, self._columns)
            child.frame = self._cell.offset_by(column * self._cell.width, row * self._cell.height)

    def get_hit_test_candidates(self, point: Point) -> Iterable[View]:
        # Compute the cell directly. A linear search would make hit-testing all cells quadratic.
        index = int(point.y // self._cell.height) * self._columns + int(point.x // self._cell.width)
        return self.children[index : index + 1]
