"""Views and controls. A view is modified only on the UI thread."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from bridge_server.protocol.elements import Action, Opaque

from . import styles
from .geometry import EMPTY_RECT, Point, Rect

Handler = Callable[[], object]


@dataclass(eq=False, kw_only=True)
class View:
    """A rectangle. A view with no role and no key is only for layout or decoration, and is not in the tree.

    `frame` is relative to the parent's content, and the parent clips it. Later children are drawn on top.
    """

    role: str | None = None
    key: str | None = None
    text: str | None = None
    label: str | None = None
    frame: Rect = EMPTY_RECT
    style: styles.ViewStyle = styles.PLAIN
    children: list["View"] = field(default_factory=list)
    hidden: bool = False
    enabled: bool = True
    reuse_count: int = 0
    """How many times it has been reused for other data."""
    on_tap: Handler | None = None
    on_long_press: Handler | None = None
    on_release: Callable[[Point, Point], object] | None = None
    """Receives the start and end points of a touch. No scroller intercepts a touch on a view that has this."""

    own_actions: ClassVar[tuple[Action, ...]] = ()

    @property
    def actions(self) -> tuple[Action, ...]:
        return self.own_actions or (("tap",) if self.on_tap or self.on_long_press else ())

    @property
    def content_offset(self) -> tuple[int, int]:
        """How far the content has scrolled left and up."""
        return 0, 0

    def get_state(self) -> dict[str, object]:
        """Return the element fields that are specific to this type of view."""
        return {}

    def get_hit_test_candidates(self, point: Point) -> Iterable["View"]:
        """Return the children that may contain `point`, which is in content coordinates, topmost first."""
        return reversed(self.children)

    def iterate_subtree(self) -> Iterator["View"]:
        """Yield this view and its descendants, except hidden ones."""
        if not self.hidden:
            yield self
            for child in self.children:
                yield from child.iterate_subtree()


class ViewBounds(NamedTuple):
    """A view and its bounds in screen coordinates."""

    view: View
    bounds: Rect


@dataclass(eq=False, kw_only=True)
class Field(View):
    role: str | None = "field"
    style: styles.ViewStyle = styles.FIELD
    content: str = ""
    caret: int = 0
    secure: bool = False
    focused: bool = False
    max_length: int | None = None
    on_change: Handler = lambda: None
    on_submit: Handler = lambda: None

    own_actions = ("tap", "enter_text")

    def get_state(self) -> dict[str, object]:
        if self.secure:
            return {"focused": self.focused, "secure": True, "filled": bool(self.content)}
        return {"focused": self.focused, "value": self.content}

    def replace_range(self, start: int, end: int, text: str) -> None:
        """Replace a range with as much of `text` as `max_length` allows, and call `on_change`."""
        before, after = self.content[: max(0, start)], self.content[end:]
        if self.max_length is not None:
            text = text[: self.max_length - len(before) - len(after)]
        self.content, self.caret = before + text + after, len(before + text)
        self.on_change()

    def insert_text(self, text: str) -> None:
        self.replace_range(self.caret, self.caret, text)

    def delete_backward(self) -> None:
        if self.caret:
            self.replace_range(self.caret - 1, self.caret, "")

    def move_caret(self, index: int) -> None:
        self.caret = min(max(index, 0), len(self.content))


@dataclass(eq=False, kw_only=True)
class Switch(View):
    role: str | None = "switch"
    checked: bool = False
    on_change: Handler = lambda: None

    own_actions = ("tap", "set_value")

    def __post_init__(self) -> None:
        self.on_tap = self.toggle_checked

    def get_state(self) -> dict[str, object]:
        return {"checked": self.checked}

    def toggle_checked(self) -> None:
        self.checked = not self.checked
        self.on_change()


@dataclass(eq=False, kw_only=True)
class Slider(View):
    """A slider over the integers from 0 to `maximum`."""

    role: str | None = "slider"
    value: int = 0
    maximum: int = 100
    on_change: Handler = lambda: None

    own_actions = ("set_value",)

    def get_state(self) -> dict[str, object]:
        return {"value": str(self.value), "min": 0, "max": self.maximum}

    def set_value(self, value: float) -> None:
        step = round(min(max(value, 0), self.maximum))
        if step != self.value:
            self.value = step
            self.on_change()


@dataclass(eq=False, kw_only=True)
class Spinner(View):
    role: str | None = "progress"

    def get_state(self) -> dict[str, object]:
        return {"busy": True}


@dataclass(eq=False, kw_only=True)
class WebView(View):
    """Shows a page whose content the bridge cannot read."""

    role: str | None = "opaque"
    style: styles.ViewStyle = styles.CARD
    page: str = ""

    def get_state(self) -> dict[str, object]:
        return {"opaque": Opaque(toolkit="WebView", remedy="take a screenshot and tap by coordinates")}


def create_text_view(
    content: str, style: styles.ViewStyle = styles.PLAIN, frame: Rect = EMPTY_RECT, key: str | None = None
) -> View:
    return View(role="text", text=content, style=style, frame=frame, key=key)
