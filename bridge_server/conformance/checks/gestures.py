"""Presses, scrolls, swipes and drags."""

import asyncio
import time

from bridge_server.protocol.methods.gestures import DOUBLE_TAP, DRAG, LONG_PRESS, SWIPE, TAP_AT
from bridge_server.protocol.methods.queries import GET_TEXT, INSPECT
from bridge_server.protocol.methods.scrolling import SCROLL
from bridge_server.protocol.refusals import RefusalCode

from ..assertions import assert_close, assert_equal, assert_not_none, assert_true
from ..check import Section
from ..protocol_context import ABSENT_KEY, POLL_INTERVAL_SECONDS
from ..reference_context import Event, ReferenceAppContext, build_tap_events, filter_elements, require_element

GESTURES = Section("methods.md#touching")


@GESTURES.add_behavior_check("double_tap.twice", screen="controls")
async def check_double_tap_twice(app: ReferenceAppContext) -> None:
    await app.expect_success(DOUBLE_TAP, key="counter_button")
    await app.expect_events(*build_tap_events("counter_button", "counter_button"))


@GESTURES.add_behavior_check("long_press.hold", screen="controls")
async def check_long_press_hold(app: ReferenceAppContext) -> None:
    reader = await app.open_client()

    async def hold_for_default_duration() -> None:
        press_task, read_count = asyncio.create_task(app.expect_success(LONG_PRESS, key="hold_target")), 0
        try:
            while read_count < 4 and not press_task.done():
                await asyncio.sleep(POLL_INTERVAL_SECONDS)
                await reader.send_request(GET_TEXT.name, key="counter_text")
                read_count += not press_task.done()
        finally:
            await press_task
        await app.expect_events(Event("long_press", "hold_target"))
        assert_true(read_count > 1, "the screen to be readable during the hold")

    async def hold_for_short_duration() -> None:
        start_time = time.monotonic()
        await app.expect_success(LONG_PRESS, key="hold_target", duration=100)
        assert_true(time.monotonic() - start_time > 0.09, "the hold to last for `duration`")
        await app.expect_events(*build_tap_events("hold_target"))

    await app.retry_timing_check(hold_for_default_duration)
    await app.retry_timing_check(hold_for_short_duration)


@GESTURES.add_behavior_check("tap_at.point", screen="controls")
async def check_tap_at_point(app: ReferenceAppContext) -> None:
    for key, topmost_key, count in (("twin_b", "twin_b", 1), ("covered_button", "overlay", 1), ("apple", "apple", 2)):
        x, y = (await app.get_bounds(key=key)).center
        result = await app.expect_success(TAP_AT, x=x, y=y, count=count)
        await app.expect_events(*build_tap_events(topmost_key) * count)
        assert_equal(assert_not_none(result.element, "`element`").key, topmost_key, "the key of `element`")

    await app.open_screen("home")
    await app.open_dialog()
    x, y = (await app.get_bounds(text="Cancel")).center
    await app.expect_success(TAP_AT, x=x, y=y)
    await app.expect_events(*build_tap_events("Cancel"))


@GESTURES.add_behavior_check("tap_at.params", screen="controls")
async def check_tap_at_params(app: ReferenceAppContext) -> None:
    x, y = (await app.get_bounds(key="twin_a")).center
    for name in ("count", "duration"):
        await app.expect_invalid_param(name, TAP_AT, x=x, y=y, count=2, duration=600)
    await app.expect_events()
    await app.expect_success(TAP_AT, x=x, y=y, count=2, duration=0)
    await app.expect_events(*build_tap_events("twin_a", "twin_a"))


async def _expect_shift(app: ReferenceAppContext, shifts: dict[str, tuple[float, float]], **params: object) -> None:
    """Scroll, and assert that the element with each text in `shifts` has moved by (x, y) once the screen is idle."""
    before = await app.read_tree()
    await app.expect_success(SCROLL, **params)
    await app.expect_events()
    after = await app.read_tree()
    for text, (x, y) in shifts.items():
        old_bounds, new_bounds = require_element(before, text=text).bounds, require_element(after, text=text).bounds
        assert_close(new_bounds.x - old_bounds.x, x, f"the change in the x of {text!r}")
        assert_close(new_bounds.y - old_bounds.y, y, f"the change in the y of {text!r}")


