"""`mobile-bridge serve` as a subprocess."""

import asyncio
import base64
import json
import signal
import sys
from asyncio.subprocess import PIPE
from pathlib import Path

import pytest
from mcp import Client

from bridge_server.mock import MockServer
from tests.support.mcp_stdio import build_server_parameters, connect_raw_client
from tests.support.reference_apps import MOBILE_BRIDGE
from tests.support.toolchains import install_npm_package


@pytest.mark.parametrize("mode", ["legacy", "2026-07-28"])
async def test_official_python_client_lists_and_calls_tools(mock, mode):
    async with Client(build_server_parameters("--app", mock.url), mode=mode) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        tap_result = await client.call_tool("tap", {"target": "Remember me"})
        refused_result = await client.call_tool("tap", {"target": "Log In", "timeout": 0})
        image = (await client.call_tool("screenshot")).content[1]

    assert tools["inspect"].annotations.read_only_hint
    assert tools["app_seed_items"].input_schema["required"] == ["count"]
    assert not tap_result.is_error
    assert mock.app.events == [{"type": "change", "target": "remember_switch", "value": "true"}]
    assert refused_result.is_error
    assert refused_result.content[0].text.startswith("disabled: ")
    assert base64.b64decode(image.data).startswith(b"\x89PNG")


@pytest.mark.parametrize("revision", ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"])
async def test_each_handshake_revision_can_call_tool(mock, revision):
    async with connect_raw_client(mock.url, revision) as client:
        reply = await client.send_request("tools/call", name="get_text", arguments={"key": "status_text"})

    assert reply["result"]["content"] == [{"type": "text", "text": '"Enter your details"'}]
    assert client.process.returncode == 0


async def test_official_typescript_client_lists_and_calls_tools(mock):
    package_directory = install_npm_package("@modelcontextprotocol/sdk@1.32.3")
    script = Path(__file__).with_name("client.mjs")
    node = await asyncio.create_subprocess_exec(
        "node", script, package_directory, *MOBILE_BRIDGE, "serve", "--app", mock.url, stdout=PIPE
    )

    output = json.loads((await node.communicate())[0])

    assert {"tap", "app_reset"} <= set(output["toolNames"])
    assert "#remember_switch on" in output["tapResult"]["content"][0]["text"]
    assert output["imageType"] == "image/png"


async def test_malformed_message_gets_error_and_next_call_succeeds(mock):
    async with connect_raw_client(mock.url) as client:
        client.process.stdin.write(b"{not json\n")
        assert (await client.receive_message())["error"]["code"] == -32700
        assert (await client.send_request("fly"))["error"]["code"] == -32601
        assert (await client.send_request("tools/call", name="tap", arguments=[1]))["error"]["code"] == -32602
        assert (await client.send_request("tools/call", name="tap", arguments={"x": "left"}))["result"]["isError"]
        assert not (await client.send_request("tools/call", name="inspect"))["result"]["isError"]


async def test_password_is_not_logged(mock):
    async with connect_raw_client(mock.url) as client:
        await client.send_request("tools/call", name="enter_text", arguments={"target": "Password", "text": "hunter2"})

    assert "enter_text" in client.stderr
    assert "hunter2" not in client.stderr


async def test_client_is_notified_when_app_registers_tool(mock):
    async with connect_raw_client(mock.url) as client:
        await client.send_request("tools/list")
        mock.app.open_link("reference://controls")

        assert (await client.receive_message())["method"] == "notifications/tools/list_changed"
        assert "app_set_counter" in [
            tool["name"] for tool in (await client.send_request("tools/list"))["result"]["tools"]
        ]


async def test_subscribed_client_is_notified_when_app_registers_tool(mock):
    async with (
        Client(build_server_parameters("--app", mock.url), mode="2026-07-28") as client,
        client.listen(tools_list_changed=True) as changes,
    ):
        await client.list_tools()
        mock.app.open_link("reference://controls")
        await asyncio.wait_for(anext(aiter(changes)), 60)

        assert not (await client.call_tool("app_set_counter", {"value": 7})).is_error


async def test_server_connects_to_app_that_starts_later(mock):
    mock.close()
    await mock.wait_closed()
    async with Client(build_server_parameters("--app", mock.url)) as client:
        assert (await client.call_tool("inspect")).content[0].text.startswith("no_app: ")
        async with MockServer(port=mock.port):
            assert (await client.call_tool("inspect")).content[0].text.startswith("Reference · login")


async def test_long_wait_reports_progress_and_stops_when_cancelled(mock):
    async with connect_raw_client(mock.url) as client:
        slow_call = {
            "name": "tap",
            "arguments": {"target": "Log In", "timeout": 600_000},
            "_meta": {"progressToken": 7},
        }
        client.send_message(id="slow", method="tools/call", params=slow_call)
        assert (await client.receive_message())["params"]["progressToken"] == 7

        client.send_message(method="notifications/cancelled", params={"requestId": "slow"})
        for field in ("Email", "Password"):  # A tap that is still pending would block these, or be enabled by them.
            await client.send_request("tools/call", name="enter_text", arguments={"target": field, "text": "x"})
        await client.send_request(
            "tools/call", name="wait_for_element", arguments={"target": "Log In", "state": "enabled"}
        )

    assert "tap" not in [event["type"] for event in mock.app.events]


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
async def test_signal_stops_server_while_stdin_is_open(mock, signal_number):
    async with connect_raw_client(mock.url) as client:
        await client.send_request("tools/call", name="inspect")
        client.process.send_signal(signal_number)

        assert await asyncio.wait_for(client.process.wait(), 30) in (130, 143)


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
async def test_signal_stops_server_while_client_does_not_read(mock, signal_number):
    async with connect_raw_client(mock.url) as client:
        for number in range(100):  # The replies overflow the pipe and this client's buffer.
            client.send_message(id=number, method="tools/list")
        client.send_message(id=100, method="tools/call", params={"name": "tap", "arguments": {"target": "Remember me"}})
        async with asyncio.timeout(60):
            while not mock.app.events:
                await asyncio.sleep(0.05)
            client.process.send_signal(signal_number)
            while client.process.returncode is None:
                await asyncio.sleep(0.05)

        assert client.process.returncode in (130, 143)


PRINTING_SERVER = """
import asyncio, subprocess, sys
from bridge_server import App, create_server

server = create_server(sys.argv[3])

@server.tool
async def print_lines(app: App) -> str:
    print("from a library")
    subprocess.run(["echo", "from a child"])
    return "done"

asyncio.run(server.serve_stdio())
"""


async def test_output_of_custom_tool_goes_to_stderr(mock):
    async with connect_raw_client(mock.url, program=[sys.executable, "-c", PRINTING_SERVER]) as client:
        assert "done" in str(await client.send_request("tools/call", name="print_lines"))

    assert "from a library" in client.stderr
    assert "from a child" in client.stderr


async def test_sigterm_stops_server_that_ignores_sigint(mock):
    async with connect_raw_client(
        mock.url, program=["sh", "-c", 'trap "" INT; exec "$@"', "sh", *MOBILE_BRIDGE]
    ) as client:
        client.process.terminate()

        assert await asyncio.wait_for(client.process.wait(), 30) == 130
