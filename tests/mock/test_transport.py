"""The transport behavior that the mock adds to aiohttp and jsonrpcserver."""

import json
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bridge_server.mock.transport.mask_validator import MaskValidator

UPGRADE_REQUEST = (
    b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def build_request(method, **fields):
    return {"jsonrpc": "2.0", "id": 1, "method": method, **fields}


@pytest.mark.parametrize(
    ("text", "code", "expected_term"),
    [
        ("{", -32700, "Parse"),
        ('{"id": NaN}', -32700, "Parse"),
        ("[" * 65 + "]" * 65, -32700, "64"),
        ("[" * 100_000, -32700, "Parse"),
        ("[]", -32600, "object"),
        (json.dumps(build_request(5)), -32600, "method"),
        (json.dumps(build_request("tap", id=True)), -32600, "id"),
        (json.dumps(build_request("fly")), -32601, "not found"),
        (json.dumps(build_request("tap", params=["a"])), -32602, "params"),
        (json.dumps(build_request("tap")), -32602, "key"),
        (json.dumps(build_request("tap", params={"key": "a", "within": {"index": -1}})), -32602, "within.index"),
        (json.dumps(build_request("scroll", params={"distance": "5"})), -32602, "distance"),
        (json.dumps(build_request("swipe", params={"distance": 10**400})), -32602, "distance"),
        (json.dumps(build_request("enter_text", params={"text": "a", "within": "b"})), -32602, "key"),
        (json.dumps(build_request("drag", params={"key": "a"})), -32602, "to"),
        (json.dumps(build_request("press_key", params={"key": "f13"})), -32602, "key"),
    ],
    ids=lambda value: str(value)[:50],
)
async def test_an_invalid_request_gets_its_error_code_and_the_next_succeeds(client, caplog, text, code, expected_term):
    await client.socket.send_str(text)
    error = (await client.receive_response())["error"]
    assert error["code"] == code
    assert expected_term in error["message"]
    assert (await client.get_route())["route"] == "login"
    assert not caplog.records


async def test_a_batch_runs_in_order_despite_an_invalid_entry(client):
    await client.open_screen("controls")
    hold = {"jsonrpc": "2.0", "method": "long_press", "params": {"key": "counter_button", "duration": 20.0, "x": None}}
    await client.socket.send_json([hold, 7, build_request("get_text", params={"key": "counter_text"})])
    bad, good = await client.receive_response()
    assert (bad["error"]["code"], good["result"]["text"]) == (-32600, "Count: 1")


async def test_a_response_over_the_size_limit_is_refused(client, mock):
    mock.app.set_text("status_text", "x" * 2**24)
    assert await client.get_refusal_code("inspect") == "too_large"


async def test_an_unmasked_frame_closes_the_connection(tcp_stream):
    reader, writer = tcp_stream
    writer.write(UPGRADE_REQUEST)
    await reader.readuntil(b"\r\n\r\n")
    writer.write(b"\x81\x04ping")
    assert await reader.read() == b"\x88\x02" + (1002).to_bytes(2)


@settings(derandomize=True, deadline=None, max_examples=50, database=None)
@given(st.lists(st.sampled_from([0, 1, 125, 126, 300, 70_000]), max_size=4), st.integers(1, 5000))
def test_masked_frames_pass_unchanged_however_they_are_split(lengths, chunk_size):
    def build_frame(length):
        size = bytes([128 + length]) if length < 126 else b"\xfe" + length.to_bytes(2) if length < 2**16 else None
        return b"\x81" + (size or b"\xff" + length.to_bytes(8)) + bytes(4 + length)

    sent, received = b"".join(map(build_frame, lengths)), bytearray()
    validator = MaskValidator(Mock(data_received=received.extend))
    for start in range(0, len(sent), chunk_size):
        validator.data_received(sent[start : start + chunk_size])
    assert received == sent


@pytest.mark.parametrize(
    ("head", "status"),
    [
        (b"Host: localhost\r\nX: " + b"x" * 15_000, b"200"),
        (b"Host: localhost\r\nX: " + b"x" * 9_000 + b"\r\nY: " + b"y" * 9_000, b"431"),
        (b"Host: localhost\r\nOrigin:", b"403"),
        (b"Host: localhost.example.com", b"403"),
        (b"not a header", b"400"),
    ],
    ids=["large", "too large", "origin", "host", "malformed"],
)
async def test_a_request_head_is_validated_without_logging(tcp_stream, caplog, head, status):
    reader, writer = tcp_stream
    writer.write(b"GET /.flutter-skill HTTP/1.1\r\n" + head + b"\r\n\r\n")
    assert (await reader.readline()).split()[1] == status
    assert not caplog.records
