"""Starts each build of the reference app as a process of its own, on a free port."""

import functools
import os
import subprocess
import sys
import tempfile
import threading
from collections import deque
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MOBILE_BRIDGE = [sys.executable, "-m", "bridge_server"]
LAUNCHERS = {
    "mock": [*MOBILE_BRIDGE, "mock"],
    "android": [ROOT / "android_sdk/run-reference"],
    "compose": [ROOT / "android_sdk/run-reference", "--ui", "compose"],
    "ios": [ROOT / "ios_sdk/run-reference"],
}
#: Each build as a test parameter, with the marker of its platform.
BUILDS = {name: pytest.param(name, marks=getattr(pytest.mark, name)) for name in LAUNCHERS}
NO_TOOLCHAIN_EXIT_CODE = 77
START_TIMEOUT_SECONDS = 180


class NoToolchainError(Exception):
    """This machine cannot build that app. The message says what it needs."""


@functools.cache
def _run_build(name):
    return subprocess.run([*LAUNCHERS[name], "--build"], capture_output=True, text=True, check=False)


def build_reference_app(name):
    if name == "mock":
        return
    if (built := _run_build(name)).returncode == NO_TOOLCHAIN_EXIT_CODE:
        raise NoToolchainError(built.stderr.strip())
    assert built.returncode == 0, f"{name} did not build:\n{built.stdout}{built.stderr}"


@contextmanager
def start_reference_process(name, token=None, port=0, **variables):
    """Start the build `name`, and yield its process and URL."""
    build_reference_app(name)
    environment = os.environ | variables | ({"MOBILE_BRIDGE_TOKEN": token} if token else {})
    command = [*LAUNCHERS[name], "--port", str(port)]
    with (
        tempfile.TemporaryFile("w+", errors="replace") as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True, env=environment) as process,
    ):
        watchdog = threading.Timer(START_TIMEOUT_SECONDS, process.kill)
        watchdog.start()
        # An app that prints would block on a full pipe.
        drain_thread = threading.Thread(target=deque, args=[process.stdout.buffer, 0])
        try:
            url = next((line.strip() for line in process.stdout if line.startswith("http://")), None)
            watchdog.cancel()
            log.seek(0)
            assert url, f"{name} did not start:\n{log.read()}"
            drain_thread.start()
            yield process, url
        finally:
            watchdog.cancel()
            process.terminate()
            if drain_thread.ident:
                drain_thread.join()


@contextmanager
def launch_reference_app(name, token=None):
    """Start the build `name`, and yield its URL."""
    with start_reference_process(name, token) as (_, url):
        yield url
