"""Polls the app until an assertion holds. A result that is not evidence never passes."""

from collections.abc import Awaitable, Callable
from functools import partial

from ...errors import BadRequest, ExpectationFailed, NoApp, Refused
from ...formatting.assertion import format_failure, format_matches, format_removal_failure, get_removal_hint
from ...formatting.refusal import INACTIVE_MESSAGE
from ...protocol.elements import Element
from ...protocol.methods.base import NoParams, R
from ...protocol.methods.navigation import GET_ROUTE
from ...protocol.methods.queries import FindElementResult, ScreenSnapshot
from ...protocol.refusals import RefusalCode
from ...protocol.selector import Selector
from ..deadline import Deadline
from .app_engine import AppEngine
from .element_query import build_queries, find_matches
from .removal import find_removal_failure, has_redacted_name
from .selector_parser import is_conclusive


class AssertionPoller:
    """Runs one assertion. `expectation` completes "expected ...", as in `"Save" to be visible`.

    A restart during the wait fails the assertion. One that precedes the first response is harmless to most assertions,
    which then check the new process. It fails one with `expects_absence`, because a restart removes every element.
    """

    def __init__(
        self, engine: AppEngine, expectation: str, timeout: float | None, *, expects_absence: bool = False
    ) -> None:
        self._engine = engine
        self._connection = engine.connection
        self._deadline = engine.create_deadline(timeout)
        self._expectation = expectation
        self._expects_absence = expects_absence
        self._instance_id = engine.connection.health.instance_id if expects_absence else None
        self._restart_count: int | None = None

    async def wait_for_result(
        self, selector: Selector, predicate: Callable[[FindElementResult], bool], *, expects_removal: bool = False
    ) -> Element | None:
        """Look up `selector` until `predicate` accepts the result, and return its element."""
        formatter = self._engine.formatter
        queries = build_queries(selector, checks_properties=not self._expects_absence)
        while True:
            result = await self._read_state(partial(find_matches, self._connection, queries))
            removal_failure, is_met = None, predicate(result) and is_conclusive(result)
            if is_met and not self._expects_absence and self._is_sufficient_evidence(result):
                return result.element
            is_active = not result.error or result.error.code != RefusalCode.INACTIVE
            # While a match is still there, the screen is read for the history in which its removal is checked.
            if is_met or (expects_removal and result.found):
                screen = await self._read_screen()
                is_active = screen.active
                is_met = is_met and is_active and not _is_mostly_opaque(selector, result, screen)
                if is_met and self._expects_absence:
                    self._reject_redacted_name(selector)
                if is_met and expects_removal:
                    removal_failure = find_removal_failure(selector, result, screen, self._connection.history)
                if is_met and not removal_failure:
                    return result.element
            if not await self._deadline.wait_before_retry():
                break
        if not is_active or (is_conclusive(result) and not (await self._read_screen()).active):
            raise self._build_inactive_failure()
        if removal_failure:
            hint = get_removal_hint(removal_failure, formatter)
            raise self._build_failure(format_removal_failure(removal_failure, formatter), hint=hint)
        self._reject_redacted_name(selector)
        if result.error and not result.error.candidates:
            error = await self._engine.finder.build_refusal_error(result.error, selector)
            raise self._build_failure(error.message, hint=error.hint)
        raise self._build_failure(format_matches(result, formatter))

    async def wait_for_route(self, predicate: Callable[[str | None], bool]) -> None:
        """Read the route until `predicate` accepts it."""
        while True:
            route = (await self._read_state(partial(self._connection.call_method, GET_ROUTE, NoParams()))).route
            is_met = predicate(route)
            if is_met and (await self._read_screen()).active:
                return
            if not await self._deadline.wait_before_retry():
                break
        if is_met:
            raise self._build_inactive_failure()
        raise self._build_failure(self._engine.formatter.quote_text(route or ""))

    def _is_sufficient_evidence(self, result: FindElementResult) -> bool:
        """Whether reading the screen would add nothing.

        It would show that the app is active, and put the element in the history, where `to_be_gone` may need it.
        """
        return bool(result.active and result.element and self._connection.history.is_on_last_screen(result.element))

    async def _read_state(self, read: Callable[[Deadline], Awaitable[R]]) -> R:
        """Call `read`, retrying on `NoApp` until the deadline."""
        while True:
            try:
                result = await read(self._deadline)
                break
            except NoApp:
                if not await self._deadline.wait_before_retry():
                    raise
        restart_count, instance_id = self._connection.restart_count, self._connection.health.instance_id
        if self._restart_count not in (None, restart_count) or self._instance_id not in (None, instance_id):
            raise self._build_failure("the app restarted during the wait", "restarted")
        self._restart_count = restart_count
        return result

    async def _read_screen(self) -> ScreenSnapshot:
        try:
            return await self._read_state(self._engine.screen_reader.read_screen_or_empty)
        except Refused as error:
            if error.code != RefusalCode.INACTIVE:
                raise
            return ScreenSnapshot(success=False, active=False)

    def _reject_redacted_name(self, selector: Selector) -> None:
        if has_redacted_name(selector, self._connection.history):
            raise BadRequest(
                f"{self._engine.formatter.format_selector(selector)} has redacted text, which matches no element",
                hint="Name the element by its key or its ref alone.",
            )

    def _build_failure(self, actual: str, code: str | None = None, *, hint: str | None = None) -> ExpectationFailed:
        message = format_failure(self._expectation, self._deadline.timeout_seconds, actual)
        return ExpectationFailed(message, code, hint=hint)

    def _build_inactive_failure(self) -> ExpectationFailed:
        return self._build_failure(INACTIVE_MESSAGE, RefusalCode.INACTIVE.value)


def _is_mostly_opaque(selector: Selector, result: FindElementResult, screen: ScreenSnapshot) -> bool:
    """A miss proves nothing when opaque regions fill half of the screen or more."""
    if not result.error or result.error.code != RefusalCode.NOT_FOUND or not result.error.opaque or selector.scope:
        return False
    return sum(region.bounds.area for region in result.error.opaque) * 2 >= screen.width * screen.height
