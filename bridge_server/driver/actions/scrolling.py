"""Scrolling by a distance, or until an element is visible."""

from functools import partial

from ...formatting.summary import ActionSummary, summarize_scroll, summarize_scroll_search
from ...protocol.elements import Direction
from ...protocol.methods.queries import FindElementResult
from ...protocol.methods.scrolling import SCROLL, ScrollParams, ScrollResult
from ...protocol.refusals import RefusalCode
from ...protocol.selector import Selector
from ..deadline import Deadline
from ..engine.app_engine import AppEngine
from ..engine.selector_parser import call_with_selector_fallback, find_element
from ..outcome import Outcome
from ..params_builder import NO_SELECTOR, build_params, nest_selector, resolve_gesture_selector

_DEFAULT_SEARCH_TIMEOUT_MS = 30_000


async def scroll_by_distance(
    engine: AppEngine, selector: Selector, direction: Direction | None, distance: float | None, timeout: float | None
) -> Outcome:
    scroller = resolve_gesture_selector(selector)
    params = build_params(ScrollParams, scroller, direction=direction, distance=distance)

    async def attempt_scroll(deadline: Deadline) -> ScrollResult:
        nonlocal params
        if not direction:
            forward_direction = await engine.scroller.find_forward_direction(scroller, deadline)
            params = build_params(ScrollParams, params, direction=forward_direction)
        return await call_with_selector_fallback(engine.connection, SCROLL, params, deadline)

    def summarize_result(result: ScrollResult) -> ActionSummary:
        return summarize_scroll(engine.formatter, params.direction, result)

    return await engine.executor.run_action(attempt_scroll, scroller, timeout, summarize_result)


async def scroll_until_visible(
    engine: AppEngine, selector: Selector, until: Selector, direction: Direction | None, timeout: float | None
) -> Outcome:
    scroller, container = resolve_gesture_selector(selector), None
    if selector.is_empty and selector.scope:
        # `within` alone scopes `until`. It is also the scroller if it scrolls, which a row does not.
        until = nest_selector(until, scroller)
        scope_element = (await find_element(engine.connection, scroller, engine.create_deadline(timeout))).element
        if not scope_element or "scroll" not in scope_element.actions:
            scroller = NO_SELECTOR
    elif not scroller.is_empty:
        element = await engine.finder.wait_for_element(selector, engine.create_deadline(timeout))
        container = element if element.can_scroll else None

    async def attempt_search(deadline: Deadline) -> FindElementResult:
        result = await engine.scroller.search_element(until, scroller, direction, deadline, container)
        if result.error and result.error.code in (RefusalCode.NOT_FOUND, RefusalCode.OFF_SCREEN):
            # The whole list was searched, so a retry would not help.
            raise await engine.finder.build_refusal_error(result.error, until, has_scrolled=True)
        return result

    search_timeout = _DEFAULT_SEARCH_TIMEOUT_MS if timeout is None else timeout
    summarize = partial(summarize_scroll_search, engine.formatter, until)
    return await engine.executor.run_action(attempt_search, until, search_timeout, summarize, is_search=True)
