"""Input just within each limit is accepted, and input over it is rejected."""

import asyncio
import contextlib
import time

from bridge_server.protocol import limits
from bridge_server.protocol.methods.navigation import OPEN_LINK
from bridge_server.protocol.methods.queries import FIND_ELEMENT, INSPECT
from bridge_server.protocol.refusals import RefusalCode

from ..assertions import CheckFailedError, CheckSkippedError, NoResponseError, assert_equal, assert_true
from ..check import Section
from ..protocol_context import POLL_INTERVAL_SECONDS, ProtocolContext, get_result
from ..raw_connection import Opcode, build_frame
from ..reference_context import ReferenceAppContext, filter_elements
from ..rpc_client import RpcClient, build_request, expect_error
from .transport import expect_close

LIMITS = Section("README.md#limits")

#: The protocol does not report how many other hosts are connected. A larger shortfall is treated as a limit that is
#: too low.
MAX_OTHER_HOST_COUNT = 8


@LIMITS.add_protocol_check("limit.message")
async def check_limit_message(context: ProtocolContext) -> None:
    max_payload = b" " * limits.MAX_MESSAGE_BYTES
    cases = {
        "the first 17 MiB of a 1 GiB frame": build_frame(Opcode.TEXT, max_payload + b" " * 2**20, length=2**30),
        "fragments of 16 MiB and 1 byte": build_frame(Opcode.TEXT, max_payload, final=False)
        + build_frame(Opcode.CONTINUATION, b"1"),
    }
    for cause, data in cases.items():
        client = await context.open_client()
        write_task = asyncio.create_task(
            client.connection.write_bytes(data, cause)
        )  # The bridge may stop reading at any point.
        try:
            await expect_close(client, 1009, cause)
        finally:
            write_task.cancel()
            with contextlib.suppress(asyncio.CancelledError, NoResponseError):
                await write_task
            client.connection.close()


@LIMITS.add_protocol_check("limit.depth")
async def check_limit_depth(context: ProtocolContext) -> None:
    def build_nested_request(depth: int) -> str:
        arrays = "[" * (depth - 2) + "]" * (depth - 2)
        return f'{{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {{"deep": {arrays}}}}}'

    client = await context.open_client()
    get_result(await client.exchange_message(build_nested_request(limits.MAX_JSON_DEPTH)))
    for depth in (limits.MAX_JSON_DEPTH + 1, 100_000):
        expect_error(await client.exchange_message(build_nested_request(depth)), -32700, None)
    get_result(
        await client.exchange_message(build_request(2, "initialize", brackets='\\"' + "[{" * 100, wide=[[]] * 100))
    )


@LIMITS.add_protocol_check("limit.headers")
async def check_limit_headers(context: ProtocolContext) -> None:
    def build_padding_headers(kibibytes: int) -> dict[str, str]:
        return {f"X-Padding-{n}": "x" * 1024 for n in range(kibibytes)}

    assert_equal(
        (await context.send_http_get(headers=build_padding_headers(14))).status, 200, "the status for a head of 14 KiB"
    )
    for headers in ({"X-Padding": "x" * limits.MAX_HEADER_BYTES}, build_padding_headers(17)):
        assert_true(
            (await context.send_http_get(headers=headers)).status in (400, 431), "431 or 400 for a head over 16 KiB"
        )


@LIMITS.add_protocol_check("limit.connections")
async def check_limit_connections(context: ProtocolContext) -> None:
    clients = await _open_clients_until_full(context)
    other_host_count = limits.MAX_CONNECTIONS - len(clients)
    if other_host_count > MAX_OTHER_HOST_COUNT:
        raise CheckFailedError(f"{limits.MAX_CONNECTIONS} WebSockets to be accepted", f"503 after {len(clients)}")
    assert_equal((await context.request_upgrade())[0].status, 503, "the status for one WebSocket too many")
    for client in clients:
        assert_equal(await client.exchange_message("ping"), "pong", "the response")
    clients[0].connection.close()
    await context.open_client()
    if other_host_count:
        raise CheckSkippedError(
            f"the bridge accepted {len(clients)} of {limits.MAX_CONNECTIONS} WebSockets, which is correct if other "
            f"hosts hold the remaining {other_host_count}; disconnect them to verify the exact limit"
        )


async def _open_clients_until_full(context: ProtocolContext) -> list[RpcClient]:
    """Open up to `MAX_CONNECTIONS` WebSockets, and stop when the bridge keeps responding with 503."""
    clients: list[RpcClient] = []
    last_accept_time = time.monotonic()
    while len(clients) < limits.MAX_CONNECTIONS:
        response, client = await context.request_upgrade()
        if response.status != 503:
            assert_equal(response.status, 101, "the status of the handshake")
            clients.append(client)
            last_accept_time = time.monotonic()
        elif time.monotonic() - last_accept_time > context.timeout_seconds / 3:
            break
        else:  # The sockets of earlier checks are released soon, but those of other hosts are not.
            await asyncio.sleep(5 * POLL_INTERVAL_SECONDS)
    return clients


@LIMITS.add_behavior_check("limit.elements", screen="grid?n=500")
async def check_limit_elements(app: ReferenceAppContext) -> None:
    cells = [
        button
        for button in filter_elements(await app.read_tree(), role="button")
        if (button.key or "").startswith("cell_")
    ]
    assert_equal(len(cells), 500, "the number of cells")

    with ReferenceAppContext(app.bridge, app.transcript) as slow_app:
        slow_app.timeout_seconds *= 4  # A real toolkit is slow to create and destroy this many views.
        await slow_app.expect_success(OPEN_LINK, url=f"reference://grid?n={limits.MAX_ELEMENTS + 1}")
        screen = await slow_app.wait_until(
            lambda: slow_app.call_method(INSPECT, off_screen=True),
            lambda snapshot: not snapshot.success or len(snapshot.elements) > 2 * len(cells),
            "the large grid to open",
        )
        assert_equal(screen.error and screen.error.code, RefusalCode.TOO_LARGE.value, "the refusal's code")
        await slow_app.expect_refusal(RefusalCode.TOO_LARGE, FIND_ELEMENT, text="1")
        await slow_app.reset_and_open("login")
