"""`launch_app` and `hot_reload`, with a fake `flutter` tool that is written in Dart."""

import json
import os
import re
import socket

import psutil
import pytest

from bridge_server import progress
from bridge_server.commands import COMMANDS
from bridge_server.commands.definitions import build_tool_definition
from bridge_server.commands.session import Session
from bridge_server.errors import LaunchFailed, OutcomeUnknown
from tests.support.dart_sandbox import DART_SOURCES, edit_main_source
from tests.support.error_codes import raises_code

pytestmark = pytest.mark.dart


@pytest.fixture(scope="module")
def path_with_flutter(shared_dart_sandbox):
    """A value for `PATH` that starts with the fake `flutter` tool."""
    dart, directory = shared_dart_sandbox.dart_executable, shared_dart_sandbox.home / "bin"
    directory.mkdir()
    kernel = directory / "flutter.dill"
    result = shared_dart_sandbox.run([dart, "compile", "kernel", "-o", kernel, DART_SOURCES / "programs/flutter.dart"])
    assert result.returncode == 0, result.stderr
    (directory / "flutter").write_text(f"#!/bin/sh\nexec '{dart}' '{kernel}' \"$@\"\n")
    (directory / "flutter").chmod(0o755)
    return f"{directory}{os.pathsep}{os.environ['PATH']}"


@pytest.fixture
def project(entered_dart_sandbox, path_with_flutter, monkeypatch, request):
    for name, value in {**entered_dart_sandbox.variables, "PATH": path_with_flutter}.items():
        monkeypatch.setenv(name, value)
    return entered_dart_sandbox.create_project(f"{request.node.name}/shop", "shop.dart")


async def run_command(session, name, /, **arguments):
    return (await session.run(name, arguments)).text


async def test_app_is_launched_reloaded_restarted_and_stopped(project):
    progress_messages = []
    progress.progress_listener.set(progress_messages.append)
    async with Session() as session:
        launch_reply = await session.run("launch_app", {"app": str(project), "device": "phone"})
        assert launch_reply.text.startswith('launched "shop" linux http://127.0.0.1:50001\n')
        assert progress_messages == ["Building shop", "Running Gradle task"]
        processes = [tool := psutil.Process(launch_reply.data["pid"]), *tool.children(recursive=True)]
        old_ref = (await session.run("tap", {"target": "Add"})).data["element"].ref

        edit_main_source(project, "'Welcome'", "'Welcome' +")
        with raises_code("reload_failed") as raised:
            await run_command(session, "hot_reload")
        assert re.search(r"main\.dart:\d+:\d+: Error", raised.value.message)
        edit_main_source(project, "'Welcome' +", "'Hello'")
        assert 'text "Hello" #title' in await run_command(session, "hot_reload")
        assert await run_command(session, "get_text", target="count") == '"Count: 1"'
        assert "Performing reloadSources" in launch_reply.data["log"].read_text()

        with pytest.raises(OutcomeUnknown, match="paused"):
            await run_command(session, "tap", target="Break")
        assert 'text "Count: 0"' in await run_command(session, "hot_reload", restart=True)
        with raises_code("stale_ref"):
            await run_command(session, "tap", target=old_ref)
        assert '"Count: 1"' in await run_command(session, "tap", target="Add")
        assert ".hot_reload(restart=True)" in await run_command(session, "export_test")
    assert '"app.stop"' in launch_reply.data["log"].read_text()
    assert not psutil.wait_procs(processes, 30)[1]


async def test_each_instance_has_next_free_port_and_own_log(project, entered_dart_sandbox):
    projects = project, entered_dart_sandbox.create_project("other", "shop.dart")
    with socket.create_server(("127.0.0.1", 50001)):
        async with Session() as session:
            first, second = [(await session.run("launch_app", {"app": str(path)})).data for path in projects]
    assert (first["address"], second["address"]) == ("http://127.0.0.1:50002", "http://127.0.0.1:50003")
    assert first["log"] != second["log"]


async def test_failed_launch_reports_tool_output_or_missing_tool(project, monkeypatch):
    async with Session() as session:
        with pytest.raises(LaunchFailed, match="No supported devices found"):
            await run_command(session, "launch_app", app=str(project), device="tablet")
        monkeypatch.setenv("PATH", str(project))
        with pytest.raises(LaunchFailed, match=r"`flutter`.*PATH"):
            await run_command(session, "launch_app", app=str(project))


def test_app_keeps_running_after_cli_command_exits(dart_sandbox, path_with_flutter):
    directory = dart_sandbox.create_project("shop", "shop.dart")
    assert dart_sandbox.run_cli("launch_app", ".", directory=directory, PATH=path_with_flutter).returncode == 0
    assert '"Count: 1"' in dart_sandbox.run_cli("tap", "Add").stdout
    edit_main_source(directory, "'Welcome'", "'Welcome' +")
    result = dart_sandbox.run_cli("hot_reload")
    assert result.returncode == 1
    assert re.match(r"(?s)reload_failed: .*Unable to reload sources.*`flutter run`", result.stderr)


async def test_hot_reload_of_native_app_is_unsupported(session):
    with raises_code("unsupported"):
        await run_command(session, "hot_reload")


def test_hot_reload_tool_definition_is_at_most_300_bytes():
    assert len(json.dumps(build_tool_definition(COMMANDS["hot_reload"], "mcp"), separators=(",", ":"))) <= 300
