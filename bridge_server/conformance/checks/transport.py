"""The WebSocket (RFC 6455)."""

import json

from bridge_server.protocol.limits import MAX_MESSAGE_BYTES

from ..assertions import assert_equal, assert_true
from ..check import FLUTTER_SKILL, Section
from ..protocol_context import ProtocolContext
from ..raw_connection import Opcode, build_frame
from ..rpc_client import RpcClient, build_request

TRANSPORT = Section("README.md#transport")

# The example of RFC 6455, 1.3.
SAMPLE_KEY, SAMPLE_ACCEPT = "dGhlIHNhbXBsZSBub25jZQ==", "s3pPLMBiTxaQ9kYGzzhZRbK+xOo="
UNICODE_SAMPLE = 'é e\u0301 你好 שלום 👩‍👩‍👧 \U0010ffff \u2028 \ufeff \x00\x1f\x7f "\\/\n'


async def expect_close(client: RpcClient, code: int, cause: str) -> None:
    assert_equal(
        int.from_bytes((await client.receive_control_frame(Opcode.CLOSE))[:2]), code, f"the close code for {cause}"
    )


async def _expect_id(client: RpcClient, request_id: object) -> None:
    assert_equal((await client.receive_message()).get("id"), request_id, "the response's id")


@TRANSPORT.add_protocol_check("ws.handshake", required_by=FLUTTER_SKILL)
async def check_ws_handshake(context: ProtocolContext) -> None:
    for extra in ({}, {"Sec-WebSocket-Extensions": "permessage-deflate; client_max_window_bits"}):
        headers = (await context.expect_upgrade({"Sec-WebSocket-Key": SAMPLE_KEY, **extra}))[0].headers
        assert_equal(headers.get("sec-websocket-accept"), SAMPLE_ACCEPT, "Sec-WebSocket-Accept")
        assert_equal(headers.get("upgrade", "").lower(), "websocket", "the Upgrade header")
        assert_true("upgrade" in headers.get("connection", "").lower(), "the header Connection: Upgrade")
        assert_true("sec-websocket-protocol" not in headers, "no subprotocol")
        assert_true(extra or "sec-websocket-extensions" not in headers, "no extension, since none was offered")


@TRANSPORT.add_protocol_check("ws.fragments")
async def check_ws_fragments(context: ProtocolContext) -> None:
    client = await context.open_client()
    message = json.dumps(build_request("你好", "initialize"), ensure_ascii=False).encode()
    split_index = message.index("你".encode()) + 1
    await client.connection.write_bytes(
        build_frame(Opcode.TEXT, message[:split_index], final=False), "a fragment that ends inside a character"
    )
    await client.connection.write_bytes(build_frame(Opcode.PING, b"between"), "ping frame")
    assert_equal(await client.receive_control_frame(Opcode.PONG), b"between", "the pong's payload")
    await client.connection.write_bytes(build_frame(Opcode.CONTINUATION, b"", final=False), "an empty fragment")
    for byte in build_frame(Opcode.CONTINUATION, message[split_index:]):
        await client.connection.write_bytes(bytes([byte]), "a byte of the last fragment")
    await _expect_id(client, "你好")

    two_frames = b"".join(build_frame(Opcode.TEXT, b"ping") for _ in range(2))
    await client.connection.write_bytes(two_frames, "two `ping` messages in one write")
    assert_equal([await client.receive_message(), await client.receive_message()], ["pong", "pong"], "the responses")


@TRANSPORT.add_protocol_check("ws.control")
async def check_ws_control(context: ProtocolContext) -> None:
    client = await context.open_client()
    await client.connection.write_bytes(build_frame(Opcode.PONG, b"unsolicited"), "an unsolicited pong frame")
    for payload in (b"", b"\xff\x00\xfe", bytes(range(125))):
        await client.connection.write_bytes(build_frame(Opcode.PING, payload), f"ping frame of {len(payload)} bytes")
        assert_equal(await client.receive_control_frame(Opcode.PONG), payload, "the pong's payload")


@TRANSPORT.add_protocol_check("ws.close")
async def check_ws_close(context: ProtocolContext) -> None:
    for payload in ((1000).to_bytes(2) + b"done", b""):
        client = await context.open_client()
        await client.connection.write_bytes(build_frame(Opcode.CLOSE, payload), f"close frame {payload!r}")
        code = int.from_bytes((await client.receive_control_frame(Opcode.CLOSE))[:2])
        assert_true(code in (0, 1000), "a close frame with the code 1000, or with none")


@TRANSPORT.add_protocol_check("ws.ping", required_by=FLUTTER_SKILL)
async def check_ws_ping(context: ProtocolContext) -> None:
    assert_equal(await (await context.open_client()).exchange_message("ping"), "pong", "the response")


@TRANSPORT.add_protocol_check("ws.text")
async def check_ws_text(context: ProtocolContext) -> None:
    client = await context.open_client()
    for is_escaped in (False, True):
        await client.send_message(json.dumps(build_request(UNICODE_SAMPLE, "initialize"), ensure_ascii=is_escaped))
        await _expect_id(client, UNICODE_SAMPLE)
    long_id = "é你👋" * 20_000
    await client.send_message(build_request(long_id, "initialize"))
    await _expect_id(client, long_id)
    for size in (125, 126, 65_535, 65_536, MAX_MESSAGE_BYTES):  # The boundaries of each payload length encoding.
        padding = size - len(json.dumps(build_request(size, "initialize", padding="")))
        await client.send_message(build_request(size, "initialize", padding="x" * padding))
        await _expect_id(client, size)


@TRANSPORT.add_protocol_check("ws.invalid")
async def check_ws_invalid(context: ProtocolContext) -> None:
    unfinished = build_frame(Opcode.TEXT, b"pi", final=False)
    cases = {
        "a binary message": (1003, build_frame(Opcode.BINARY, b"ping")),
        "bad UTF-8": (1007, build_frame(Opcode.TEXT, b'"\xc3\x28"')),
        "a surrogate in UTF-8": (1007, build_frame(Opcode.TEXT, b'"\xed\xa0\x80"')),
        "a reserved bit": (1002, build_frame(0x20 | Opcode.TEXT, b"ping")),
        "a reserved opcode": (1002, build_frame(3, b"")),
        "a continuation frame with no first fragment": (1002, build_frame(Opcode.CONTINUATION, b"ping")),
        "a new message inside a fragmented one": (1002, unfinished + build_frame(Opcode.TEXT, b"ng")),
        "a fragmented ping frame": (1002, build_frame(Opcode.PING, b"", final=False)),
        "a ping frame of 126 bytes": (1002, build_frame(Opcode.PING, bytes(126))),
        "an unmasked frame": (1002, build_frame(Opcode.TEXT, b"ping", masked=False)),
    }
    for cause, (code, data) in cases.items():
        client = await context.open_client()
        await client.connection.write_bytes(data, cause)
        await expect_close(client, code, cause)


@TRANSPORT.add_protocol_check("ws.clients")
async def check_ws_clients(context: ProtocolContext) -> None:
    clients = [await context.open_client() for _ in range(4)]
    for index, client in enumerate(clients):
        await client.send_message(build_request(100 + index, "initialize"))
    for index, client in reversed(list(enumerate(clients))):
        await _expect_id(client, 100 + index)
    clients.pop().connection.close()
    for client in clients:
        assert_equal(
            await client.exchange_message("ping"), "pong", "the next message, after another client has dropped,"
        )
