"""Runs actions one at a time, so that each change of the screen is attributed to the action that caused it."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field
from functools import partial

from ...errors import NoAnswer, NoApp, Refused
from ...formatting.outcome import ActionEffects, format_effects, format_new_errors, format_read_failure
from ...formatting.outline import OutlineFormatter
from ...formatting.refusal import format_ignored_names
from ...formatting.screen_reporter import ScreenReporter
from ...formatting.summary import ActionSummary
from ...protocol.methods.base import Method, P, R
from ...protocol.methods.queries import ScreenSnapshot
from ...protocol.refusals import Refusal, RefusalCode
from ...protocol.screen_diff import compute_diff
from ...protocol.selector import Selector
from ..deadline import DEFAULT_TIMEOUT_MS, Deadline
from ..outcome import Outcome
from .app_connection import AppConnection
from .element_finder import ElementFinder
from .name_check import NameCheck, check_names
from .screen_reader import ScreenReader
from .scroller import Scroller
from .selector_parser import call_with_selector_fallback

#: An action with one of these refusals is retried until its timeout.
_TRANSIENT_REFUSAL_CODES = {
    RefusalCode.COVERED,
    RefusalCode.DISABLED,
    RefusalCode.MOVING,
    RefusalCode.INACTIVE,
    RefusalCode.NO_FOCUS,
    RefusalCode.BUSY,
}
#: So is one with these, if it names an element.
_TRANSIENT_SELECTOR_REFUSAL_CODES = {RefusalCode.NOT_FOUND, RefusalCode.OFF_SCREEN}

#: Raises if a delivered action did not have its stated effect.
EffectCheck = Callable[[Outcome, ActionEffects], None]


@dataclass(eq=False, repr=False)
class ActionExecutor:
    """Every `timeout` is in milliseconds, and starts when the action has acquired `action_lock`."""

    _connection: AppConnection
    _screen_reader: ScreenReader
    _finder: ElementFinder
    _scroller: Scroller
    _formatter: OutlineFormatter
    _reporter: ScreenReporter
    _create_deadline: Callable[[float | None], Deadline]
    #: Held by every call that changes the app, until its effects have been read.
    action_lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def call_under_lock(
        self, method: Method[P, R], params: P, timeout: float | None, *, setting_key: Hashable = None
    ) -> R:
        """Send an action or a setting without reading the screen. The next reply reports what it changed there."""
        async with self.action_lock:
            deadline = self._create_deadline(timeout)
            return await self._connection.call_until_accepted(method, params, deadline, setting_key=setting_key)

    async def send_action(
        self,
        method: Method[P, R],
        params: P,
        selector: Selector,
        timeout: float | None,
        summarize: Callable[[R], ActionSummary],
        *,
        check_effects: EffectCheck | None = None,
    ) -> Outcome:
        """Like `run_action`, for an action that is one request."""
        attempt = partial(call_with_selector_fallback, self._connection, method, params)
        return await self.run_action(attempt, selector, timeout, summarize, check_effects=check_effects)

    async def run_action(
        self,
        attempt: Callable[[Deadline], Awaitable[R]],
        selector: Selector,
        timeout: float | None,
        summarize: Callable[[R], ActionSummary],
        *,
        is_search: bool = False,
        check_effects: EffectCheck | None = None,
    ) -> Outcome:
        """Call `attempt` until the app accepts it, wait for the screen to settle, and report the effects.

        With `is_search`, `selector` need not match before the attempt. `check_effects` is skipped if the screen cannot
        be read afterwards.
        """
        async with self.action_lock:
            deadline = self._create_deadline(timeout)
            while True:
                # `go_back` and `open_link` must be able to leave a screen that is too large to read.
                before = await self._screen_reader.read_screen_or_empty(deadline)
                name_check = NameCheck() if is_search else await check_names(self._connection, selector, deadline)
                if not (refusal := name_check.refusal or (result := await attempt(deadline)).error):
                    break
                if not await self._prepare_retry(refusal, selector, deadline):
                    raise await self._finder.build_refusal_error(refusal, selector)
            if not result.success:
                raise Refused("the app refused the action without an error code")
            summary = summarize(result)
            headline = "\n".join([summary.text, *format_ignored_names(name_check.ignored_names, self._formatter)])
            try:
                effects = await self._read_effects(before)
            except (NoAnswer, NoApp, Refused) as error:  # The input was delivered, so the caller must not repeat it.
                return Outcome(format_read_failure(headline, error), summary.element, value=summary.value)
            outcome = self._build_outcome(headline, summary, effects)
            if check_effects:
                check_effects(outcome, effects)
            return outcome

    async def _prepare_retry(self, refusal: Refusal, selector: Selector, deadline: Deadline) -> bool:
        """Scroll to the element or wait, if either can resolve `refusal`. Return whether to make another attempt."""
        is_obscured = refusal.code in (RefusalCode.OFF_SCREEN, RefusalCode.COVERED)
        element = refusal.element if is_obscured and deadline.remaining_seconds else None
        if element and await self._scroller.reveal_element(element, refusal.cover, deadline):
            return True
        is_transient = refusal.code in _TRANSIENT_REFUSAL_CODES or (
            refusal.code in _TRANSIENT_SELECTOR_REFUSAL_CODES and not selector.is_empty
        )
        return is_transient and await deadline.wait_before_retry()

    async def _read_effects(self, before: ScreenSnapshot) -> ActionEffects:
        deadline = Deadline(DEFAULT_TIMEOUT_MS)
        after, idle_result = await self._screen_reader.wait_for_stable_screen(before, deadline)
        new_errors = await self._screen_reader.read_new_errors(after, deadline)
        diff = compute_diff(before.elements, after.elements)
        return ActionEffects(
            before, after, diff, idle_result, new_errors, self._connection.backend.unchecked_conditions
        )

    def _build_outcome(self, headline: str, summary: ActionSummary, effects: ActionEffects) -> Outcome:
        reported_element = summary.element if summary.has_element_state else None
        return Outcome(
            "\n".join([headline, *format_effects(effects, self._formatter, self._reporter, reported_element)]),
            element=summary.element,
            route=effects.after.route,
            diff=effects.diff,
            errors=effects.new_errors.errors,
            value=summary.value,
            error_lines=format_new_errors(effects.new_errors),
        )
