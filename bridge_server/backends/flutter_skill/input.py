"""Delivers input through one of flutter-skill's SDKs."""

from typing import Any

from ...errors import RpcError
from ...protocol.elements import OPPOSITE_DIRECTIONS, Direction
from ...protocol.methods.base import Method
from ...protocol.methods.gestures import TAP_AT
from ...protocol.methods.input import PRESS_KEY
from ...protocol.methods.navigation import GO_BACK
from ...protocol.methods.tools import CALL_TOOL
from ...protocol.refusals import RefusalCode
from ..host_side.errors import RefusalError, refuse_on_no_answer
from ..host_side.input import Input, Point
from ..host_side.source import SourceElement, SourceSnapshot
from .client import FlutterSkillClient
from .dialects import Dialect
from .element_mapper import SdkHandle
from .messages import SdkElement
from .source import FlutterSkillSource

Target = SourceElement[SdkHandle]

_FORWARD_DIRECTIONS = ("down", "right")
_DEFAULT_UNCHECKED_CONDITIONS = "whether the element was on screen, uncovered and stable"
_UNCHECKED_CONDITIONS: dict[Method[Any, Any], str | None] = {
    CALL_TOOL: None,
    GO_BACK: "whether there was a screen to go back to",
    PRESS_KEY: "whether a field had the focus",
    TAP_AT: "which element is at that point",
}


