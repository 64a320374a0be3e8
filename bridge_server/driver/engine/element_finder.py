"""Looks up the element that a selector names, and explains a refusal."""

from ...errors import Refused
from ...formatting.outline import OutlineFormatter
from ...formatting.refusal import build_refusal_error
from ...protocol.elements import Element
from ...protocol.methods.queries import ScreenSnapshot
from ...protocol.refusals import Refusal, RefusalCode
from ...protocol.selector import Selector
from ..deadline import Deadline
from ..params_builder import require_name
from .app_connection import AppConnection
from .name_check import check_names
from .screen_reader import ScreenReader
from .selector_parser import find_element, is_conclusive


class ElementFinder:
    def __init__(self, connection: AppConnection, screen_reader: ScreenReader, formatter: OutlineFormatter) -> None:
        self._connection = connection
        self._screen_reader = screen_reader
        self._formatter = formatter

    async def wait_for_element(self, selector: Selector, deadline: Deadline) -> Element:
        """Return the only match of `selector`, retrying while there is none. Raise `Refused` for any other result."""
        while not (result := await find_element(self._connection, require_name(selector), deadline)).element:
            refusal = result.error or Refusal(code=RefusalCode.NOT_FOUND, message="nothing matches")
            if refusal.code not in (RefusalCode.NOT_FOUND, RefusalCode.BUSY) or not await deadline.wait_before_retry():
                raise await self.build_refusal_error(refusal, selector)
        if conflict := (await check_names(self._connection, selector, deadline)).refusal:
            raise await self.build_refusal_error(conflict, selector)
        return result.element

    async def count_matches(self, selector: Selector, deadline: Deadline) -> int:
        result = await find_element(self._connection, require_name(selector), deadline)
        if result.error and not is_conclusive(result):
            raise await self.build_refusal_error(result.error, selector)
        return result.count

    async def build_refusal_error(self, refusal: Refusal, selector: Selector, *, has_scrolled: bool = False) -> Refused:
        """Read the screen, and return the error for the `refusal` of a request for `selector`."""
        try:
            screen = await self._screen_reader.read_screen(Deadline(0))
        except Refused:
            screen = ScreenSnapshot(success=False)
        return build_refusal_error(refusal, selector, screen, self._formatter, has_scrolled=has_scrolled)
