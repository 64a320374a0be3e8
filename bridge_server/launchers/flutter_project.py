"""Runs a Flutter project with `flutter run --machine`, whose protocol is in flutter_tools' doc/daemon.md."""

import asyncio
import json
import os
import re
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..backends.dart.service import get_base_url, redact_auth_codes
from ..discovery.dart.probe import find_open_ports
from ..errors import BadRequest, LaunchFailed
from ..progress import report_progress
from ..transport.jsonrpc_client import close_on_failure
from .child_process import ChildProcess, LaunchResult

_PORTS = range(50001, 50100)
_FLUTTER_DEPENDENCY = re.compile(r"""\bsdk:\s*["']?flutter\b""")
_STOP_TIMEOUT_SECONDS = 5.0

#: Ports assigned to builds of this process that are not listening yet.
_reserved_ports: set[int] = set()


class FlutterRun(ChildProcess):
    def __init__(self, command: list[str], directory: Path) -> None:
        # The tool exits at the end of its input. A named pipe that it also holds open for writing never ends.
        with tempfile.TemporaryDirectory() as temporary_directory:
            os.mkfifo(pipe_path := Path(temporary_directory, "requests"))
            self._request_pipe = os.fdopen(os.open(pipe_path, os.O_RDWR), "wb", buffering=0)
        try:
            super().__init__(command, directory, self._request_pipe.fileno())
        except LaunchFailed:
            self._request_pipe.close()
            raise
        self.app_id: str | None = None
        #: The address of its VM Service, without the auth code.
        self.address: str | None = None

    def read_error_output(self, byte_offset: int) -> list[str]:
        """Return the error events and plain lines, such as the compiler's, that the log has from `byte_offset` on."""
        with self.log_path.open("rb") as log:
            log.seek(byte_offset)
            lines = log.read().decode(errors="replace").splitlines()
        messages = (_get_error_message(*event) if (event := _parse_event(line)) else line for line in lines)
        return [redact_auth_codes(message) for message in messages if message and not message.startswith("[{")]

    def build_launch_error(self, summary: str) -> LaunchFailed:
        return LaunchFailed(redact_auth_codes(super().build_launch_error(summary).message))

    async def terminate_tree(self) -> None:
        """Send `app.stop` first, because only the tool can stop the app on its device."""
        app_id, self.app_id = self.app_id, None
        if app_id:
            request = {"id": 1, "method": "app.stop", "params": {"appId": app_id}}
            self._request_pipe.write(f"{json.dumps([request])}\n".encode())
            with suppress(TimeoutError):
                async with asyncio.timeout(_STOP_TIMEOUT_SECONDS):
                    async for _ in self.read_lines():
                        pass
        self._request_pipe.close()
        await super().terminate_tree()


def is_project(directory: Path) -> bool:
    pubspec = directory / "pubspec.yaml"
    return pubspec.is_file() and bool(_FLUTTER_DEPENDENCY.search(pubspec.read_text(errors="replace")))


async def launch_project(directory: Path, device_query: str | None) -> LaunchResult:
    if not (flutter := shutil.which("flutter")):
        raise LaunchFailed("this is a Flutter project, and `flutter` is not on the PATH")
    port = next((port for port in _PORTS if port not in _reserved_ports and not find_open_ports([port])), None)
    if not port:
        raise BadRequest(f"ports {_PORTS[0]}-{_PORTS[-1]} are all in use")
    report_progress(f"Building {directory.name}")
    command = [flutter, "run", "--machine", f"--host-vmservice-port={port}"]
    run = FlutterRun([*command, f"--device-id={device_query}"] if device_query else command, directory)
    _reserved_ports.add(port)
    try:
        async with close_on_failure(run.terminate_tree):
            return LaunchResult(await _wait_until_started(run), run)
    finally:
        _reserved_ports.discard(port)


async def _wait_until_started(run: FlutterRun) -> str:
    """Return the URI of the app's VM Service once the app is running."""
    service_uri = ""
    async for line in run.read_lines():
        match _parse_event(line):
            case "app.start", {"appId": str(app_id)}:
                run.app_id = app_id
            case "app.progress", {"message": str(message)}:
                report_progress(redact_auth_codes(message))
            case "app.debugPort", {"wsUri": str(uri)}:
                service_uri, run.address = uri, str(get_base_url(uri).origin())
            case "app.started", _ if service_uri:
                return service_uri
            case (("app.started" | "app.stop"), _):
                break
    raise run.build_launch_error("the app did not start with a VM Service")


def _parse_event(line: str) -> tuple[str, dict[str, Any]] | None:
    with suppress(ValueError):
        match json.loads(line):
            case [{"event": str(name), "params": dict(params)}]:
                return name, params
    return None


def _get_error_message(event_name: str, params: dict[str, Any]) -> str | None:
    if event_name == "daemon.logMessage" and params.get("level") == "error":
        return str(params.get("message"))
    return str(params.get("log")) if event_name == "app.log" and params.get("error") else None
