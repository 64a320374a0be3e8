"""Private network and process namespaces, so that discovery finds only what a test started."""

import ctypes
import os
import re
import subprocess
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.support.reference_apps import MOBILE_BRIDGE, ROOT, NoToolchainError
from tests.support.toolchains import install_debian_program

TIMEOUT_SECONDS = 90


@dataclass
class Program:
    directory: Path
    #: Its output during start-up.
    output: str
    #: The pid of the `nsenter` process that started it.
    pid: int

    @contextmanager
    def suspended(self):
        """`nsenter` stops itself when its child stops, and resumes the child when it is resumed."""
        starter = psutil.Process(self.pid)
        starter.children()[0].suspend()
        try:
            yield
        finally:
            starter.resume()

    def search_output(self, pattern):
        return re.search(pattern, self.output)[1]


class Sandbox:
    def __init__(self, home, **variables):
        if os.geteuid() != 0:
            raise NoToolchainError("This needs root, to make namespaces.")
        self.home = home
        self.variables = variables
        # When the init process exits, the kernel kills every other process, detached ones included.
        self._init_process = subprocess.Popen(
            [
                *("unshare", "--net", "--pid", "--fork", "--mount-proc", "bash", "-c"),
                f"{install_debian_program('ip', 'iproute2')} link set lo up && echo up && read",
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self._init_process.stdout.readline() == b"up\n"
        self._namespace_directory = Path(f"/proc/{self._init_process.pid}/ns")
        self._processes = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._init_process.communicate(timeout=TIMEOUT_SECONDS)
        for process in self._processes:
            process.wait(TIMEOUT_SECONDS)

    @contextmanager
    def entered(self):
        """Move this thread, and the processes that it starts, into the sandbox's network namespace."""

        def enter_namespace(namespace):
            assert ctypes.CDLL(None).setns(namespace.fileno(), 0) == 0

        with Path("/proc/thread-self/ns/net").open() as outside, (self._namespace_directory / "net").open() as inside:
            enter_namespace(inside)
            try:
                yield
            finally:
                enter_namespace(outside)

    def start(self, command, directory, until):
        """Start `command`, and return once its output contains `until`."""
        log = self.home / f"{len(self._processes)}.log"
        with log.open("w") as output:
            process = subprocess.Popen(**self._build_popen_arguments(command, directory), stdout=output, stderr=output)
        self._processes.append(process)
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while until not in (startup_output := log.read_text()):
            assert process.poll() is None, startup_output
            assert time.monotonic() < deadline, startup_output
            time.sleep(0.02)
        return Program(directory, startup_output, process.pid)

    def run(self, command, directory=None, **variables):
        inside = self._build_popen_arguments(command, directory or self.home, **variables)
        return subprocess.run(**inside, capture_output=True, text=True, timeout=TIMEOUT_SECONDS, check=False)

    def run_cli(self, *arguments, directory=None, **variables):
        """Run `mobile-bridge` with its default discovery."""
        return self.run([*MOBILE_BRIDGE, *arguments], directory, **variables)

    def _build_popen_arguments(self, command, directory, **variables):
        namespaces = [
            f"--net={self._namespace_directory}/net",
            f"--pid={self._namespace_directory}/pid_for_children",
            f"--mount={self._namespace_directory}/mnt",
        ]
        environment = {name: value for name, value in os.environ.items() if name != "MOBILE_BRIDGE_PORTS"}
        return {
            "args": ["nsenter", *namespaces, "sh", "-c", 'cd "$0" && exec "$@"', directory, *command],
            "env": environment | self.variables | {"PYTHONPATH": str(ROOT)} | variables,
            "stdin": subprocess.DEVNULL,
        }
