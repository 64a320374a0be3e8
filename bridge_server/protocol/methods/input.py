"""Methods that type text, press keys and set the value of a control."""

from pydantic import Field

from ..elements import Model
from ..selector import Selector
from .base import ActionResult, Method, MethodGroup, MethodKind, Result

KEY_NAMES = (
    *("enter", "tab", "escape", "backspace", "delete", "space"),
    *("up", "down", "left", "right", "home", "end", "pageup", "pagedown"),
)


class EnterTextParams(Selector):
    text: str = Field(description="What to type, and never a selector.")

    @property
    def selector(self) -> Selector:
        """The selector of the field, which excludes `text`."""
        return self.model_copy(update={"text": None})


class EnterTextResult(ActionResult):
    value: str | None = None


class SetValueParams(Selector):
    value: bool | float | str


class SetValueResult(ActionResult):
    applied: bool | None = None


class PressKeyParams(Model):
    key: str


ENTER_TEXT = Method("enter_text", EnterTextParams, EnterTextResult, MethodKind.ACTION)
SET_VALUE = Method("set_value", SetValueParams, SetValueResult, MethodKind.ACTION)
PRESS_KEY = Method("press_key", PressKeyParams, Result, MethodKind.ACTION)

GROUP = MethodGroup((ENTER_TEXT, SET_VALUE, PRESS_KEY))
