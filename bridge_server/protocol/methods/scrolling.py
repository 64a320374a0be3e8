"""The method that moves a scroller's viewport."""

from ..elements import Direction
from ..selector import Selector
from .base import ActionResult, Distance, Method, MethodGroup, MethodKind, build_aliased_field


class ScrollParams(Selector):
    direction: Direction = "down"
    distance: Distance | None = build_aliased_field("distance", "amount")


class ScrollResult(ActionResult):
    moved: float | None = None
    at_end: bool = False


SCROLL = Method("scroll", ScrollParams, ScrollResult, MethodKind.ACTION)

GROUP = MethodGroup((SCROLL,))
