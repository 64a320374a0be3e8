"""However the MCP server is shut down, it leaves no process and no temporary file. It creates no adb forward."""

import asyncio
import shlex
import signal

import psutil
import pytest

from tests.support.mcp_stdio import connect_raw_client
from tests.support.reference_apps import MOBILE_BRIDGE
from tests.support.servers import write_program

SHUTDOWN_TRIGGERS = {
    "Ctrl-C": lambda process: process.send_signal(signal.SIGINT),
    "SIGTERM": lambda process: process.terminate(),
    "a closed stdin": lambda process: process.stdin.close(),
}
#: Each `gradlew` starts a process of its own, as Gradle does.
STAGES = {"building": "sleep 600 & wait", "running": f"{shlex.join(MOBILE_BRIDGE)} mock --port 0 & wait"}


@pytest.mark.parametrize("stage", STAGES)
@pytest.mark.parametrize("trigger", SHUTDOWN_TRIGGERS)
async def test_shutdown_terminates_launched_processes(trigger, stage, mock, tmp_path, monkeypatch):
    (temporary := tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    (tmp_path / "build.gradle.kts").touch()
    write_program(tmp_path / "gradlew", STAGES[stage])
    launch = {"name": "launch_app", "arguments": {"app": str(tmp_path)}}

    async with connect_raw_client(mock.url) as client, asyncio.timeout(60):
        if stage == "running":
            assert "Reference · login" in str(await client.send_request("tools/call", **launch))
        else:
            client.send_message(id=2, method="tools/call", params=launch)
        while len(children := psutil.Process(client.process.pid).children(recursive=True)) < 2:
            await asyncio.sleep(0.05)
        SHUTDOWN_TRIGGERS[trigger](client.process)
        await client.process.wait()

    assert not [child for child in children if child.is_running() and child.status() != psutil.STATUS_ZOMBIE]
    assert not list(temporary.iterdir())
