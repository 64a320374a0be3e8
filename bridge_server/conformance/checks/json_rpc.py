"""JSON-RPC 2.0, including each kind of example in section 7 of its specification."""

import re
from typing import Any

from bridge_server.protocol.limits import MAX_DURATION_MS, MAX_TIMEOUT_MS
from bridge_server.protocol.methods.gestures import LONG_PRESS, SWIPE, TAP_AT
from bridge_server.protocol.methods.input import ENTER_TEXT, PRESS_KEY, SET_VALUE
from bridge_server.protocol.methods.logs import GET_LOGS
from bridge_server.protocol.methods.navigation import OPEN_LINK
from bridge_server.protocol.methods.queries import FIND_ELEMENT, INSPECT, SCREENSHOT
from bridge_server.protocol.methods.scrolling import SCROLL
from bridge_server.protocol.methods.tools import CALL_TOOL
from bridge_server.protocol.methods.waits import WAIT_FOR_ELEMENT
from bridge_server.protocol.refusals import RefusalCode

from ..assertions import assert_empty, assert_equal, assert_true
from ..check import FLUTTER_SKILL, Section
from ..protocol_context import ABSENT_KEY, ProtocolContext, get_result
from ..reference_context import ReferenceAppContext, build_tap_events
from ..rpc_client import RpcClient, build_notification, build_request, expect_error, get_error_code, get_refusal_code

JSON_RPC = Section("README.md#json-rpc")

UNKNOWN_METHOD = "no_such_method"
INVALID_JSON_TEXTS = (
    '{"jsonrpc": "2.0", "method": "foobar, "params": "bar", "baz]',
    '[{"jsonrpc": "2.0", "method": "initialize", "id": "1"}, {"jsonrpc": "2.0", "method"]',
    '{"jsonrpc": "2.0", "method": "initialize", "id": 1} and more',
    "",
)


async def _expect_no_response(client: RpcClient) -> None:
    """Send a request that takes 50 ms, so that an unexpected response has time to arrive."""
    await client.send_request(WAIT_FOR_ELEMENT.name, key=ABSENT_KEY, timeout=50)
    assert_empty(client.unmatched_responses, "response to a notification")


@JSON_RPC.add_protocol_check("rpc.envelope", required_by=FLUTTER_SKILL)
async def check_rpc_envelope(context: ProtocolContext) -> None:
    client = await context.open_client()
    for request_id, method in ((1, "initialize"), (0, "inspect"), (2**31 - 1, "initialize"), (7, UNKNOWN_METHOD)):
        response = await client.exchange_message(build_request(request_id, method))
        assert_true(isinstance(response, dict) and response.get("jsonrpc") == "2.0", 'an object with "jsonrpc": "2.0"')
        assert_equal(repr(response.get("id")), repr(request_id), "the response's id")
        assert_equal(
            [field for field in ("result", "error") if field in response],
            ["error" if method == UNKNOWN_METHOD else "result"],
            "its body",
        )
        assert_true(isinstance(response.get("result", {}), dict), "the result to be an object")


@JSON_RPC.add_protocol_check("rpc.ids")
async def check_rpc_ids(context: ProtocolContext) -> None:
    client = await context.open_client()
    for request_id in ("abc", "1", "", None, -5, 2**53 - 1):
        response = await client.exchange_message(build_request(request_id, "initialize"))
        assert_equal(repr(response.get("id", "absent")), repr(request_id), "the response's id")
        get_result(response)


@JSON_RPC.add_protocol_check("rpc.notifications")
async def check_rpc_notifications(context: ProtocolContext) -> None:
    client = await context.open_client()
    for message in (
        build_notification("initialize"),
        build_notification(UNKNOWN_METHOD),
        build_notification("find_element", key=5),
    ):
        await client.send_message(message)
    await _expect_no_response(client)


