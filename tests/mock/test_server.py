"""How the mock starts, stops and crashes."""

import asyncio
import signal
import socket
import sys
from asyncio.subprocess import PIPE

import aiohttp
import pytest

from bridge_server.mock import MockServer, run


@pytest.fixture
async def process():
    script = "from bridge_server.mock import run; raise SystemExit(run(0, None))"
    child = await asyncio.create_subprocess_exec(sys.executable, "-c", script, stdout=PIPE, stderr=PIPE)
    yield child
    if child.returncode is None:
        child.kill()
        await child.communicate()


async def read_url(process):
    return (await process.stdout.readline()).decode().strip()


async def test_a_token_is_required_for_the_websocket_but_not_for_health(http_session):
    async with MockServer(token="sésame", app_name="Other", app_id="other") as mock:
        health = await (await http_session.get(f"{mock.url}/.flutter-skill")).json()
        assert (health["app_name"], health["app_id"], health["token_required"]) == ("Other", "other", True)
        with pytest.raises(aiohttp.WSServerHandshakeError, match="401"):
            await http_session.ws_connect(f"{mock.url}/ws", headers={"Authorization": "Bearer sesame"})
        async with http_session.ws_connect(f"{mock.url}/ws", headers={"Authorization": "Bearer sésame"}) as ws:
            await ws.send_str("ping")
            assert await ws.receive_str() == "pong"


async def test_default_port_selection_skips_an_occupied_port(mock, monkeypatch):
    monkeypatch.setattr("bridge_server.mock.server.PORTS", [mock.port, 0])
    async with MockServer(port=None) as second:
        assert second.port not in (mock.port, 0)


async def test_a_crash_sends_a_notification_and_frees_the_port(client, mock):
    await client.open_screen("controls")
    await client.send_request("tap", key="crash_button")
    *_, last_message = [message.json() async for message in client.socket]
    assert (last_message["method"], last_message["params"]["message"]) == ("crash", "RuntimeError: Crashed on purpose")
    await mock.wait_closed()
    async with MockServer(port=mock.port) as relaunched:
        assert relaunched.bridge.health.instance_id != mock.bridge.health.instance_id


async def test_closing_ends_a_wait(client, mock):
    await client.send_request("wait_for_element", key="absent", timeout=600_000)
    await client.get_route()
    mock.close()
    await mock.wait_closed()
    assert [message async for message in client.socket] == []


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
async def test_run_serves_until_a_signal(process, http_session, signal_number):
    assert (await http_session.get(f"{await read_url(process)}/.flutter-skill")).status == 200
    process.send_signal(signal_number)
    assert await process.communicate() == (b"", b"")
    assert process.returncode == 0


async def test_run_ends_on_a_crash(process, http_session):
    calls = [("open_link", {"url": "reference://controls"}), ("tap", {"text": "Crash"})]
    async with http_session.ws_connect(f"{await read_url(process)}/ws") as ws:
        await ws.send_json([{"jsonrpc": "2.0", "method": name, "params": params} for name, params in calls])
        assert await process.communicate() == (b"", b"The app crashed: RuntimeError: Crashed on purpose\n")
    assert process.returncode == 1


def test_run_reports_a_port_in_use(capsys):
    with socket.create_server(("127.0.0.1", 0)) as occupied_socket:
        port = occupied_socket.getsockname()[1]
        assert run(port, None) == 1
    hint = "Choose another with --port (0 for any)."
    assert capsys.readouterr() == ("", f"Cannot listen on port {port}: address already in use. {hint}\n")
