"""The methods that deliver touch events."""

import asyncio
import math

from bridge_server.protocol.elements import Element
from bridge_server.protocol.methods import gestures
from bridge_server.protocol.methods.base import ActionResult
from bridge_server.protocol.methods.gestures import DragParams, LongPressParams, SwipeParams, TapAtParams
from bridge_server.protocol.selector import Selector

from ..ui.animation import FRAME_SECONDS
from ..ui.geometry import SCREEN, UNIT_VECTORS, Point
from ..ui.pointer import LONG_PRESS_SECONDS, Pointer
from .errors import InvalidParamsError
from .method_group import MethodGroup, MethodRegistry
from .screen_reader import has_selector, require_selector

_DEFAULT_LONG_PRESS_MS = LONG_PRESS_SECONDS * 1000 + 100
_SWIPE_DURATION_MS = 80
_MIN_MOVE_COUNT = 4


class GestureMethods(MethodGroup):
    def register_methods(self, registry: MethodRegistry) -> None:
        registry.add_method(gestures.TAP, self._press_element)
        registry.add_method(gestures.TAP_AT, self._handle_tap_at)
        registry.add_method(gestures.DOUBLE_TAP, self._handle_double_tap)
        registry.add_method(gestures.LONG_PRESS, self._handle_long_press)
        registry.add_method(gestures.SWIPE, self._handle_swipe)
        registry.add_method(gestures.DRAG, self._handle_drag)

    async def _handle_double_tap(self, selector: Selector) -> ActionResult:
        return await self._press_element(selector, count=2)

    async def _handle_long_press(self, params: LongPressParams) -> ActionResult:
        hold_ms = _DEFAULT_LONG_PRESS_MS if params.duration is None else params.duration
        return await self._press_element(params, hold_ms=hold_ms)

    async def _handle_tap_at(self, params: TapAtParams) -> ActionResult:
        if params.count == 2 and params.duration:
            raise InvalidParamsError(f"count=2 cannot be combined with duration={params.duration:g}")
        async with self.action_runner.run_action():
            point = self.checker.require_on_screen(Point(params.x, params.y))
            element = self.checker.find_element_at(point)
            await self._press_point(point, params.count, params.duration or 0)
        return _build_result(element)

    async def _handle_swipe(self, params: SwipeParams) -> ActionResult:
        source = params if has_selector(params) else SCREEN.center
        async with self.action_runner.run_action():
            element, start = self._resolve_source(source)
            unit_x, unit_y = UNIT_VECTORS[params.direction]
            x, y = start.x + unit_x * params.distance, start.y + unit_y * params.distance
            end = Point(min(max(x, 0), SCREEN.width - 1), min(max(y, 0), SCREEN.height - 1))
            await self._drag_pointer(start, end, _SWIPE_DURATION_MS)
        return _build_result(element)

    async def _handle_drag(self, params: DragParams) -> ActionResult:
        to = Selector(target=params.to) if isinstance(params.to, str) else params.to or Selector(key=params.to_key)
        source = _get_endpoint(params, params.start_x, params.start_y, "a selector, or start_x and start_y")
        destination = _get_endpoint(to, params.end_x, params.end_y, "to, or end_x and end_y")
        async with self.action_runner.run_action():
            element, start = self._resolve_source(source)
            await self._drag_pointer(start, self._resolve_destination(destination), params.duration)
        return _build_result(element)

    async def _press_element(self, selector: Selector, count: int = 1, hold_ms: float = 0) -> ActionResult:
        require_selector(selector)
        async with self.action_runner.run_action():
            element, point = self._resolve_source(selector)
            await self._press_point(point, count, hold_ms)
        return _build_result(element)

    def _resolve_source(self, source: Selector | Point) -> tuple[Element | None, Point]:
        if isinstance(source, Point):
            return None, self.checker.require_on_screen(source)
        node = self.screen_reader.find_node(source, "tap")
        return node.element, self.checker.require_touch_point(node)

    def _resolve_destination(self, destination: Selector | Point) -> Point:
        if isinstance(destination, Point):
            return self.checker.require_on_screen(destination)
        node = self.screen_reader.find_node(destination)
        self.checker.require_visible(node)
        return node.visible_bounds.center

    async def _press_point(self, point: Point, count: int, hold_ms: float) -> None:
        for _ in range(count):
            pointer = Pointer(self.display, point)
            if hold_ms:
                await self._wait_during_gesture(hold_ms)
            pointer.release(hold_ms / 1000)
            await (
                self.display.thread.wait_until_unblocked()
            )  # A handler that blocks the UI thread has not finished yet.

    async def _drag_pointer(self, start: Point, end: Point, duration_ms: float) -> None:
        pointer = Pointer(self.display, start)
        move_count = max(_MIN_MOVE_COUNT, math.ceil(duration_ms / 1000 / FRAME_SECONDS))
        for move_number in range(1, move_count + 1):
            await self._wait_during_gesture(duration_ms / move_count)
            pointer.move_to(start.interpolate_to(end, move_number / move_count))
        pointer.release()
        await self.display.thread.wait_until_unblocked()

    async def _wait_during_gesture(self, delay_ms: float) -> None:
        """Sleep, then return on the UI thread. A gesture that has started cannot be refused as `busy`."""
        await asyncio.sleep(delay_ms / 1000)
        await self.display.thread.wait_until_unblocked()
        self.display.advance_animations()


def _get_endpoint(selector: Selector, x: float | None, y: float | None, required_params: str) -> Selector | Point:
    if has_selector(selector):
        return selector
    if x is None or y is None:
        raise InvalidParamsError(f"drag requires {required_params}")
    return Point(x, y)


def _build_result(element: Element | None) -> ActionResult:
    return ActionResult(success=True, element=element) if element else ActionResult(success=True)
