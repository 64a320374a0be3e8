"""The methods that deliver touch events, including `scroll`."""

from typing import Generic

from ...errors import BadRequest
from ...protocol.methods import gestures, scrolling
from ...protocol.methods.base import ActionResult
from ...protocol.methods.gestures import DragParams, LongPressParams, SwipeParams, TapAtParams
from ...protocol.selector import Selector
from .action_context import ActionContext
from .actionability import require_actionable, require_drop_target
from .method_group import MethodGroup, MethodRegistry
from .source import H

_DEFAULT_LONG_PRESS_MS = 600


class GestureMethods(MethodGroup, Generic[H]):
    def __init__(self, context: ActionContext[H]) -> None:
        self._context = context
        self._input = context.input

    def register_methods(self, registry: MethodRegistry) -> None:
        registry.add_method(gestures.TAP, self._handle_tap)
        registry.add_method(gestures.TAP_AT, self._handle_tap_at)
        registry.add_method(gestures.DOUBLE_TAP, self._handle_double_tap)
        registry.add_method(gestures.LONG_PRESS, self._handle_long_press)
        registry.add_method(gestures.SWIPE, self._handle_swipe)
        registry.add_method(gestures.DRAG, self._handle_drag)
        registry.add_method(scrolling.SCROLL, self._context.scroll)

    async def _handle_tap(self, selector: Selector) -> ActionResult:
        target = await self._context.resolve_target(selector, "tap")
        await self._input.tap(target)
        return ActionResult(success=True, element=target.element)

    async def _handle_tap_at(self, params: TapAtParams) -> ActionResult:
        if params.count == 2 and params.duration:
            raise BadRequest(f"count=2 cannot be combined with duration={params.duration:g}")
        await self._input.tap_at((params.x, params.y), params.count, params.duration)
        return ActionResult(success=True)

    async def _handle_double_tap(self, selector: Selector) -> ActionResult:
        target = await self._context.resolve_target(selector, "tap")
        await self._input.double_tap(target)
        return ActionResult(success=True, element=target.element)

    async def _handle_long_press(self, params: LongPressParams) -> ActionResult:
        target = await self._context.resolve_target(params, "tap")
        await self._input.long_press(target, params.duration or _DEFAULT_LONG_PRESS_MS)
        return ActionResult(success=True, element=target.element)

    async def _handle_swipe(self, params: SwipeParams) -> ActionResult:
        target = None if params.is_empty else await self._context.resolve_target(params, "tap")
        await self._input.swipe(target, params.direction, params.distance)
        return ActionResult(success=True, element=target and target.element)

    async def _handle_drag(self, params: DragParams) -> ActionResult:
        destination = Selector(target=params.to) if isinstance(params.to, str) else params.to or Selector()
        snapshot = await self._context.read_before_input()
        start = require_actionable(snapshot, params, "tap")
        await self._input.drag(start, require_drop_target(snapshot, destination), params.duration)
        return ActionResult(success=True, element=start.element)
