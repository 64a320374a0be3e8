"""Misbehaving clients leave the app responsive, and leak nothing in it."""

import asyncio
import json
import random
from contextlib import AsyncExitStack, suppress

import aiohttp
import psutil
from yarl import URL

from bridge_server import connect, expect
from bridge_server.protocol.limits import MAX_LOG_LINES
from tests.support.memory import MIB, measure_retained_bytes
from tests.support.reference_apps import start_reference_process

#: A bridge that releases what its clients used grows by under 2 MiB in these tests.
MAX_GROWTH_BYTES = 16 * MIB
UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def build_frame(method, **params):
    """Return a short text frame, masked with zeros."""
    payload = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode()
    return bytes([0x81, 0x80 | len(payload), 0, 0, 0, 0]) + payload


async def open_raw_connection(url, stack):
    reader, writer = await asyncio.open_connection("127.0.0.1", URL(url).port)
    stack.callback(lambda: writer.transport.abort())  # The closure keeps the writer from being collected.
    return reader, writer


async def send_bytes_slowly(writer):
    for byte in UPGRADE:
        writer.write(bytes([byte]))
        await asyncio.sleep(1)


async def wait_until_at_most(measure, limit):
    async with asyncio.timeout(180):
        while measure() > limit:
            await asyncio.sleep(0.1)


async def test_concurrent_clients_leave_the_ui_responsive_and_leak_nothing(bridge, soak):
    with start_reference_process(bridge) as (process, url):
        app_process = psutil.Process(process.pid)
        async with connect(url, timeout=60_000) as app:
            await app.open_link("reference://controls")

            async def run_concurrent_clients():
                async with AsyncExitStack() as stack:
                    others = [await stack.enter_async_context(connect(url, timeout=60_000)) for _ in range(28)]
                    _, non_reading_writer = await open_raw_connection(url, stack)
                    non_reading_writer.write(
                        UPGRADE + build_frame("inspect") * 2000 + build_frame("tap", key="log_button") * 200
                    )
                    stack.callback(
                        asyncio.create_task(send_bytes_slowly((await open_raw_connection(url, stack))[1])).cancel
                    )
                    count = int((await app.locator("counter_text").get_text()).split()[1])
                    await asyncio.gather(app.locator("Increment").tap(), *(other.inspect() for other in others))
                    await expect(app.locator("counter_text")).to_have_text(f"Count: {count + 1}")
                await wait_until_at_most(lambda: len(app_process.net_connections()), sockets)

            sockets = len(app_process.net_connections())
            await run_concurrent_clients()  # The first round fills pools and caches.
            descriptors, threads = app_process.num_fds(), app_process.num_threads()
            memory = measure_retained_bytes(process.pid)
            for _ in range(50 if soak else 2):
                await run_concurrent_clients()

            await wait_until_at_most(app_process.num_fds, descriptors + 8)
            await wait_until_at_most(app_process.num_threads, threads + 8)
            assert measure_retained_bytes(process.pid) < memory + MAX_GROWTH_BYTES


async def test_log_flood_leaves_the_ui_responsive_and_leaks_nothing(bridge, soak):
    lines = 2_000_000 if soak else 50_000
    with start_reference_process(bridge) as (process, url):
        app_process = psutil.Process(process.pid)
        async with connect(url, timeout=60_000) as app, asyncio.timeout(600):
            await app.locator("Password").enter_text("what each line is searched for")
            await app.open_link("reference://controls")
            taps = 0

            async def flood_logs():
                nonlocal taps
                await app.clear_logs()
                await app.open_link(f"reference://flood?n={lines}")
                while True:
                    taps += 1
                    assert f'"Count: {taps}"' in str(await app.locator("Increment").tap())
                    if any(f"Flood {lines} " in line for line in await app.logs(limit=50)):
                        return

            await flood_logs()  # The first round fills the log store.
            threads, memory = app_process.num_threads(), measure_retained_bytes(process.pid)
            await flood_logs()

            assert len(await app.logs()) == MAX_LOG_LINES
            await wait_until_at_most(app_process.num_threads, threads + 8)
            assert measure_retained_bytes(process.pid) < memory + MAX_GROWTH_BYTES


async def test_corrupted_bytes_never_stop_the_bridge(bridge, soak):
    generator = random.Random(5)
    valid = (
        UPGRADE
        + build_frame("get_route")
        + b"\x89\x80\0\0\0\0"
        + build_frame("find_element", text="é")
        + b"\x88\x80\0\0\0\0"
    )
    with start_reference_process(bridge) as (_, url):
        for _ in range(200_000 if soak else 300):
            data = bytearray(valid[: generator.randint(1, 2 * len(valid))])
            for _ in range(generator.randint(0, 4)):
                index = generator.randrange(len(data))
                data[index : index + generator.randint(0, 3)] = generator.randbytes(generator.randint(1, 9))
            async with AsyncExitStack() as stack:
                reader, writer = await open_raw_connection(url, stack)
                with suppress(OSError):
                    writer.write(data)
                    writer.write_eof()
                    await asyncio.wait_for(reader.read(), 30)

        async with aiohttp.ClientSession() as http, http.ws_connect(f"{url}/ws") as socket:
            await socket.send_str("ping")
            assert await socket.receive_str(timeout=30) == "pong"
