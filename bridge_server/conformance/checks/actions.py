"""An action succeeds only if a user could perform it, and a refused action has no effect."""

import asyncio

from bridge_server.protocol.elements import Bounds
from bridge_server.protocol.methods.gestures import DOUBLE_TAP, LONG_PRESS, SWIPE, TAP, TAP_AT
from bridge_server.protocol.methods.input import ENTER_TEXT, SET_VALUE
from bridge_server.protocol.methods.queries import FIND_ELEMENT, GET_TEXT, INSPECT
from bridge_server.protocol.methods.scrolling import SCROLL
from bridge_server.protocol.refusals import Refusal, RefusalCode

from ..assertions import assert_close, assert_equal, assert_not_none, assert_true
from ..blocked_ui import observe_blocked_ui
from ..check import Section
from ..protocol_context import ABSENT_KEY, ProtocolContext, get_result, parse_result
from ..reference_context import (
    EMAIL,
    WRONG_PASSWORD,
    Event,
    ReferenceAppContext,
    build_tap_events,
    filter_elements,
    find_descendants,
    require_element,
)
from ..rpc_client import get_refusal_code

REFUSALS = Section("README.md#refusals")
ACTIONS = Section("README.md#acting")

REFUSAL_CODES_BY_KEY = {
    "clipped_button": RefusalCode.OFF_SCREEN,
    "covered_button": RefusalCode.COVERED,
    "disabled_button": RefusalCode.DISABLED,
}


async def _expect_all_gestures_refused(app: ReferenceAppContext, key: str) -> Refusal:
    refusal = await app.expect_refusal(REFUSAL_CODES_BY_KEY[key], TAP, key=key)
    for method in app.filter_supported(DOUBLE_TAP, LONG_PRESS, SWIPE):
        await app.expect_refusal(REFUSAL_CODES_BY_KEY[key], method, key=key)
    await app.expect_events()
    return refusal


@REFUSALS.add_protocol_check("refusal.shape")
async def check_refusal_shape(context: ProtocolContext) -> None:
    await context.expect_refusal(RefusalCode.NOT_FOUND, FIND_ELEMENT, key=ABSENT_KEY)
    await context.expect_refusal(RefusalCode.NOT_FOUND, GET_TEXT, key=ABSENT_KEY)
    await context.expect_refusal(RefusalCode.STALE_REF, FIND_ELEMENT, ref="@zz999999999")


@REFUSALS.add_behavior_check("refusal.shape", screen="controls")
async def check_refusal_shape_behavior(app: ReferenceAppContext) -> None:
    for key, code in REFUSAL_CODES_BY_KEY.items():
        refusal = await app.expect_refusal(code, TAP, key=key)
        assert_equal(assert_not_none(refusal.element, "`error.element`").key, key, "the key of `error.element`")
    refusal = await app.expect_refusal(RefusalCode.UNSUPPORTED, ENTER_TEXT, key="counter_button", text="x")
    assert_not_none(refusal.element, "`error.element`")


@REFUSALS.add_behavior_check("refusal.no-effect", screen="controls")
async def check_refusal_no_effect(app: ReferenceAppContext) -> None:
    for key, code in REFUSAL_CODES_BY_KEY.items():
        await app.expect_refusal(code, TAP, key=key)
    await app.expect_refusal(RefusalCode.AMBIGUOUS, TAP, text="Twin")
    await app.expect_refusal(RefusalCode.UNSUPPORTED, ENTER_TEXT, key="twin_a", text="x")
    await app.expect_events()

    await app.open_menu()
    await app.expect_refusal(RefusalCode.COVERED, TAP, key="counter_button")
    await app.expect_refusal(RefusalCode.COVERED, ENTER_TEXT, key="notes_field", text="x")
    await app.expect_tap("Rename", text="Rename")
    await app.expect_success(SCROLL, key="controls_scroll", distance=5000)
    await app.expect_events()