class FlutterSkillInput(Input[SdkHandle]):
    # No SDK reports which scroller contains an element.
    needs_scroll_into_view = True

    def __init__(self, client: FlutterSkillClient, source: FlutterSkillSource) -> None:
        self._client = client
        self._dialect = client.dialect
        self._source = source
        #: For an SDK that scrolls to an offset: the offset that the host last set, by route, key and axis.
        self._offsets: dict[tuple[str | None, str | None, Direction], float] = {}
        self._offsets_before_scroll = self._offsets

    def get_unchecked_conditions(self, method: Method[Any, Any]) -> str | None:
        return _UNCHECKED_CONDITIONS.get(method, _DEFAULT_UNCHECKED_CONDITIONS)

    async def tap(self, target: Target) -> None:
        if self._dialect.omits_text and not target.element.actions:
            # A touch event propagates from plain text to its clickable row. The SDK's `tap` is a click, which does not.
            x, y = target.handle.touch_point
            await self._client.send_action("tap_at", x=x, y=y)
        else:
            await self._client.send_action("tap", **await self._build_selector(target, "key", "text", "ref"))

    async def double_tap(self, target: Target) -> None:
        await self._client.send_action("double_tap", **await self._build_selector(target, "key", "ref"))

    async def long_press(self, target: Target, duration_ms: float) -> None:
        selector = await self._build_selector(target, "key", "ref")
        await self._client.send_action("long_press", **selector, duration=duration_ms)

    async def tap_at(self, point: Point, count: int, duration_ms: float | None) -> None:
        x, y = point
        if x < 0 or y < 0:
            raise RefusalError(RefusalCode.OFF_SCREEN, f"({x:g}, {y:g}) is outside the screen")
        if count > 1:
            raise RefusalError(RefusalCode.UNSUPPORTED, f"this app's SDK does not support tap_at with count={count}")
        await self._client.send_action("long_press_at" if duration_ms else "tap_at", x=x, y=y, duration=duration_ms)

    async def swipe(self, target: Target | None, direction: Direction, distance: float) -> None:
        if self._dialect.scrolls_to_offset:
            with refuse_on_no_answer():
                snapshot = await self._source.read_snapshot()
            await self._scroll_to_offset(snapshot.route, target, OPPOSITE_DIRECTIONS[direction], distance)
        elif self._dialect.is_swipe_scroll_alias:
            await self._send_movement("scroll", target, OPPOSITE_DIRECTIONS[direction], distance)
        else:
            await self._send_movement("swipe", target, direction, distance)

    async def drag(self, start: Target, end: Target, duration_ms: float) -> None:
        (start_x, start_y), (end_x, end_y) = start.handle.touch_point, end.handle.touch_point
        # The SDKs differ in which of the two naming styles they read.
        camel_case = {"startX": start_x, "startY": start_y, "endX": end_x, "endY": end_y}
        snake_case = {"start_x": start_x, "start_y": start_y, "end_x": end_x, "end_y": end_y}
        await self._client.send_action("drag", **camel_case, **snake_case, duration=duration_ms)

    async def enter_text(self, target: Target | None, text: str) -> None:
        if not target:  # The SDK would interpret `text` as a selector.
            message = "this app's SDK does not report which field has the focus"
            raise RefusalError(RefusalCode.UNSUPPORTED, message, hint="Pass a selector for the field.")
        selector = await self._build_selector(target, "key", "ref")
        try:
            await self._client.send_action("enter_text", **selector, text=text)
        except RpcError as error:
            raise RefusalError(error.code, error.message) from None

    async def scroll(
        self, snapshot: SourceSnapshot[SdkHandle], target: Target | None, direction: Direction, distance: float
    ) -> None:
        if self._dialect.scrolls_to_offset:
            await self._scroll_to_offset(snapshot.route, target, direction, distance)
        else:
            await self._send_movement("scroll", target, direction, distance)

    def record_unmoved_scroll(self, direction: Direction) -> None:
        if direction in _FORWARD_DIRECTIONS:  # The new offset is past the end of the content.
            self._offsets = self._offsets_before_scroll

    async def _send_movement(self, method: str, target: Target | None, direction: Direction, distance: float) -> None:
        selector = await self._build_selector(target, "key") if target else {}
        await self._client.send_action(method, **selector, direction=direction, distance=round(distance) or 1)

    async def _scroll_to_offset(
        self, route: str | None, target: Target | None, direction: Direction, distance: float
    ) -> None:
        selector = await self._build_selector(target, "key") if target else {}
        forward = direction if direction in _FORWARD_DIRECTIONS else OPPOSITE_DIRECTIONS[direction]
        scroller = route, selector.get("key"), forward
        offset = max(0, self._offsets.get(scroller, 0) + (distance if direction == forward else -distance))
        # The SDK scrolls forward to the offset `distance`, and backward to the start.
        sdk_direction = forward if offset else OPPOSITE_DIRECTIONS[forward]
        await self._client.send_action("scroll", **selector, direction=sdk_direction, distance=offset or 1)
        self._offsets_before_scroll, self._offsets = self._offsets, self._offsets | {scroller: offset}

    async def _build_selector(self, target: Target, *accepted_params: str) -> dict[str, str]:
        """Return a selector, made of one of `accepted_params`, that the SDK resolves to `target`.

        The SDKs act on the first match and accept substrings, so each name is first verified with `find_element`.
        """
        handle, dialect = target.handle, self._dialect
        for field_name, param_name in dialect.selector_params.items():
            if param_name in accepted_params and (name := handle.unique_names.get(field_name)):
                selector = {param_name: name}
                if dialect.is_dom and field_name == "key":
                    selector["selector"] = _build_css_id_selector(name)
                with refuse_on_no_answer():
                    found = await self._client.find_element(selector)
                if found and _is_same_element(found, handle.sdk_element, dialect):
                    return selector
        if handle.sdk_ref and "ref" in accepted_params:
            return {"ref": handle.sdk_ref}
        message = "flutter-skill's SDK cannot distinguish the element from another one"
        raise RefusalError(RefusalCode.UNSUPPORTED, message, target.element, hint="Add a unique key to the element.")


def _build_css_id_selector(element_id: str) -> str:
    escaped_id = "".join(f"\\{ord(character):x} " for character in element_id)
    return f'[id="{escaped_id}"]'


def _is_same_element(found: SdkElement, expected: SdkElement, dialect: Dialect) -> bool:
    if found == SdkElement():  # The SDK reported a match without describing it.
        return True
    if found.get_key(dialect) != expected.get_key(dialect) or found.visible is False:
        return False
    # The frame of a SwiftUI view differs from that of its backing view.
    has_same_bounds = found.bounds in (None, expected.bounds) or expected.type == "SwiftUI"
    return has_same_bounds and bool(expected.get_key(dialect) or (found.text or None) == (expected.text or None))
