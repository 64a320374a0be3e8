"""`limit.connections` on a bridge that other hosts are connected to."""

import contextlib

import aiohttp
import pytest

from bridge_server.conformance import Bridge, Report, Status, run, select
from bridge_server.protocol.limits import MAX_CONNECTIONS


async def check_connection_limit(mock, other_host_count):
    async with aiohttp.ClientSession() as session, contextlib.AsyncExitStack() as stack:
        sockets = [
            await stack.enter_async_context(session.ws_connect(f"{mock.url}/ws")) for _ in range(other_host_count)
        ]
        bridge = Bridge.at(mock.url, timeout_seconds=3)
        report = Report(bridge, [outcome async for outcome in run(bridge, select(["limit.connections"]))])
        for socket in sockets:
            await socket.send_str("ping")
            assert await socket.receive_str() == "pong"
    return report


@pytest.mark.parametrize(("other_host_count", "status"), [(0, Status.PASSED), (1, Status.SKIPPED), (3, Status.SKIPPED)])
async def test_a_correct_bridge_conforms_while_other_hosts_are_connected(mock, other_host_count, status):
    report = await check_connection_limit(mock, other_host_count)

    assert (report.conforms, report.outcomes[0].status) == (True, status)


@pytest.mark.parametrize("limit", [16, 2 * MAX_CONNECTIONS])
async def test_a_wrong_limit_fails_while_another_host_is_connected(mock, monkeypatch, limit):
    monkeypatch.setattr("bridge_server.mock.server.MAX_CONNECTIONS", limit)

    report = await check_connection_limit(mock, other_host_count=1)

    assert (report.conforms, report.outcomes[0].status) == (False, Status.FAILED)
