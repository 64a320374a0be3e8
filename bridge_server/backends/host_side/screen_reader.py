"""Reads snapshots from a `Source`, and answers queries from them."""

import asyncio
from time import monotonic
from typing import Generic

from ...errors import NoAnswer
from ...protocol.elements import Action, Element
from ...protocol.limits import MAX_CANDIDATES, MAX_ELEMENTS
from ...protocol.locator import MatchResult, locate_element
from ...protocol.methods.waits import WaitForIdleParams, WaitForIdleResult
from ...protocol.refusals import Refusal, RefusalCode
from ...protocol.selector import Selector
from .errors import RefusalError
from .ref_allocator import RefAllocator
from .source import H, Source, SourceSnapshot

#: Two frames. A screen that is unchanged after this interval is considered idle.
_IDLE_INTERVAL_SECONDS = 0.034


class ScreenReader(Generic[H]):
    def __init__(self, source: Source[H]) -> None:
        self.source = source
        self._ref_allocator = RefAllocator()

    async def read_snapshot(self) -> SourceSnapshot[H]:
        """Read the screen and assign its refs."""
        snapshot = await self.source.read_snapshot()
        if len(snapshot.entries) > MAX_ELEMENTS:
            raise RefusalError(RefusalCode.TOO_LARGE, f"the screen has more than {MAX_ELEMENTS} elements")
        return self._ref_allocator.assign_refs(snapshot)

    async def find_match(self, selector: Selector, action: Action | None = None) -> MatchResult:
        """Run the locator for a query. The outcome is `not_found` only if the source can prove the absence."""
        await self.source.require_searchable()
        result = locate_element((await self.read_snapshot()).elements, selector, action)
        if _is_not_found(result) and self.source.add_lookup(selector):
            result = locate_element((await self.read_snapshot()).elements, selector, action)
        if _is_not_found(result) and (reason := self.source.get_inconclusive_reason(selector)):
            return MatchResult(Refusal(code=RefusalCode.UNSUPPORTED, message=reason))
        return result

    async def reread_element(self, element: Element) -> Element | None:
        """Return the state of `element` after an input, or None. A failed read must not fail the delivered input."""
        try:
            snapshot = await self.read_snapshot()
        except (NoAnswer, RefusalError):
            return None
        return next((current for current in snapshot.elements if current.ref == element.ref), None)

    async def wait_for_idle(self, params: WaitForIdleParams) -> WaitForIdleResult:
        """Wait until two consecutive snapshots are equal, because these apps do not report pending work."""
        moving: list[Element] = []
        deadline = monotonic() + params.timeout / 1000
        before = await self.read_snapshot()
        while monotonic() < deadline:
            await asyncio.sleep(_IDLE_INTERVAL_SECONDS)
            after = await self.read_snapshot()
            previous = set(before.elements)
            moving = [
                element for element in after.elements if element not in previous and element.ref not in params.ignore
            ]
            if not moving and len(before.entries) == len(after.entries):
                return WaitForIdleResult(success=True, idle=True)
            before = after
        return WaitForIdleResult(success=True, moving=tuple(moving[:MAX_CANDIDATES]))


def _is_not_found(result: MatchResult) -> bool:
    return isinstance(result.outcome, Refusal) and result.outcome.code == RefusalCode.NOT_FOUND
