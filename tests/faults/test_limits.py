"""Inputs near and far over each limit, under caps on memory and time. Conformance checks the exact limits."""

import asyncio
import json
import resource
import subprocess
from contextlib import AsyncExitStack, contextmanager, suppress

import aiohttp
import psutil
import pytest

from bridge_server import BadRequest, NoApp, Refused, connect
from bridge_server.protocol.limits import (
    MAX_BATCH_SIZE,
    MAX_CONNECTIONS,
    MAX_ELEMENTS,
    MAX_HEADER_BYTES,
    MAX_JSON_DEPTH,
    MAX_JSON_ITEMS,
    MAX_MESSAGE_BYTES,
)
from tests.faults.test_hostile_clients import UPGRADE, open_raw_connection
from tests.support.memory import MIB, measure_retained_bytes
from tests.support.reference_apps import MOBILE_BRIDGE, start_reference_process

pytestmark = pytest.mark.skipif(not psutil.LINUX, reason="Only Linux caps the memory of a running process.")

#: The heap limit of an app on a low-end phone.
MEMORY_CAP_MIB = 192
NEAR_LIMIT_BYTES = MAX_MESSAGE_BYTES - 200
UNBOUNDED_MESSAGE_PREFIXES = {
    "one frame": UPGRADE + b"\x81\xff" + (1024 * MIB).to_bytes(8) + b"\0\0\0\0",
    "one header": b"GET /ws HTTP/1.1\r\nX-Padding: ",
    "one request line": b"GET /",
}


@contextmanager
def start_with_memory_cap(bridge, cap_mib=MEMORY_CAP_MIB):
    """Start an app that can allocate only `cap_mib` more. A JVM collects garbage only under its own heap limit."""
    with start_reference_process(bridge, _JAVA_OPTIONS=f"-Xmx{cap_mib}m") as (process, url):
        if bridge != "android":
            limit = psutil.Process(process.pid).memory_info().data + cap_mib * MIB
            resource.prlimit(process.pid, resource.RLIMIT_DATA, (limit, limit))
        yield process, url


def build_request(padding="0"):
    return f'{{"jsonrpc":"2.0","id":1,"method":"get_route","params":{{"padding":{padding}}}}}'


def build_array(item, count):
    return f"[{','.join([item] * count)}]"


async def test_gibibyte_message_is_not_buffered(bridge):
    with start_with_memory_cap(bridge) as (process, url):
        async with connect(url) as app, asyncio.timeout(120):
            await app.inspect()
            memory = measure_retained_bytes(process.pid)
            for prefix in UNBOUNDED_MESSAGE_PREFIXES.values():
                async with AsyncExitStack() as stack:
                    _, writer = await open_raw_connection(url, stack)
                    writer.write(prefix)
                    with suppress(OSError):
                        for sent_mib in range(1, 1025):
                            writer.write(b"x" * MIB)
                            await writer.drain()
                            # Measured while the connection is open, and before a buffer could reach the cap.
                            if sent_mib == MEMORY_CAP_MIB // 3:
                                assert measure_retained_bytes(process.pid) < memory + 2 * MAX_MESSAGE_BYTES

            assert measure_retained_bytes(process.pid) < memory + 2 * MAX_MESSAGE_BYTES
            assert await app.route() == "login"


