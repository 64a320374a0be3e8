"""`mobile-bridge serve --http` as a subprocess."""

import os
import subprocess
from contextlib import asynccontextmanager, contextmanager

import aiohttp
import pytest
from mcp import Client
from mcp.client.streamable_http import create_mcp_http_client, streamable_http_client

from bridge_server.mock import MockServer
from tests.support.reference_apps import MOBILE_BRIDGE, launch_reference_app
from tests.support.toolchains import install_conda_package, install_npm_package

SERVE_COMMAND = [*MOBILE_BRIDGE, "serve", "--http", "--port", "0"]
APP_TOKEN = "app-0123456789abcdef"
HTTP_TOKEN = "http-0123456789abcdef"
INITIALIZE_REQUEST = {
    "jsonrpc": "2.0",
    "id": 1,
    "method": "initialize",
    "params": {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "t", "version": "0"}},
}
# The runner's other scenarios require specific tools, prompts and resources that this server does not have.
SCENARIOS = [
    "server-initialize",
    "ping",
    "tools-list",
    "resources-list",
    "prompts-list",
    "dns-rebinding-protection",
    "logging-set-level",
    "completion-complete",
    "server-sse-multiple-streams",
]


@contextmanager
def start_http_server(*arguments, **variables):
    with subprocess.Popen(
        [*SERVE_COMMAND, *arguments], stdout=subprocess.PIPE, text=True, env=os.environ | variables
    ) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def url():
    with start_http_server() as url:
        yield url


@asynccontextmanager
async def connect_with_token(url, token):
    async with (
        create_mcp_http_client(headers={"Authorization": f"Bearer {token}"}) as http_client,
        Client(streamable_http_client(url, http_client=http_client)) as client,
    ):
        yield client


async def get_initialize_status(url, **headers):
    accept_header = {"Accept": "application/json, text/event-stream"}
    async with (
        aiohttp.ClientSession() as http,
        http.post(url, json=INITIALIZE_REQUEST, headers=accept_header | headers) as response,
    ):
        return response.status


@pytest.mark.parametrize(("mode", "queries"), [("legacy", ["", ""]), ("2026-07-28", ["?client=a", "?client=b"])])
async def test_clients_share_neither_an_app_nor_a_recording(url, mock, mode, queries):
    async with (
        MockServer(port=0) as other,
        Client(url + queries[0], mode=mode) as first,
        Client(url + queries[1], mode=mode) as second,
    ):
        await first.call_tool("connect", {"app": mock.url})
        await second.call_tool("connect", {"app": other.url})
        await first.call_tool("tap", {"target": "Remember me"})
        await second.call_tool("enter_text", {"target": "Email", "text": "b"})
        exported = (await first.call_tool("export_test")).content[0].text

        assert [event["target"] for event in mock.app.events] == ["remember_switch"]
        assert {event["target"] for event in other.app.events} == {"email_field"}
        assert "remember_switch" in exported
        assert "email_field" not in exported


async def test_stateful_tool_for_unidentified_client_fails_with_hint(url, mock):
    async with Client(url, mode="2026-07-28") as client:
        result = await client.call_tool("connect", {"app": mock.url})

    assert result.is_error
    assert "?client=" in result.content[0].text


async def test_foreign_origin_and_host_are_rejected(url):
    assert await get_initialize_status(url) == 200
    assert await get_initialize_status(url, Origin="http://localhost:3000") == 403
    assert await get_initialize_status(url, Host="attacker.example") == 421


async def test_http_token_is_required_when_set():
    token = "0123456789abcdef"
    with start_http_server("--allow-host", "lab.example", MOBILE_BRIDGE_HTTP_TOKEN=token) as url:
        assert await get_initialize_status(url) == 401
        assert await get_initialize_status(url, Authorization="Bearer é") == 401
        assert await get_initialize_status(url, Authorization=f"Bearer {token}", Host="lab.example") == 200


@pytest.mark.parametrize(
    ("arguments", "variables", "bearer_token"),
    [
        (["--token", APP_TOKEN], {}, APP_TOKEN),
        ([], {"MOBILE_BRIDGE_TOKEN": APP_TOKEN}, APP_TOKEN),
        (["--token", APP_TOKEN], {"MOBILE_BRIDGE_HTTP_TOKEN": HTTP_TOKEN}, HTTP_TOKEN),
    ],
    ids=["option", "environment", "separate HTTP token"],
)
async def test_server_with_app_token_requires_bearer_token(arguments, variables, bearer_token):
    async with MockServer(port=0, token=APP_TOKEN) as mock:
        with start_http_server("--app", mock.url, *arguments, **variables) as url:
            assert await get_initialize_status(url) == 401
            for wrong_token in {APP_TOKEN, HTTP_TOKEN} - {bearer_token}:
                assert await get_initialize_status(url, Authorization=f"Bearer {wrong_token}") == 401
            async with connect_with_token(url, bearer_token) as client:
                await client.call_tool("tap", {"target": "Remember me"})

    assert [event["target"] for event in mock.app.events] == ["remember_switch"]


async def test_connect_to_app_with_token_requires_authenticated_server(url):
    async with MockServer(port=0, token=APP_TOKEN) as mock:
        steps = [{"tool": "connect", "app": mock.url, "token": APP_TOKEN}, {"tool": "tap", "target": "Remember me"}]
        async with Client(f"{url}?client=unauthenticated") as client:
            result = await client.call_tool("batch", {"steps": steps})
            await client.call_tool("tap", {"target": "Remember me"})
        assert result.content[0].text.startswith("token_required: ")
        assert mock.app.events == []

        with start_http_server(MOBILE_BRIDGE_HTTP_TOKEN=HTTP_TOKEN) as protected_url:
            async with connect_with_token(f"{protected_url}?client=a", HTTP_TOKEN) as client:
                await client.call_tool("batch", {"steps": steps})
        assert len(mock.app.events) == 1


def test_non_loopback_address_requires_token_and_allowed_host():
    result = subprocess.run(
        [*SERVE_COMMAND, "--host", "0.0.0.0"], capture_output=True, text=True, check=False, timeout=60
    )

    assert result.returncode == 2
    assert "MOBILE_BRIDGE_HTTP_TOKEN" in result.stderr


def test_official_conformance_scenarios_pass(tmp_path):
    runner = install_npm_package("@modelcontextprotocol/conformance@0.1.16") / "node_modules/.bin/conformance"
    with launch_reference_app("mock") as app, start_http_server("--app", app) as url:
        for scenario in SCENARIOS:
            command = [
                install_conda_package("nodejs=22") / "bin/node",
                runner,
                "server",
                "--url",
                url,
                "--scenario",
                scenario,
            ]
            result = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, check=False)
            assert result.returncode == 0, result.stdout + result.stderr
