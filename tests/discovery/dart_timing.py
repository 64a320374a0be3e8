"""A benchmark of Dart discovery in a sandbox. Run `python -m tests.discovery.dart_timing` as root."""

import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.support.dart_sandbox import NO_AUTH_CODES, NO_DDS, DartSandbox

#: Prints the milliseconds of a process's first discovery (with imports) and of its second, and the number of apps.
DISCOVERY_SCRIPT = """
import asyncio, time
from bridge_server.discovery.finder import list_running_apps
async def main():
    for _ in range(2):
        start_time = time.perf_counter()
        apps = await list_running_apps()
        print((time.perf_counter() - start_time) * 1000)
    print(len(apps))
asyncio.run(main())
"""
RUN_COUNT = 9


def measure_discovery(title, vm_options=None, port=0, **variables):
    """Print the median times. No app is started if `vm_options` is None."""
    with tempfile.TemporaryDirectory() as home, DartSandbox(Path(home)) as sandbox:
        if vm_options is not None:
            sandbox.start_worker("app", *vm_options, port=port)
        command = [sys.executable, "-c", DISCOVERY_SCRIPT]
        runs = [sandbox.run(command, **variables).stdout.split() for _ in range(RUN_COUNT)]
    first_ms, later_ms, app_count = (median(map(float, column)) for column in zip(*runs, strict=True))
    print(f"{title}: {app_count:g} found, first {first_ms:.0f} ms, later {later_ms:.0f} ms")


if __name__ == "__main__":
    measure_discovery("No app")
    measure_discovery("By process", [])
    measure_discovery("On a default port", [NO_AUTH_CODES, NO_DDS], 50001)
    measure_discovery("On a random port", [NO_AUTH_CODES, NO_DDS])
    measure_discovery("No app, full port range", MOBILE_BRIDGE_DART_SCAN="all")
