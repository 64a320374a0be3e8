"""Runs an Android project without an emulator, through its `runHeadless` task."""

import re
import sys
from pathlib import Path

from ..discovery.ports import find_free_configured_port
from ..errors import BadRequest
from ..progress import report_progress
from ..transport.jsonrpc_client import close_on_failure
from .child_process import ChildProcess, LaunchResult

_WRAPPER_NAME = "gradlew.bat" if sys.platform == "win32" else "gradlew"
_BUILD_FILE_NAMES = ("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts")
_ADDRESS = re.compile(r"http://127\.0\.0\.1:[0-9]+")
_TASK_NOT_FOUND = "Task 'runHeadless' not found"


def is_project(directory: Path) -> bool:
    return any((directory / name).is_file() for name in _BUILD_FILE_NAMES)


async def launch_project(directory: Path, device_query: str | None) -> LaunchResult:
    if device_query:
        raise BadRequest(
            "an Android project runs headless, so it takes no device",
            hint="To use a device, install the app and launch it by its id.",
        )
    wrappers = (parent / _WRAPPER_NAME for parent in (directory, *directory.parents))
    gradle = next(filter(Path.is_file, wrappers), "gradle")
    port = find_free_configured_port()
    port_options = [] if port is None else [f"--port={port}"]
    report_progress(f"Building {directory.name}")
    child = ChildProcess([gradle, "--console=plain", "runHeadless", *port_options], directory)
    async with close_on_failure(child.terminate_tree):
        summary = "the app did not start"
        async for line in child.read_lines():
            if _ADDRESS.fullmatch(line):
                return LaunchResult(line, child)
            if line.startswith("> Task"):
                report_progress(line.removeprefix("> "))
            elif line.startswith(_TASK_NOT_FOUND):
                summary = "the project has no task runHeadless. Apply the Gradle plugin mobilebridge.headless"
        raise child.build_launch_error(summary)
