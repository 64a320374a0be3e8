"""Methods that read the screen."""

from typing import Annotated, Literal

from pydantic import Field

from ..elements import Action, Element, Model
from ..selector import Selector
from .base import ActionResult, Distance, Method, MethodGroup, MethodKind, NoParams, Result


class InspectParams(Model):
    off_screen: bool = False
    since: int | None = None
    changes_only: bool = False
    includePositions: bool = False  # noqa: N815 - flutter-skill's name


class ScreenSnapshot(Result):
    """The route, the size and the elements of the screen at one revision."""

    route: str | None = None
    width: int = 0
    height: int = 0
    revision: int | None = None
    error_count: int = 0
    active: bool = True
    unchanged: bool = False
    order: tuple[str, ...] = ()
    elements: tuple[Element, ...] = ()

    def merge_delta(self, since: "ScreenSnapshot") -> "ScreenSnapshot":
        """Return the full snapshot, reusing the element objects of `since` that the bridge omitted as unchanged.

        Raises:
            KeyError: `order` has a ref that neither snapshot contains.
        """
        if not self.unchanged and not self.order:
            return self
        elements = since.elements
        if self.order:
            elements_by_ref = {element.ref: element for element in (*elements, *self.elements)}
            elements = tuple(elements_by_ref[ref] for ref in self.order)
        return self.model_copy(update={"elements": elements, "unchanged": False, "order": ()})


class InspectInteractiveResult(Result):
    elements: tuple[Element, ...] = ()
    summary: str = ""


class FindElementParams(Selector):
    action: Action | None = None


class FindElementResult(ActionResult):
    found: bool = False
    count: int = 0
    #: As in `ScreenSnapshot`. None if the bridge does not report it here.
    active: bool | None = None


class GetTextResult(ActionResult):
    text: str | None = None


class ScreenshotParams(Model):
    scale: Annotated[float, Field(gt=0, le=4)] = 1
    maxWidth: Distance | None = None  # noqa: N815 - flutter-skill's name


class ScreenshotResult(Result):
    image: str = Field("", description="Base64.")
    format: Literal["png", "jpeg"] = "png"
    width: int = 0
    height: int = 0


INSPECT = Method("inspect", InspectParams, ScreenSnapshot, MethodKind.QUERY)
INSPECT_INTERACTIVE = Method("inspect_interactive", NoParams, InspectInteractiveResult, MethodKind.QUERY)
FIND_ELEMENT = Method("find_element", FindElementParams, FindElementResult, MethodKind.QUERY)
GET_TEXT = Method("get_text", Selector, GetTextResult, MethodKind.QUERY)
SCREENSHOT = Method("screenshot", ScreenshotParams, ScreenshotResult, MethodKind.QUERY)

GROUP = MethodGroup((INSPECT, INSPECT_INTERACTIVE, FIND_ELEMENT, GET_TEXT, SCREENSHOT))