@ACTIONS.add_behavior_check("act.order", screen="controls")
async def check_act_order(app: ReferenceAppContext) -> None:
    for key in REFUSAL_CODES_BY_KEY:
        await app.expect_refusal(RefusalCode.UNSUPPORTED, ENTER_TEXT, key=key, text="x")
        if app.has_method(SET_VALUE):
            await app.expect_refusal(RefusalCode.UNSUPPORTED, SET_VALUE, key=key, value=True)

    await app.open_menu()  # The menu covers every control, in addition to the control's own condition.
    await app.expect_refusal(RefusalCode.AMBIGUOUS, TAP, text="Twin")
    await app.expect_refusal(RefusalCode.OFF_SCREEN, TAP, key="clipped_button")
    await app.expect_refusal(RefusalCode.COVERED, TAP, key="disabled_button")
    if app.has_method(SET_VALUE):
        await app.expect_refusal(RefusalCode.COVERED, SET_VALUE, key="volume_slider", value=101)
    await app.expect_events()


@ACTIONS.add_behavior_check("act.once", screen="controls")
async def check_act_once(app: ReferenceAppContext) -> None:
    for _ in range(3):
        result = await app.expect_success(TAP, key="counter_button")
        assert_equal(
            await app.read_new_events(),
            build_tap_events("counter_button"),
            "the app's events, immediately after the response,",
        )
        assert_equal(assert_not_none(result.element, "`element`").key, "counter_button", "the key of `element`")
    await app.expect_events()
    await app.wait_for_element(key="counter_text", text="Count: 3")


@ACTIONS.add_behavior_check("act.off-screen", screen="controls")
async def check_act_off_screen(app: ReferenceAppContext) -> None:
    await _expect_all_gestures_refused(app, "clipped_button")
    if app.has_method(TAP_AT):
        screen = await app.expect_success(INSPECT)
        for x, y in ((-5, 100), (100, -5), (screen.width + 5, 100), (100, screen.height + 5)):
            await app.expect_refusal(RefusalCode.OFF_SCREEN, TAP_AT, x=x, y=y)
    await app.expect_success(SCROLL, key="controls_scroll", distance=5000)
    await app.expect_events()
    await app.expect_tap("clipped_button")


@ACTIONS.add_behavior_check("act.covered", screen="controls")
async def check_act_covered(app: ReferenceAppContext) -> None:
    refusal = await _expect_all_gestures_refused(app, "covered_button")
    assert_equal(assert_not_none(refusal.cover, "`error.cover`").key, "overlay", "the key of `error.cover`")
    await app.expect_tap("overlay")
    await _expect_covered_by_keyboard(app)

    await app.open_screen("home")
    dialog = await app.open_dialog()
    dialog_refs = [dialog.ref, *(element.ref for element in find_descendants(await app.read_tree(), dialog))]
    for text in ("Controls", "Item 6"):
        cover = assert_not_none((await app.expect_refusal(RefusalCode.COVERED, TAP, text=text)).cover, "`error.cover`")
        assert_true(cover.ref in dialog_refs, "`error.cover` to be the dialog, or a part of it")
    await app.expect_events()
    require_element(await app.read_tree(), ref=dialog.ref)


async def _expect_covered_by_keyboard(app: ReferenceAppContext) -> None:
    """Assert nothing if the device shows no keyboard, or moves the content out from under it."""
    await app.expect_success(ENTER_TEXT, key="notes_field", text="x")
    await app.wait_for_idle()
    await app.read_new_events()
    tree = await app.read_tree()
    for keyboard in filter_elements(tree, role="keyboard"):
        for button in filter_elements(tree, key="log_button", visible=True):
            if _is_enclosing(keyboard.bounds, button.bounds):
                await app.expect_refusal(RefusalCode.COVERED, TAP, ref=button.ref)
                await app.expect_events()