@JSON_RPC.add_behavior_check("rpc.notifications", screen="controls")
async def check_rpc_notifications_behavior(app: ReferenceAppContext) -> None:
    client = await app.open_client()

    async def run_attempt() -> None:  # A notification that is refused as `busy` gets no response, so retry.
        await client.send_message(build_notification("tap", key="twin_a"))
        assert_equal(
            await app.wait_until(app.read_new_events, bool, "the tap to reach the app"),
            build_tap_events("twin_a"),
            "the app's events",
        )

    await app.retry_timing_check(run_attempt)
    await _expect_no_response(client)


@JSON_RPC.add_protocol_check("rpc.batches")
async def check_rpc_batches(context: ProtocolContext) -> None:
    client = await context.open_client()
    expect_error(await client.exchange_message([]), -32600, None)
    for batch in ([1], [1, 2, 3]):
        for response in _expect_array(await client.exchange_message(batch), len(batch)):
            expect_error(response, -32600, None)

    valid_request, invalid_request = build_request("1", "initialize"), build_request("2", "find_element", key=5)
    mixed = [
        valid_request,
        build_notification("initialize"),
        invalid_request,
        {"foo": "boo"},
        build_request("5", UNKNOWN_METHOD),
        build_request(9, "initialize"),
    ]
    codes = {
        response.get("id"): get_error_code(response)
        for response in _expect_array(await client.exchange_message(mixed), 5)
    }
    assert_equal(codes, {"1": None, "2": -32602, None: -32600, "5": -32601, 9: None}, "the error code for each id")

    await client.send_message([build_notification("initialize"), build_notification(UNKNOWN_METHOD)])
    await _expect_no_response(client)


@JSON_RPC.add_behavior_check("rpc.batches", screen="controls")
async def check_rpc_batches_behavior(app: ReferenceAppContext) -> None:
    client, keys = await app.open_client(), ["twin_b", "cafe_button", "twin_a", "apple"]

    async def run_attempt() -> None:
        _expect_array(await client.exchange_message([build_request(key, "tap", key=key) for key in keys]), len(keys))
        await app.expect_events(*build_tap_events(*keys))

    await app.retry_timing_check(run_attempt)


def _expect_array(response: Any, length: int) -> list[Any]:
    assert_true(isinstance(response, list) and len(response) == length, f"one array of {length} responses")
    return list(response)


@JSON_RPC.add_protocol_check("rpc.errors")
async def check_rpc_errors(context: ProtocolContext) -> None:
    client = await context.open_client()
    for text in INVALID_JSON_TEXTS:
        expect_error(await client.exchange_message(text), -32700, None)
    for request_without_id in (
        {"jsonrpc": "2.0", "method": 1, "params": "bar"},
        {},
        42,
        build_request({"a": 1}, "initialize"),
    ):
        expect_error(await client.exchange_message(request_without_id), -32600, None)
    valid_request = build_request(3, "initialize")
    for malformed in (valid_request | {"jsonrpc": "1.0"}, valid_request | {"method": 1}, {"jsonrpc": "2.0", "id": 3}):
        expect_error(await client.exchange_message(malformed), -32600, 3)
    expect_error(await client.exchange_message(build_request("1", UNKNOWN_METHOD)), -32601, "1")
    get_result(await client.send_request("initialize"))


@JSON_RPC.add_protocol_check("rpc.params")
async def check_rpc_params(context: ProtocolContext) -> None:
    client = await context.open_client()
    expect_error(await client.exchange_message(build_request(1, "find_element") | {"params": [42, 23]}), -32602, 1)
    expect_error(await client.exchange_message(build_request(2, "find_element")), -32602, 2)
    await context.expect_invalid_param("key", FIND_ELEMENT, key=5)
    await context.expect_invalid_param("action", FIND_ELEMENT, key=ABSENT_KEY, action="juggle")
    await context.expect_invalid_param("off_screen", INSPECT, off_screen="yes")
    await context.expect_invalid_param("since", GET_LOGS, since=-1)
    for index in (-1, 0.5, True):
        await context.expect_invalid_param("index", FIND_ELEMENT, key=ABSENT_KEY, index=index)
    for scale in (0, 4.5):
        await context.expect_invalid_param("scale", SCREENSHOT, scale=scale)
    for timeout in ("soon", -1, MAX_TIMEOUT_MS + 1):
        await context.expect_invalid_param("timeout", WAIT_FOR_ELEMENT, key=ABSENT_KEY, timeout=timeout)


