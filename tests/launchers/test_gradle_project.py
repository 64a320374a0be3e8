"""`launch_app` for an Android project, whose `gradlew` here runs the mock."""

import asyncio
import json
import os
import shlex
import signal
import subprocess

import psutil
import pytest

from bridge_server import BadRequest, BridgeError, Session, progress
from bridge_server.commands import COMMANDS
from bridge_server.commands.definitions import build_tool_definition
from tests.support.reference_apps import MOBILE_BRIDGE
from tests.support.servers import write_program

WRAPPER_SCRIPT = f"""
[ "$*" = "--console=plain runHeadless --port=0" ] || exit 2
echo '> Task :app:compileDebugKotlin'
echo 'see http://127.0.0.1:1 for more'
exec {shlex.join(MOBILE_BRIDGE)} mock --port 0
"""


@pytest.fixture
def project(tmp_path):
    """An app module's directory, with the wrapper in its parent."""
    (module := tmp_path / "my shop" / "app").mkdir(parents=True)
    (module / "build.gradle.kts").touch()
    write_program(module.parent / "gradlew", WRAPPER_SCRIPT)
    return module


async def test_project_is_built_outlined_restarted_and_stopped_with_the_session(project):
    progress.progress_listener.set((reports := []).append)

    async with Session() as session:
        first = await session.run("launch_app", {"app": str(project)})
        second = await session.run("launch_app", {"app": f" {project}/ "})
        assert not psutil.pid_exists(first.data["pid"])
        assert "on" in (await session.run("tap", {"target": "Remember me"})).text.split()

    assert reports[:2] == ["Building app", "Task :app:compileDebugKotlin"]
    assert "Reference · login" in second.text
    assert not psutil.pid_exists(second.data["pid"])


def test_app_launched_by_the_cli_keeps_running(project, tmp_path):
    def run(*arguments):
        environment = os.environ | {"XDG_STATE_HOME": str(tmp_path)}
        return json.loads(subprocess.check_output([*MOBILE_BRIDGE, *arguments, "--json"], cwd=project, env=environment))

    launched = run("launch_app", ".")["result"]
    try:
        assert run("inspect", "--app", launched["address"])["result"]["route"] == "login"
    finally:
        os.kill(launched["pid"], signal.SIGTERM)


@pytest.mark.parametrize(
    ("output", "reason"),
    [
        ("e: Main.kt:3 Unresolved reference", r"did not start.*\n\| e: Main.kt:3 Unresolved reference"),
        ("Task 'runHeadless' not found in project ':app'.", "Apply the Gradle plugin mobilebridge.headless"),
    ],
)
async def test_failed_build_reports_the_reason(project, session, output, reason):
    write_program(project.parent / "gradlew", f"echo {shlex.quote(output)} >&2; exit 1")

    with pytest.raises(BridgeError, match=reason):
        await session.run("launch_app", {"app": str(project)})


async def test_cancelled_launch_leaves_no_process(project, session):
    write_program(project.parent / "gradlew", 'echo "> Task $$"; exec sleep 600')
    progress.progress_listener.set((reports := asyncio.Queue()).put_nowait)
    launching = asyncio.create_task(session.run("launch_app", {"app": str(project)}))
    _, pid = await reports.get(), int((await reports.get()).split()[1])

    launching.cancel()
    await asyncio.wait([launching])

    assert not psutil.pid_exists(pid)


async def test_other_directory_or_a_device_raises_bad_request(project, session, programs):
    with pytest.raises(BadRequest, match="no Gradle"):
        await session.run("launch_app", {"app": str(programs)})
    with pytest.raises(BadRequest, match="runs headless"):
        await session.run("launch_app", {"app": str(project), "device": "Pixel 9"})


def test_tool_definition_is_at_most_550_bytes():
    assert len(json.dumps(build_tool_definition(COMMANDS["launch_app"], "mcp")).encode()) <= 550