def _is_enclosing(outer: Bounds, inner: Bounds) -> bool:
    is_enclosed_horizontally = outer.x <= inner.x and inner.x + inner.width <= outer.x + outer.width
    return is_enclosed_horizontally and outer.y <= inner.y and inner.y + inner.height <= outer.y + outer.height


@ACTIONS.add_behavior_check("act.sliver", screen="controls")
async def check_act_sliver(app: ReferenceAppContext) -> None:
    await app.expect_tap("sliver_button")

    await app.open_screen("home")
    top, row = (await app.get_bounds(key="main_list")).y, await app.get_bounds(text="Item 2")
    await app.expect_success(SCROLL, key="main_list", distance=row.y + row.height - top - 14)
    await app.wait_for_idle()
    await app.expect_tap("Item 2", text="Item 2")


@ACTIONS.add_behavior_check("act.disabled", screen="controls")
async def check_act_disabled(app: ReferenceAppContext) -> None:
    await _expect_all_gestures_refused(app, "disabled_button")
    await app.open_screen("login")
    await app.fill_field("email_field", EMAIL)
    await app.expect_refusal(RefusalCode.DISABLED, TAP, key="login_button")
    await app.fill_field("password_field", WRONG_PASSWORD)
    await app.read_new_events()
    await app.expect_tap("login_button")


@ACTIONS.add_behavior_check("act.moving", screen="controls")
async def check_act_moving(app: ReferenceAppContext) -> None:
    client = await app.open_client()
    final_x = await app.start_slide()
    response = await client.send_request(TAP.name, key="moving_button")
    if parse_result(TAP, get_result(response)).success:
        assert_close(
            (await app.get_bounds(key="moving_button")).x, final_x, "the x of moving_button, which was touched,"
        )
    else:
        assert_true(get_refusal_code(response) in (RefusalCode.MOVING, RefusalCode.BUSY), "the refusal `moving`")
        await app.expect_success(TAP, key="moving_button")
    await app.expect_events(*build_tap_events("slide_button", "moving_button"))


@ACTIONS.add_behavior_check("act.inert", screen="detail?n=3")
async def check_act_inert(app: ReferenceAppContext) -> None:
    await app.expect_success(TAP, key="detail_title")
    await app.expect_events()


@ACTIONS.add_behavior_check("act.busy", screen="controls")
async def check_act_busy(app: ReferenceAppContext) -> None:
    blocked_ui = await observe_blocked_ui(app)
    assert_true(
        RefusalCode.BUSY in map(get_refusal_code, blocked_ui.tap_responses),
        "a tap to be refused with busy while the UI thread is blocked",
    )
    success_count = sum(parse_result(TAP, get_result(response)).success for response in blocked_ui.tap_responses)
    assert_equal(
        blocked_ui.events.count(*build_tap_events("twin_a")), success_count, "the number of taps that reached the app"
    )


@ACTIONS.add_behavior_check("act.queue", screen="controls")
async def check_act_queue(app: ReferenceAppContext) -> None:
    app.require_methods(LONG_PRESS)
    first_client, second_client = await app.open_client(), await app.open_client()

    async def send_taps_during_long_press() -> None:
        # The press outlasts the 1 s after which a request that waits for the UI thread is refused with `busy`.
        press_id = await first_client.start_request(LONG_PRESS.name, key="hold_target", duration=1600)
        requests = [(first_client, press_id)]
        for client, key in ((second_client, "twin_b"), (first_client, "twin_a")):
            await asyncio.sleep(0.15)
            requests.append((client, await client.start_request(TAP.name, key=key)))
        codes = [get_refusal_code(await client.receive_response(request_id)) for client, request_id in requests]
        assert_equal(codes, [None] * 3, "the refusal codes of the three actions")
        await app.expect_events(Event("long_press", "hold_target"), *build_tap_events("twin_b", "twin_a"))

    await app.retry_timing_check(send_taps_during_long_press)
