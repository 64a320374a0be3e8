"""Methods that deliver touch events."""

from typing import Annotated

from pydantic import Field

from ..elements import Direction, Model
from ..limits import MAX_DURATION_MS
from ..selector import Selector
from .base import ActionResult, Distance, Method, MethodGroup, MethodKind, build_aliased_field

DurationMs = Annotated[float, Field(ge=0, le=MAX_DURATION_MS)]


class TapAtParams(Model):
    x: float
    y: float
    count: Annotated[int, Field(ge=1, le=2)] = 1
    duration: DurationMs | None = None


class LongPressParams(Selector):
    duration: DurationMs | None = None


class SwipeParams(Selector):
    direction: Direction = "up"
    distance: Distance = 300


class DragParams(Selector):
    key: str | None = build_aliased_field("key", "testID", "from_key")
    to: str | Selector | None = None
    to_key: str | None = None
    start_x: float | None = build_aliased_field("start_x", "startX")
    start_y: float | None = build_aliased_field("start_y", "startY")
    end_x: float | None = build_aliased_field("end_x", "endX")
    end_y: float | None = build_aliased_field("end_y", "endY")
    duration: DurationMs = 300


TAP = Method("tap", Selector, ActionResult, MethodKind.ACTION)
TAP_AT = Method("tap_at", TapAtParams, ActionResult, MethodKind.ACTION)
DOUBLE_TAP = Method("double_tap", Selector, ActionResult, MethodKind.ACTION)
LONG_PRESS = Method("long_press", LongPressParams, ActionResult, MethodKind.ACTION)
SWIPE = Method("swipe", SwipeParams, ActionResult, MethodKind.ACTION)
DRAG = Method("drag", DragParams, ActionResult, MethodKind.ACTION)

GROUP = MethodGroup((TAP, TAP_AT, DOUBLE_TAP, LONG_PRESS, SWIPE, DRAG))
