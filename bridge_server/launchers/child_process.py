"""A long-running process that a launcher started, and its log."""

import asyncio
import os
import subprocess
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from platformdirs import user_log_path

from ..errors import LaunchFailed
from ..quoting import format_block

_POLL_INTERVAL_SECONDS = 0.05
_GRACE_PERIOD_SECONDS = 5.0
_MAX_LOG_LINE_COUNT = 20
_MAX_LOG_LINE_LENGTH = 300


class ChildProcess:
    """Its output goes to a file instead of a pipe, so it can outlive the command that started it."""

    def __init__(self, command: Sequence[str | Path], directory: Path, stdin: int = subprocess.DEVNULL) -> None:
        log_directory = user_log_path("mobile-bridge", ensure_exists=True)
        descriptor, log_path = tempfile.mkstemp(".log", f"{directory.name}-", log_directory)
        self.log_path = Path(log_path)
        try:
            self._process = psutil.Popen(
                command, cwd=directory, stdin=stdin, stdout=descriptor, stderr=descriptor, start_new_session=True
            )
        except OSError as error:
            raise LaunchFailed(f"cannot run {command[0]}: {error.strerror}") from None
        finally:
            os.close(descriptor)
        self.pid = self._process.pid

    async def read_lines(self) -> AsyncIterator[str]:
        """Yield each non-blank line of output as it is written, until the process exits."""
        with self.log_path.open("rb") as log:
            partial_line, is_running = b"", True
            while is_running:
                is_running = self._process.poll() is None
                *lines, partial_line = (partial_line + log.read() + (b"" if is_running else b"\n")).split(b"\n")
                for line in filter(bytes.strip, lines):
                    yield line.decode(errors="replace").rstrip()
                await asyncio.sleep(_POLL_INTERVAL_SECONDS)

    def build_launch_error(self, summary: str) -> LaunchFailed:
        """Return an error with `summary` and the last lines of the log."""
        lines = self.log_path.read_text(errors="replace").strip().splitlines()[-_MAX_LOG_LINE_COUNT:]
        excerpt = format_block("\n".join(line[:_MAX_LOG_LINE_LENGTH] for line in lines), _MAX_LOG_LINE_COUNT)
        return LaunchFailed(f"{summary}. The end of {self.log_path}:\n{excerpt}")

    async def terminate_tree(self) -> None:
        """Terminate the process and its descendants, and kill those that outlast the grace period."""
        if self._process.poll() is not None:
            return
        processes = [self._process, *self._process.children(recursive=True)]
        for send_signal in (psutil.Process.terminate, psutil.Process.kill):
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    send_signal(process)
            _, processes = await asyncio.to_thread(psutil.wait_procs, processes, _GRACE_PERIOD_SECONDS)
        self._process.poll()


@dataclass(frozen=True)
class LaunchResult:
    #: The value of `--app` that selects the app.
    address: str
    #: The process that keeps the app running, if the host had to start one.
    child: ChildProcess | None = None