@JSON_RPC.add_behavior_check("rpc.params", screen="controls")
async def check_rpc_params_behavior(app: ReferenceAppContext) -> None:
    assert_equal(get_error_code(await app.send_request("tap")), -32602, "the error for a tap with no selector")
    await app.expect_invalid_param("text", ENTER_TEXT, key="notes_field")
    await app.expect_invalid_param("value", SET_VALUE, key="volume_slider")
    await app.expect_invalid_param("direction", SCROLL, direction="sideways")
    await app.expect_invalid_param("distance", SCROLL, distance=0)
    await app.expect_invalid_param("distance", SWIPE, key="swipe_area", distance="far")
    await app.expect_invalid_param("y", TAP_AT, x=10)
    await app.expect_invalid_param("count", TAP_AT, x=10, y=10, count=3)
    await app.expect_invalid_param("duration", LONG_PRESS, key="hold_target", duration=MAX_DURATION_MS + 1)
    await app.expect_invalid_param("key", PRESS_KEY, key="hyperspace")
    await app.expect_invalid_param("url", OPEN_LINK)
    await app.expect_invalid_param("name", CALL_TOOL)
    await app.expect_events()


@JSON_RPC.add_protocol_check("rpc.lenient")
async def check_rpc_lenient(context: ProtocolContext) -> None:
    client = await context.open_client()
    get_result(await client.exchange_message({"jsonrpc": "2.0", "id": 1, "method": "initialize"}))
    get_result(await client.exchange_message(build_request(2, "initialize") | {"params": []}))
    await context.expect_success(INSPECT, off_screen=None, since=None, unheard_of={"a": [1]})
    await context.expect_refusal(
        RefusalCode.NOT_FOUND, FIND_ELEMENT, key=ABSENT_KEY, text=None, label="", ref=None, index=0.0
    )
    await context.expect_refusal(RefusalCode.NOT_FOUND, WAIT_FOR_ELEMENT, key=ABSENT_KEY, text=None, timeout=5.0)


@JSON_RPC.add_protocol_check("rpc.concurrent")
async def check_rpc_concurrent(context: ProtocolContext) -> None:
    context.require_methods(WAIT_FOR_ELEMENT)
    client = await context.open_client()
    await client.start_request(WAIT_FOR_ELEMENT.name, key=ABSENT_KEY, timeout=context.timeout_seconds * 250)
    await client.send_message("ping")
    await client.send_request("initialize")
    await client.send_request("find_element", key=ABSENT_KEY)
    while "pong" not in client.unmatched_responses:
        client.unmatched_responses.append(await client.receive_message())
    early_responses = [
        message
        for message in client.unmatched_responses
        if message != "pong" and get_refusal_code(message) != RefusalCode.BUSY
    ]
    assert_true(not early_responses, "`pong` and the later responses to come before the wait is over")


@JSON_RPC.add_protocol_check("rpc.wording", strength="SHOULD")
async def check_rpc_wording(context: ProtocolContext) -> None:
    client = await context.open_client()
    for message in (
        INVALID_JSON_TEXTS[0],
        {},
        build_request(1, UNKNOWN_METHOD),
        build_request(2, "find_element"),
        build_request(3, "get_text", key=5),
    ):
        text = str((await client.exchange_message(message)).get("error"))
        assert_empty(
            re.findall("timeout|timed out|websocket|not connected|connection", text.lower()), "such word in an error"
        )
