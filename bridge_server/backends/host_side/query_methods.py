"""The methods that read the screen or wait for it."""

from typing import Generic

from ...protocol.methods import queries, waits
from ...protocol.methods.queries import (
    FindElementParams,
    FindElementResult,
    GetTextResult,
    InspectParams,
    ScreenSnapshot,
)
from ...protocol.refusals import Refusal
from ...protocol.selector import Selector
from .actionability import require_match
from .method_group import MethodGroup, MethodRegistry
from .screen_reader import ScreenReader
from .source import H


class QueryMethods(MethodGroup, Generic[H]):
    def __init__(self, screen_reader: ScreenReader[H]) -> None:
        self._screen_reader = screen_reader

    def register_methods(self, registry: MethodRegistry) -> None:
        registry.add_method(queries.INSPECT, self._handle_inspect)
        registry.add_method(queries.FIND_ELEMENT, self._handle_find_element)
        registry.add_method(queries.GET_TEXT, self._handle_get_text)
        registry.add_method(waits.WAIT_FOR_IDLE, self._screen_reader.wait_for_idle)

    async def _handle_inspect(self, params: InspectParams) -> ScreenSnapshot:
        snapshot = await self._screen_reader.read_snapshot()
        return ScreenSnapshot(
            success=True,
            route=snapshot.route,
            width=snapshot.width,
            height=snapshot.height,
            error_count=snapshot.error_count,
            elements=tuple(element for element in snapshot.elements if element.visible or params.off_screen),
        )

    async def _handle_find_element(self, params: FindElementParams) -> FindElementResult:
        match = await self._screen_reader.find_match(params, params.action)
        if isinstance(match.outcome, Refusal):
            return FindElementResult(success=False, error=match.outcome, found=match.count > 0, count=match.count)
        return FindElementResult(
            success=True, element=match.outcome, found=match.count > 0, count=match.count, active=True
        )

    async def _handle_get_text(self, selector: Selector) -> GetTextResult:
        element = require_match(await self._screen_reader.find_match(selector))
        return GetTextResult(success=True, element=element, text=element.content)
