"""Delivers input to a Flutter app, through the flutter_skill package.

Every touch is sent as coordinates. The package's `tap` calls a button's handler a second time after the touch, and its
other methods use the first widget that has a key or text, even on an offstage page.
"""

from typing import Any

from ...errors import OutcomeUnknown, RpcError
from ...protocol.elements import Direction
from ...protocol.methods.base import Method
from ...protocol.refusals import RefusalCode
from ..host_side.errors import RefusalError, refuse_on_no_answer
from ..host_side.input import Input, Point
from ..host_side.source import SourceElement, SourceSnapshot
from .connection import DartConnection
from .element_mapper import WidgetGeometry
from .messages import Isolate
from .source import DartSource
from .tree_reader import read_controls
from .vm_client import FLUTTER_SKILL_PREFIX
from .widgets import ROLES_BY_TYPE

Target = SourceElement[WidgetGeometry]

_INSTALL_HINT = (
    "Run `flutter pub add flutter_skill`, put `if (kDebugMode) FlutterSkillBinding.ensureInitialized();` "
    "before runApp, and restart the app."
)
_UNIT_VECTORS: dict[Direction, Point] = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
#: Flutter's `kTouchSlop`. A pointer that moves less than this taps instead of scrolling.
_TOUCH_SLOP = 18
_SWIPE_DURATION_MS = 160


class DartInput(Input[WidgetGeometry]):
    def __init__(self, connection: DartConnection, source: DartSource) -> None:
        self._connection = connection
        self._vm = connection.vm
        self._source = source

    def get_unchecked_conditions(self, method: Method[Any, Any]) -> str:
        return "whether the element was stable, and not under a keyboard or an overlay"

    async def require_available(self) -> None:
        await self._require_flutter_skill()

    async def tap(self, target: Target) -> None:
        await self._press_point(_get_touch_point(target))

    async def double_tap(self, target: Target) -> None:
        await self._press_point(_get_touch_point(target), count=2)

    async def long_press(self, target: Target, duration_ms: float) -> None:
        await self._press_point(_get_touch_point(target), duration_ms=duration_ms)

    async def tap_at(self, point: Point, count: int, duration_ms: float | None) -> None:
        await self.require_available()
        with refuse_on_no_answer():
            snapshot = await self._source.read_snapshot()
        x, y = point
        if not (0 <= x < snapshot.width and 0 <= y < snapshot.height):
            message = f"({x:g}, {y:g}) is outside the screen, which is {snapshot.width} by {snapshot.height} points"
            raise RefusalError(RefusalCode.OFF_SCREEN, message)
        await self._press_point(point, count, duration_ms)

    async def swipe(self, target: Target | None, direction: Direction, distance: float) -> None:
        if target:
            await self._swipe_from_point(_get_touch_point(target), direction, distance)
        else:
            await self._send_input("swipe", direction=direction, distance=distance)

    async def drag(self, start: Target, end: Target, duration_ms: float) -> None:
        await self._drag_pointer(_get_touch_point(start), _get_touch_point(end), duration_ms)

    async def enter_text(self, target: Target | None, text: str) -> None:
        selector = await self._build_field_selector(target) if target else {}
        reply = await self._send_input("enterText", text=text, **selector)
        if not target and reply.get("method") != "focused_field":  # The package reports success even so.
            raise RefusalError(RefusalCode.NO_FOCUS, "no field has the focus")
        if not reply.get("success"):
            raise RefusalError(RefusalCode.NOT_FOUND, "the field was removed before the text was entered")

    async def scroll(
        self, snapshot: SourceSnapshot[WidgetGeometry], target: Target | None, direction: Direction, distance: float
    ) -> None:
        scroller = _find_scroller(snapshot, target, direction)
        can_scroll = scroller.handle.can_scroll
        if can_scroll is None or can_scroll[direction]:  # At the end of the content, a swipe would pull to refresh.
            await self._swipe_from_point(_get_touch_point(scroller), direction, -(distance + _TOUCH_SLOP))

    async def go_back(self) -> None:
        if not (await self._send_input("goBack")).get("success"):
            raise RefusalError(RefusalCode.AT_ROOT, "the root navigator has no route to pop")

    async def _press_point(self, point: Point, count: int = 1, duration_ms: float | None = None) -> None:
        x, y = point
        if duration_ms:
            await self._send_input("longPressAt", x=x, y=y, duration=round(duration_ms))
        else:
            await self._send_input("tapAt", call_count=count, x=x, y=y)

    async def _swipe_from_point(self, start: Point, direction: Direction, distance: float) -> None:
        (x, y), (unit_x, unit_y) = start, _UNIT_VECTORS[direction]
        await self._drag_pointer(start, (x + unit_x * distance, y + unit_y * distance), _SWIPE_DURATION_MS)

    async def _drag_pointer(self, start: Point, end: Point, duration_ms: float) -> None:
        await self._send_input(
            "swipeCoordinates", startX=start[0], startY=start[1], endX=end[0], endY=end[1], duration=round(duration_ms)
        )

    async def _send_input(self, extension: str, call_count: int = 1, **params: object) -> Any:
        """Call an extension of flutter_skill `call_count` times, and return the last reply."""
        isolate = await self._require_flutter_skill()
        # The package's indicator overlay delays each touch, and displays typed text.
        if (disable_indicators := FLUTTER_SKILL_PREFIX + "disableIndicators") in isolate.extensions:
            await self._vm.call_isolate(isolate, disable_indicators)
        try:
            for _ in range(call_count):
                reply = await self._vm.call_isolate(isolate, FLUTTER_SKILL_PREFIX + extension, **params)
        except RpcError as error:
            raise OutcomeUnknown(f"flutter_skill's {extension} failed after it started: {error.message}") from None
        return reply

    async def _build_field_selector(self, field: Target) -> dict[str, Any]:
        """Return flutter_skill's parameters for `field`. Of several fields with equal bounds, the last is on top."""
        for control in reversed(await read_controls(self._vm, await self._require_flutter_skill())):
            if ROLES_BY_TYPE.get(control.type) == "field" and control.bounds == field.element.bounds:
                return {"ref": control.ref}
        if not field.element.key:
            message, hint = "flutter_skill cannot find this field", "Add a ValueKey<String> to the field."
            raise RefusalError(RefusalCode.UNSUPPORTED, message, field.element, hint=hint)
        return {"key": field.element.key}

    async def _require_flutter_skill(self) -> Isolate:
        if not (isolate := await self._connection.require_ui_isolate()).has_extensions(FLUTTER_SKILL_PREFIX):
            raise RefusalError(RefusalCode.UNSUPPORTED, "actions require the flutter_skill package", hint=_INSTALL_HINT)
        return isolate


def _get_touch_point(target: Target) -> Point:
    """Return the first of the protocol's touch points. The others need a hit test, which the app does not provide."""
    return target.handle.visible_bounds.center


def _find_scroller(snapshot: SourceSnapshot[WidgetGeometry], target: Target | None, direction: Direction) -> Target:
    """Return the innermost scroller on the axis of `direction` that contains `target`, or else the largest one."""
    if target:
        candidates = snapshot.get_self_and_ancestors(target)
    else:
        candidates = sorted(snapshot.entries, key=lambda entry: -entry.handle.visible_bounds.area)
    for candidate in candidates:
        element, can_scroll = candidate.element, candidate.handle.can_scroll
        is_on_axis = can_scroll is None or direction in can_scroll
        if element.role == "list" and element.visible and not element.covered and is_on_axis:
            return candidate
    message = f"no scroller supports direction={direction}"
    raise RefusalError(RefusalCode.UNSUPPORTED, message, target.element if target else None)
