"""Taps, swipes and drags."""

from functools import partial

from ...errors import BadRequest
from ...formatting.summary import summarize_drag, summarize_swipe, summarize_tap, summarize_tap_at
from ...protocol.elements import Direction
from ...protocol.methods import gestures
from ...protocol.selector import Selector
from ..engine.app_engine import AppEngine
from ..outcome import Outcome
from ..params_builder import NO_SELECTOR, build_params, require_name, resolve_gesture_selector

_MIN_HOLD_MS = 100
#: Both platforms treat a shorter movement as a tap.
_MIN_SWIPE_DISTANCE = 10


async def tap_element(
    engine: AppEngine, selector: Selector, count: int, hold: float | None, timeout: float | None
) -> Outcome:
    _validate_tap(count, hold)
    summarize = partial(summarize_tap, engine.formatter, count, hold)
    if hold:
        params = build_params(gestures.LongPressParams, require_name(selector), duration=hold)
        return await engine.executor.send_action(gestures.LONG_PRESS, params, selector, timeout, summarize)
    method = gestures.TAP if count == 1 else gestures.DOUBLE_TAP
    return await engine.executor.send_action(method, require_name(selector), selector, timeout, summarize)


async def tap_point(
    engine: AppEngine, x: float, y: float, count: int, hold: float | None, timeout: float | None
) -> Outcome:
    _validate_tap(count, hold)
    params = build_params(gestures.TapAtParams, x=x, y=y, count=count, duration=hold or None)
    summarize = partial(summarize_tap_at, engine.formatter, params)
    return await engine.executor.send_action(gestures.TAP_AT, params, NO_SELECTOR, timeout, summarize)


async def swipe_element(
    engine: AppEngine, selector: Selector, direction: Direction, distance: float | None, timeout: float | None
) -> Outcome:
    start = resolve_gesture_selector(selector)
    params = build_params(gestures.SwipeParams, start, direction=direction, distance=distance)
    if params.distance < _MIN_SWIPE_DISTANCE:
        raise BadRequest(f"distance is in points and must be at least {_MIN_SWIPE_DISTANCE}, got {params.distance:g}")
    summarize = partial(summarize_swipe, engine.formatter, direction)
    return await engine.executor.send_action(gestures.SWIPE, params, start, timeout, summarize)


async def drag_element(engine: AppEngine, selector: Selector, destination: Selector, timeout: float | None) -> Outcome:
    # Looked up first, so that a `not_found` error names the end that is missing.
    await engine.finder.wait_for_element(destination, engine.create_deadline(timeout))
    params = build_params(gestures.DragParams, require_name(selector), to=destination)
    summarize = partial(summarize_drag, engine.formatter)
    return await engine.executor.send_action(gestures.DRAG, params, selector, timeout, summarize)


def _validate_tap(count: int, hold: float | None) -> None:
    if count not in (1, 2):
        raise BadRequest(f"count must be 1 or 2, got {count}")
    if count == 2 and hold:
        raise BadRequest(f"count=2 cannot be combined with hold={hold:g}")
    if hold and hold < _MIN_HOLD_MS:
        message = f"hold is in milliseconds and must be at least {_MIN_HOLD_MS}, got {hold:g}"
        raise BadRequest(message, hint="A long press takes 500 ms or more.")
