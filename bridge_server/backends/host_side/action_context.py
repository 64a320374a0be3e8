"""What the handlers of actions share: reading before an input, resolving a target, and scrolling."""

from contextlib import suppress
from typing import Generic

from ...protocol.elements import Action, Element
from ...protocol.methods.scrolling import ScrollParams, ScrollResult
from ...protocol.methods.waits import WaitForIdleParams
from ...protocol.refusals import Refusal, RefusalCode
from ...protocol.selector import Selector
from .actionability import require_actionable
from .errors import RefusalError, refuse_on_no_answer
from .input import Input
from .screen_reader import ScreenReader
from .source import H, SourceElement, SourceSnapshot

_DEFAULT_SCROLL_FRACTION = 0.75
#: The default distance when the screen height is unknown.
_FALLBACK_SCROLL_DISTANCE = 300
_SCROLL_IDLE_TIMEOUT_MS = 500


class ActionContext(Generic[H]):
    def __init__(self, screen_reader: ScreenReader[H], app_input: Input[H]) -> None:
        self.screen_reader = screen_reader
        self.input = app_input

    async def read_before_input(self) -> SourceSnapshot[H]:
        await self.input.require_available()
        with refuse_on_no_answer():
            return await self.screen_reader.read_snapshot()

    async def resolve_target(self, selector: Selector, action: Action) -> SourceElement[H]:
        """Return the actionable match of `selector`. Retry once if a lookup or a scroll may resolve the refusal."""
        try:
            return require_actionable(await self.read_before_input(), selector, action)
        except RefusalError as error:
            if not await self._prepare_retry(error.refusal, selector):
                raise
        return require_actionable(await self.read_before_input(), selector, action)

    async def scroll(self, params: ScrollParams) -> ScrollResult:
        """Scroll once. `moved` is 0 if the screen did not change, and otherwise None, as the distance is unknown."""
        before = await self.read_before_input()
        target = None if params.is_empty else require_actionable(before, params, "scroll")
        distance = params.distance or before.height * _DEFAULT_SCROLL_FRACTION or _FALLBACK_SCROLL_DISTANCE
        await self.input.scroll(before, target, params.direction, distance)
        is_unchanged = False
        with suppress(RefusalError):  # The input was delivered, and a refusal would make the driver send it again.
            await self.screen_reader.wait_for_idle(WaitForIdleParams(timeout=_SCROLL_IDLE_TIMEOUT_MS))
            is_unchanged = (await self.screen_reader.read_snapshot()).elements == before.elements
        if is_unchanged:
            self.input.record_unmoved_scroll(params.direction)
        return ScrollResult(success=True, element=target and target.element, moved=0 if is_unchanged else None)

    async def _prepare_retry(self, refusal: Refusal, selector: Selector) -> bool:
        if refusal.code == RefusalCode.NOT_FOUND:
            return self.screen_reader.source.add_lookup(selector)
        if refusal.code == RefusalCode.OFF_SCREEN and refusal.element and self.input.needs_scroll_into_view:
            return await self._scroll_into_view(refusal.element)
        return False

    async def _scroll_into_view(self, element: Element) -> bool:
        """Scroll to an element that is above or below the screen. Return whether the screen changed."""
        bounds, screen_height = element.bounds, (await self.read_before_input()).height
        is_above, is_below = bounds.y + bounds.height <= 0, 0 < screen_height <= bounds.y
        if not bounds.area or not (is_above or is_below):
            return False
        distance = bounds.center[1] - (screen_height or 2 * bounds.height) / 2
        with suppress(RefusalError):
            params = ScrollParams(direction="down" if distance > 0 else "up", distance=abs(distance))
            return (await self.scroll(params)).moved != 0
        return False
