"""The wait methods. A slow machine delays them, so only an early response, or one at the full timeout, is a failure."""

import time
from typing import Any

from bridge_server.protocol.methods.base import Method
from bridge_server.protocol.methods.gestures import TAP
from bridge_server.protocol.methods.waits import WAIT_FOR_ELEMENT, WAIT_FOR_GONE, WAIT_FOR_IDLE
from bridge_server.protocol.refusals import RefusalCode

from ..assertions import assert_close, assert_equal, assert_true
from ..check import Section
from ..protocol_context import ABSENT_KEY, ProtocolContext, R, get_result, parse_result
from ..reference_context import ReferenceAppContext, filter_elements, require_element
from ..rpc_client import get_refusal_code

WAITS = Section("methods.md#waiting")

SHORT_TIMEOUT_MS = 100


async def _expect_full_timeout(context: ProtocolContext, method: Method[Any, R], **params: object) -> R:
    start_time = time.monotonic()
    result = await context.call_method(method, timeout=SHORT_TIMEOUT_MS, **params)
    assert_true(
        time.monotonic() - start_time > 0.9 * SHORT_TIMEOUT_MS / 1000,
        f"{method.name} to wait until `timeout` has passed",
    )
    return result


async def _expect_early_response(context: ProtocolContext, method: Method[Any, R], **params: object) -> R:
    start_time, timeout_seconds = time.monotonic(), context.timeout_seconds * 0.8
    result = await context.expect_success(method, timeout=timeout_seconds * 1000, **params)
    assert_true(
        time.monotonic() - start_time < timeout_seconds, f"{method.name} to respond before `timeout` has passed"
    )
    return result


@WAITS.add_protocol_check("wait.element")
async def check_wait_element(context: ProtocolContext) -> None:
    result = await _expect_full_timeout(context, WAIT_FOR_ELEMENT, key=ABSENT_KEY)
    assert_equal((result.success, result.found, result.count), (False, False, 0), "`success`, `found` and `count`")


@WAITS.add_behavior_check("wait.element", screen="controls")
async def check_wait_element_behavior(app: ReferenceAppContext) -> None:
    await app.expect_success(TAP, key="later_button")
    result = await _expect_early_response(app, WAIT_FOR_ELEMENT, key="late_text")
    assert_equal(
        (result.found, result.element and result.element.text), (True, "Late"), "`found` and the element's text"
    )
    require_element(await app.read_tree(), key="late_text")
    assert_true(
        not (await _expect_full_timeout(app, WAIT_FOR_ELEMENT, key="clipped_button")).found,
        "clipped_button not `found`",
    )


@WAITS.add_behavior_check("wait.gone", screen="controls")
async def check_wait_gone(app: ReferenceAppContext) -> None:
    assert_true(
        not (await _expect_full_timeout(app, WAIT_FOR_GONE, text="Twin")).gone, "`gone: false` for what is still there"
    )
    for key in (ABSENT_KEY, "clipped_button"):
        assert_true((await _expect_early_response(app, WAIT_FOR_GONE, key=key)).gone, f"`gone: true` for {key}")
    opaque_result = await app.call_method(WAIT_FOR_GONE, key=ABSENT_KEY, within="opaque_region", timeout=0)
    assert_equal(
        (opaque_result.gone, opaque_result.error and opaque_result.error.code),
        (False, RefusalCode.OPAQUE.value),
        "`gone` and the refusal",
    )

    client = await app.open_client()
    request_id = await client.start_request(WAIT_FOR_GONE.name, text="Count: 0", timeout=app.timeout_seconds * 2000)
    await app.expect_tap("counter_button")
    response = await client.receive_response(request_id)
    is_gone = get_refusal_code(response) == RefusalCode.BUSY or parse_result(WAIT_FOR_GONE, get_result(response)).gone
    assert_true(is_gone, "`gone: true` once the text has changed")


@WAITS.add_behavior_check("wait.idle", screen="controls")
async def check_wait_idle(app: ReferenceAppContext) -> None:
    app.require_methods(WAIT_FOR_IDLE)
    final_x = await app.start_slide()
    early_result = await app.expect_success(WAIT_FOR_IDLE, timeout=SHORT_TIMEOUT_MS)
    if not early_result.idle:
        is_sliding = (await app.get_bounds(key="moving_button")).x < final_x - 2
        assert_true(
            not is_sliding or filter_elements(early_result.moving, key="moving_button"), "moving_button in `moving`"
        )
        assert_true((await _expect_early_response(app, WAIT_FOR_IDLE)).idle, "`idle: true` once the slide is over")
    assert_close((await app.get_bounds(key="moving_button")).x, final_x, "the x of moving_button, once idle,")

    for selector, key in (({"text": "Item 2"}, "detail_title"), ({"text": "Delete", "index": 0}, "confirm_button")):
        await app.open_screen("home")
        await app.expect_success(TAP, **selector)
        assert_true((await _expect_early_response(app, WAIT_FOR_IDLE)).idle, "`idle: true`")
        bounds = require_element(await app.read_tree(), key=key).bounds
        await app.wait_for_idle()
        assert_equal(await app.get_bounds(key=key), bounds, f"the bounds of {key}, after idle,")


@WAITS.add_behavior_check("wait.spinner", screen="controls")
async def check_wait_spinner(app: ReferenceAppContext) -> None:
    require_element(await app.read_tree(), key="spinner", busy=True, visible=True)
    assert_true((await _expect_early_response(app, WAIT_FOR_IDLE)).idle, "`idle: true` while the spinner turns")