@GESTURES.add_behavior_check("scroll.moves", screen="controls")
async def check_scroll_moves(app: ReferenceAppContext) -> None:
    await _expect_shift(app, {"A2": (0, 0), "B2": (-70, 0)}, key="carousel_b", direction="right", distance=70)
    await _expect_shift(app, {"A2": (0, 0), "B2": (30, 0)}, text="B2", direction="left", amount=30)
    await _expect_shift(app, {"A2": (0, -40), "Twin": (0, -40)}, key="carousel_a", direction="down", distance=40)

    await app.open_screen("home")
    await _expect_shift(app, {"Item 6": (0, -150), "Controls": (0, 0)}, distance=150)
    await _expect_shift(app, {"Item 6": (0, 50)}, key="main_list", direction="up", distance=50)
    viewport = (await app.get_bounds(key="main_list")).height
    assert_close(
        (await app.expect_success(SCROLL)).moved, viewport * 0.75, "the default distance", tolerance=viewport // 10
    )

    await app.open_screen("grid?n=4")
    if not filter_elements(await app.read_tree(), role="list"):
        await app.expect_refusal(RefusalCode.UNSUPPORTED, SCROLL)


@GESTURES.add_behavior_check("scroll.end", screen="controls")
async def check_scroll_end(app: ReferenceAppContext) -> None:
    async def expect_scroll(direction: str, distance: int, at_end: bool) -> None:
        before = (await app.get_bounds(key="clipped_button")).y
        result = await app.expect_success(SCROLL, key="controls_scroll", direction=direction, distance=distance)
        await app.wait_for_idle()
        assert_close(result.moved, abs((await app.get_bounds(key="clipped_button")).y - before), "`moved`")
        assert_equal(result.at_end, at_end, "`at_end`")
        can_scroll_further = direction in (await app.find_element(key="controls_scroll")).can_scroll
        assert_equal(can_scroll_further, not at_end, f"whether `can_scroll` has {direction}")

    await expect_scroll("up", 100, at_end=True)
    await expect_scroll("down", 100, at_end=False)
    await expect_scroll("down", 50_000, at_end=True)
    assert_true((await app.find_element(key="clipped_button")).visible, "clipped_button to be visible at the end")
    await expect_scroll("down", 100, at_end=True)


@GESTURES.add_behavior_check("swipe.finger", screen="controls")
async def check_swipe_finger(app: ReferenceAppContext) -> None:
    x, _ = (await app.get_bounds(key="swipe_area")).center
    horizontal_direction = "right" if x < (await app.expect_success(INSPECT)).width / 2 else "left"
    await app.expect_success(SWIPE, key="swipe_area", direction=horizontal_direction, distance=5000)
    await app.expect_events(Event("swipe", "swipe_area", horizontal_direction))
    await app.expect_success(SWIPE, key="swipe_area", direction="down", distance=40)
    await app.expect_events(Event("swipe", "swipe_area", "down"))
    await app.expect_success(SWIPE, key="swipe_area", direction="down", distance=22)
    await app.expect_events()

    await app.open_screen("home")
    await app.expect_success(SWIPE)
    await app.expect_events()
    assert_true(
        not filter_elements(await app.read_tree(), text="Item 1", visible=True), "a swipe up to show what is below"
    )


@GESTURES.add_behavior_check("drag.moves", screen="controls")
async def check_drag_moves(app: ReferenceAppContext) -> None:
    (x, y), (to_x, to_y) = (
        (await app.get_bounds(key="drag_source")).center,
        (await app.get_bounds(key="drop_target")).center,
    )
    aliases: list[dict[str, object]] = [
        {"target": "Drag me", "to": "Drop here"},
        {"key": "drag_source", "to": {"key": "drop_target"}},
        {"from_key": "drag_source", "to_key": "drop_target"},
        {"start_x": x, "start_y": y, "end_x": to_x, "end_y": to_y},
        {"startX": x, "startY": y, "endX": to_x, "endY": to_y},
    ]
    for params in aliases:
        await app.expect_success(DRAG, **params, duration=50)
        await app.expect_events(Event("drop", "drag_source", "drop_target"))
    await app.expect_success(DRAG, key="drag_source", to="counter_text", duration=50)
    await app.expect_refusal(RefusalCode.OFF_SCREEN, DRAG, key="drag_source", to="clipped_button")
    await app.expect_events()


@GESTURES.add_behavior_check("drag.order", screen="controls")
async def check_drag_order(app: ReferenceAppContext) -> None:
    await app.expect_refusal(RefusalCode.DISABLED, DRAG, key="disabled_button", to=ABSENT_KEY)
    await app.expect_refusal(RefusalCode.COVERED, DRAG, key="covered_button", to="clipped_button")
    await app.expect_refusal(RefusalCode.NOT_FOUND, DRAG, key=ABSENT_KEY, end_x=-5, end_y=-5)
    await app.expect_refusal(RefusalCode.OFF_SCREEN, DRAG, start_x=-5, start_y=-5, to=ABSENT_KEY)
    await app.expect_refusal(RefusalCode.NOT_FOUND, DRAG, key="drag_source", to=ABSENT_KEY)
    await app.expect_events()
