"""The description of one element on the screen."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

Action = Literal["tap", "enter_text", "set_value", "scroll"]
Direction = Literal["up", "down", "left", "right"]

OPPOSITE_DIRECTIONS: dict[Direction, Direction] = {"up": "down", "down": "up", "left": "right", "right": "left"}

ROLES = (
    *("button", "text", "field", "switch", "checkbox", "radio", "slider", "select", "tab", "link", "image"),
    *("progress", "item", "list", "dialog", "menu", "keyboard", "group", "opaque"),
)


class Model(BaseModel):
    """A message, or part of one. Its schema is built on first use, to reduce start-up time."""

    model_config = ConfigDict(frozen=True, defer_build=True, allow_inf_nan=False)


class Bounds(Model):
    """A rectangle on the screen, in points."""

    x: int
    y: int
    width: int
    height: int

    @property
    def center(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def area(self) -> int:
        return self.width * self.height


class Opaque(Model):
    """The toolkit of a region that the bridge cannot read, and how to work around that."""

    toolkit: str
    remedy: str


class Element(Model):
    """One element of the tree."""

    ref: str
    role: str
    bounds: Bounds
    parent: str | None = None
    key: str | None = None
    text: str | None = None
    label: str | None = None
    value: str | None = None
    min: float | None = None
    max: float | None = None
    actions: tuple[str, ...] = ()
    can_scroll: tuple[Direction, ...] = ()
    enabled: bool = True
    visible: bool = True
    checked: bool | None = None
    selected: bool = False
    focused: bool = False
    secure: bool = False
    filled: bool = False
    busy: bool = False
    covered: bool = False
    error: str | None = None
    opaque: Opaque | None = None

    @property
    def name(self) -> str | None:
        """The name that a user sees or hears: the text, or else the label."""
        return self.text or self.label

    @property
    def content(self) -> str | None:
        """The `text` that `get_text` returns, which is None for a secure field."""
        if self.secure:
            return None
        if self.role == "field":
            return self.value or ""
        return self.text or self.value or self.label or ""
