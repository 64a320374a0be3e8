"""Appends each step to a trace file when it ends, with the screen and the log lines that follow it."""

import asyncio
import errno
import logging
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from time import monotonic

from ..codegen.call_writer import Call, create_redacting_writer
from ..driver.app import App
from ..driver.host_redactor import HostRedactor
from ..driver.step_secrets import collect_secrets, get_secret_arguments, get_secret_character
from ..driver.steps import Step
from ..errors import AppCrashed, BadRequest
from ..protocol.limits import REDACTION_MARK
from ..protocol.methods.logs import GET_LOGS, LogQueryParams
from .screen_view import READ_ERRORS, build_screen_view
from .trace_file import FORMAT, VERSION, TraceEntry, TraceHeader
from .trace_writer import TraceWriter

_MAX_LOG_LINE_COUNT = 200
_MAX_LOG_LINE_LENGTH = 2000

log = logging.getLogger(__name__)


class Tracer:
    """A step listener that writes one trace."""

    def __init__(
        self,
        path: Path,
        *,
        title: str | None = None,
        has_screenshots: bool = True,
        redactor: HostRedactor | None = None,
    ) -> None:
        """Create the trace file. An existing file is never overwritten, so `self.path` may differ from `path`.

        Args:
            path: The trace file.
            title: The title of the trace page.
            has_screenshots: If false, only a failed step has a screenshot.
            redactor: Receives the secrets of the traced steps. By default the trace has its own.

        Raises:
            BadRequest: `path` cannot be written, for a reason other than a full disk.
        """
        path = path.expanduser().absolute()
        if path.is_dir():
            raise BadRequest(f"the trace path must be a file, but {path} is a directory")
        #: Whether a write failed. Later steps still run, and are not traced.
        self.is_stopped = False
        self._pending_notices: list[str] = []
        self._has_screenshots = has_screenshots
        self._redactor = redactor or HostRedactor()
        self._start_time = monotonic()
        self._write_lock = asyncio.Lock()
        #: The `instance_id` of the app process whose log was read last, and the position after the last line read.
        self._log_cursor: tuple[str | None, int] = None, 0
        header = TraceHeader(format=FORMAT, version=VERSION, started=datetime.now(UTC), title=title)
        self._writer = TraceWriter(path, header, self._redactor)
        try:
            self._writer.create_file()
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise BadRequest(f"cannot write {self.path}: {error.strerror}") from None
            self._pending_notices.append(self._stop_tracing(error))

    @property
    def path(self) -> Path:
        return self._writer.path

    def listen_to(self, app: App) -> None:
        """Trace every later step of `app`."""
        app.handle.add_step_listener(partial(self._trace_step, app))
        app.handle.notices.extend(self._pending_notices)
        self._pending_notices.clear()

    async def skip_logs(self, app: App) -> None:
        """Exclude the lines that `app` has logged so far from the trace."""
        with suppress(*READ_ERRORS):
            await self._read_new_logs(app, limit=1)

    async def add_failure(self, app: App, error: str) -> None:
        """Append a failure that no step raised, such as a test's own `assert`."""
        entry = TraceEntry(call="The test failed", kind="failure", at=self._elapsed_seconds, seconds=0, error=error)
        await self._write_entry(app, entry, is_typing=False)

    @property
    def _elapsed_seconds(self) -> float:
        return round(monotonic() - self._start_time, 4)

    async def _trace_step(self, app: App, step: Step) -> None:
        collect_secrets(self._redactor, step, app.handle)
        arguments = dict(step.arguments) | dict.fromkeys(get_secret_arguments(step), REDACTION_MARK)
        if (key_argument := step.definition.key_argument) and get_secret_character(step, app.handle):
            arguments[key_argument] = REDACTION_MARK
        call = Call(step.definition, step.subject, arguments)
        element_line = app.handle.formatter.format_line(step.element) if step.element else ""
        entry = TraceEntry(
            call=create_redacting_writer(self._redactor.redact_text).format_call(call),
            kind=step.definition.kind,
            at=round(self._elapsed_seconds - step.seconds, 4),
            seconds=round(step.seconds, 4),
            reply=step.outcome.text if step.outcome else element_line,
            error=str(step.error) if step.error else None,
            element=step.element.ref if step.element else None,
        )
        await self._write_entry(app, entry, is_typing=key_argument is not None)

    async def _write_entry(self, app: App, entry: TraceEntry, *, is_typing: bool) -> None:
        """Add the screen and the new log lines to `entry`, as far as they can be read, and append it."""
        async with self._write_lock:
            if self.is_stopped:
                return
            try:
                with suppress(*READ_ERRORS):
                    screen = await app.handle.read_screen(timeout=0)
                    scale = 1 if self._has_screenshots or entry.error else None
                    entry = entry.model_copy(update={"view": await build_screen_view(app, screen, scale=scale)})
                with suppress(*READ_ERRORS):
                    entry = entry.model_copy(update={"logs": await self._read_new_logs(app, _MAX_LOG_LINE_COUNT)})
            except AppCrashed as crash:  # A crash is raised only once, so it must propagate to the step's caller.
                entry = entry.model_copy(update={"error": str(crash)})
                raise
            finally:
                try:
                    self._writer.append_entry(entry, app.handle.formatter, is_typing=is_typing)
                except (OSError, BadRequest) as error:  # Raising it would make the caller repeat a successful step.
                    app.handle.notices.append(self._stop_tracing(error))

    async def _read_new_logs(self, app: App, limit: int) -> tuple[str, ...]:
        instance_id, since = self._log_cursor
        params = LogQueryParams(since=since if instance_id == app.health.instance_id else 0, limit=limit)
        result = await app.handle.send_query(GET_LOGS, params, timeout=0)
        self._log_cursor = app.health.instance_id, result.next
        return tuple(self._redactor.redact_text(line)[:_MAX_LOG_LINE_LENGTH] for line in result.logs)

    def _stop_tracing(self, error: Exception) -> str:
        """Stop tracing, log the reason, and return it as a notice."""
        self.is_stopped = True
        log.warning("%s", notice := f"The trace has stopped: {error}")
        return notice