async def test_message_succeeds_just_under_each_limit_and_fails_far_over_it(bridge):
    under = [
        build_request(json.dumps("," * NEAR_LIMIT_BYTES)),
        build_request("[" * (MAX_JSON_DEPTH - 2) + "]" * (MAX_JSON_DEPTH - 2)),
        build_request(build_array("{}", MAX_JSON_ITEMS - 10)),
    ]
    over = [
        ("[" * NEAR_LIMIT_BYTES, -32700),
        (build_request(build_array("{}", NEAR_LIMIT_BYTES // 3)), -32700),
        (build_request(build_array('{"a":[[[[0]]]]}', NEAR_LIMIT_BYTES // 16)), -32700),
        (build_array("1", NEAR_LIMIT_BYTES // 2), -32700),
        (build_array("1", MAX_BATCH_SIZE * 10), -32600),
    ]
    with start_with_memory_cap(bridge) as (_, url):
        async with aiohttp.ClientSession() as http, http.ws_connect(f"{url}/ws") as socket, asyncio.timeout(120):

            async def send_text(text):
                await socket.send_str(text)
                return await socket.receive_json()

            assert [(await send_text(text))["error"]["code"] for text, _ in over] == [code for _, code in over]
            assert [(await send_text(text))["result"]["route"] for text in under] == ["login"] * len(under)
            responses = await send_text(build_array(build_request(), MAX_BATCH_SIZE))
            assert [response["result"]["route"] for response in responses] == ["login"] * MAX_BATCH_SIZE


async def test_connections_with_large_heads_are_served_up_to_the_limit(bridge):
    head = UPGRADE[:-2] + b"X-Padding: " + b"x" * (MAX_HEADER_BYTES - 500) + b"\r\n\r\n"
    # The cap counts each thread's whole stack, used or not.
    with start_with_memory_cap(bridge, 1024) as (_, url):
        async with asyncio.timeout(120), AsyncExitStack() as stack:

            async def get_handshake_status():
                with suppress(OSError):
                    reader, writer = await open_raw_connection(url, stack)
                    writer.write(head)
                    return (await reader.readline())[9:12]

            assert [await get_handshake_status() for _ in range(MAX_CONNECTIONS + 1)] == [b"101"] * MAX_CONNECTIONS + [
                b"503"
            ]
            for _ in range(10):
                assert b"101" not in await asyncio.gather(*(get_handshake_status() for _ in range(50)))
        async with asyncio.timeout(120):
            while True:
                with suppress(NoApp):
                    async with connect(url) as app:
                        assert await app.route() == "login"
                        return


async def test_host_works_just_under_each_limit_and_names_it_when_exceeded(bridge):
    # Most of the cap is for the app's own views.
    with start_with_memory_cap(bridge, 1024) as (_, url):
        async with connect(url, timeout=120_000) as app, asyncio.timeout(300):
            assert (await app.rpc("get_route", {"padding": "x" * NEAR_LIMIT_BYTES}))["route"] == "login"
            with pytest.raises(BadRequest, match="16 MiB"):
                await app.rpc("get_route", {"padding": "x" * MAX_MESSAGE_BYTES})

            await app.open_link(f"reference://grid?n={MAX_ELEMENTS - 100}")
            assert await app.locator(key=f"cell_{MAX_ELEMENTS - 100}").get_text() == str(MAX_ELEMENTS - 100)
            assert "more: inspect with offset=" in await app.outline()
            assert "more: inspect with offset=" in (await run_capped_host("inspect", "--app", url)).stdout

            await app.open_link(f"reference://grid?n={MAX_ELEMENTS + 5000}")
            with pytest.raises(Refused, match="too_large"):
                await app.locator(key="cell_20001").tap()
            await app.open_link("reference://home")
            assert await app.route() == "home"


async def test_host_names_the_limit_when_a_response_exceeds_it(mock):
    async def send_oversized_response(_):
        for connection in mock.connections:
            connection.transport.write(b"\x81\x7f" + (1024 * MIB).to_bytes(8) + b"x" * (2 * MAX_MESSAGE_BYTES))
        await asyncio.Event().wait()

    mock.dispatcher.methods["inspect"] = send_oversized_response
    done = await run_capped_host("inspect", "--app", mock.url)

    assert done.returncode == 1
    assert "over the limit of 16 MiB" in done.stderr


async def run_capped_host(*arguments):
    command = ["prlimit", f"--data={MEMORY_CAP_MIB * MIB}", *MOBILE_BRIDGE, *arguments]
    return await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True, timeout=120)
