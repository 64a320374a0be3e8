"""`mobile-bridge conformance`, as a user runs it."""

import asyncio
import json
import socket
from xml.etree import ElementTree

import pytest
import typer
from typer.testing import CliRunner

from bridge_server.cli.conformance import run_conformance
from bridge_server.mock import MockServer
from tests.conformance.fault_injection import fake_success


async def run_command(*arguments):
    app = typer.Typer(rich_markup_mode=None)
    app.command()(run_conformance)
    return await asyncio.to_thread(
        CliRunner().invoke, app, [str(argument) for argument in arguments], catch_exceptions=False
    )


async def test_with_no_url_the_command_checks_its_own_mock(tmp_path):
    junit = tmp_path / "reports/conformance.xml"
    result = await run_command("--only", "ws.ping,guard.token", "--only", "notify.crash", "--json", "--junit", junit)

    assert result.exit_code == 0
    report = json.loads(result.stdout)
    assert [(check["id"], check["strength"], check["required_by"], check["status"]) for check in report["checks"]] == [
        ("ws.ping", "MUST", "flutter-skill 1.0", "passed"),
        ("guard.token", "MUST", "Mobile Bridge 1.1", "passed"),
        ("notify.crash", "SHOULD", "Mobile Bridge 1.1", "passed"),
    ]
    names = [case.get("name") for case in ElementTree.parse(junit).iter("testcase")]
    assert names == ["ws.ping", "guard.token", "notify.crash"]


async def test_a_failure_shows_the_request_the_response_and_the_expectation(mock):
    fake_success("tap")(mock)
    result = await run_command(mock.port, "--only", "act.once")

    assert result.exit_code == 1
    assert "act.once (MUST, protocol/README.md#acting)" in result.stdout
    assert "to be [tap counter_button], but got []" in result.stdout
    assert '"method": "tap", "params": {"key": "counter_button"}' in result.stdout
    assert '"result":{"success":true}' in result.stdout
    assert "Mobile Bridge 1.1: 1 failed" in result.stdout


async def test_the_app_is_not_crashed_without_the_crash_option(mock):
    result = await run_command(mock.url, "--only", "notify.crash")

    assert (result.exit_code, mock.crash) == (0, None)
    assert "1 skipped" in result.stdout


@pytest.mark.parametrize(
    ("options", "exit_code", "text"),
    [
        ((), 2, "requires a token"),
        (("--token", "wrong"), 2, "refused that token"),
        (("--token", "t0ken"), 0, "1 passed"),
    ],
)
async def test_a_missing_or_wrong_token_is_a_usage_error(options, exit_code, text):
    async with MockServer(port=0, token="t0ken") as mock:
        result = await run_command(mock.url, "--only", "guard.token", *options)

    assert result.exit_code == exit_code
    assert text in result.output


async def test_a_port_with_no_bridge_exits_with_3():
    with socket.socket() as closed_socket:
        closed_socket.bind(("127.0.0.1", 0))
        result = await run_command(closed_socket.getsockname()[1])

    assert result.exit_code == 3
    assert "no bridge at http://127.0.0.1:" in result.stderr


async def test_an_unknown_check_is_a_usage_error():
    result = await run_command("--only", "act.twice")

    assert result.exit_code == 2
    assert "no check is named 'act.twice'" in result.stderr
