"""Collects the app's log lines and errors from the VM's streams."""

import asyncio
import base64
import codecs
import re
from collections import deque
from contextlib import suppress

from ...errors import BridgeError
from ...protocol.limits import MAX_ERRORS, MAX_LINE_LENGTH, MAX_LOG_LINES
from ...protocol.methods.logs import AppError
from ...protocol.ring_buffer import RingBuffer
from .messages import Event, Instance, LogRecord, StreamNotification
from .service import parse_vm_reply, redact_auth_codes
from .vm_client import VmServiceClient

#: The flutter_skill package prints each input that it delivers, including typed text, so these lines are dropped.
_INPUT_ECHO_PREFIX = "Flutter Skill: "
_STACK_FRAME_PATTERN = re.compile(r"#[0-9]+ |<asynchronous suspension>")
#: The tag for each minimum level of package:logging. Level 0, the default of `log`, is tagged `info`.
_TAGS_BY_MIN_LEVEL = {1000: "error", 900: "warn", 700: "info", 1: "debug"}
#: A busy isolate does not respond to requests for an object's text, and must not delay later log lines.
_FETCH_TIMEOUT_SECONDS = 1.0
_MAX_PENDING_COUNT = 4 * MAX_LOG_LINES


class LogStore:
    def __init__(self, vm: VmServiceClient) -> None:
        self.lines = RingBuffer[str](MAX_LOG_LINES)
        self.errors = RingBuffer[AppError](MAX_ERRORS)
        self._vm = vm
        self._pending: deque[StreamNotification] = deque()
        self._worker: asyncio.Task[None] | None = None
        self._line_splitters = {"Stdout": _LineSplitter(), "Stderr": _LineSplitter()}

    async def start_collecting(self) -> None:
        await self._vm.listen_to_streams(self._enqueue_notification)
        # The history is replayed one stream at a time, so it is out of order.
        history = sorted(self._pending, key=lambda notification: notification.event.timestamp)
        self._pending = deque(history, maxlen=_MAX_PENDING_COUNT)
        self._worker = asyncio.create_task(self._process_pending())

    def stop_collecting(self) -> None:
        if self._worker:
            self._worker.cancel()

    async def wait_for_pending(self) -> None:
        """Wait, for a bounded time, for the long messages that are still being fetched."""
        if self._worker:
            await asyncio.wait([self._worker], timeout=2 * _FETCH_TIMEOUT_SECONDS)

    def add_error(self, message: str, stack: str | None = None) -> None:
        self._add_line("error", message)
        self.errors.add_entry(AppError(message=_sanitize_text(message), stack=_sanitize_text(stack) if stack else None))

    def _enqueue_notification(self, notification: StreamNotification) -> None:
        event = notification.event
        if event.base64_bytes or event.log_record or event.exception or event.extension_kind == "Flutter.Error":
            self._pending.append(notification)
            if self._worker and self._worker.done():
                self._worker = asyncio.create_task(self._process_pending())

    async def _process_pending(self) -> None:
        while self._pending:
            notification = self._pending.popleft()
            event = notification.event
            if event.log_record:
                await self._add_record(event, event.log_record)
            elif event.exception:
                self.add_error(await self._fetch_text(event, event.exception))
            elif splitter := self._line_splitters.get(notification.stream_id):
                for line in splitter.split_lines(event.base64_bytes):
                    self._add_output_line(line, is_stderr=notification.stream_id == "Stderr")
            else:
                self.add_error(*_parse_flutter_error(str(event.extension_data.get("renderedErrorText", ""))))

    def _add_output_line(self, line: str, *, is_stderr: bool) -> None:
        if not is_stderr:
            self._add_line("info", line)
        elif _STACK_FRAME_PATTERN.match(line) and self.errors.entries:
            last_error = self.errors.entries[-1]
            stack = _sanitize_text(f"{last_error.stack or ''}\n{line}")
            self.errors.entries[-1] = AppError(message=last_error.message, stack=stack)
        else:
            self.add_error(line)

    async def _add_record(self, event: Event, record: LogRecord) -> None:
        instances = (record.logger_name, record.message, record.error, record.stack_trace)
        name, message, error, stack = await asyncio.gather(*(self._fetch_text(event, value) for value in instances))
        text = ": ".join(filter(None, (name, message, error)))
        tag = next((tag for min_level, tag in _TAGS_BY_MIN_LEVEL.items() if record.level >= min_level), "info")
        if tag == "error" or (error and not record.level):
            self.add_error(text, stack)
        else:
            self._add_line(tag, text)

    def _add_line(self, tag: str, text: str) -> None:
        self.lines.add_entry(f"[{tag}] {_sanitize_text(text)}")

    async def _fetch_text(self, event: Event, value: Instance | None) -> str:
        """Return the full text of `value`. An event has only a string's first 128 characters, or an object's id."""
        if not value or value.kind == "Null":
            return ""
        with suppress(BridgeError):
            if value.value_as_string is None:
                value = await self._fetch_instance(
                    event, "invoke", targetId=value.id, selector="toString", argumentIds=(), disableBreakpoints=True
                )
            if value.value_as_string_is_truncated:
                full_value = await self._fetch_instance(event, "getObject", objectId=value.id, count=MAX_LINE_LENGTH)
                value = full_value if full_value.kind == "String" else value
        if value.type == "Sentinel" or value.value_as_string is None:
            return "(an object that could not be read)"
        return value.value_as_string + ("…" if value.value_as_string_is_truncated else "")

    async def _fetch_instance(self, event: Event, method: str, **params: object) -> Instance:
        params["isolateId"] = event.isolate and event.isolate.id
        return parse_vm_reply(Instance, await self._vm.call(method, params, _FETCH_TIMEOUT_SECONDS))


class _LineSplitter:
    """Splits one stream's writes into lines. A write may end in the middle of a line or of a character."""

    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._partial_line = ""

    def split_lines(self, base64_bytes: str) -> list[str]:
        """Return the non-blank lines that this write completes."""
        text = self._decoder.decode(base64.b64decode(base64_bytes))
        *lines, partial_line = (self._partial_line + ("" if text.startswith(_INPUT_ECHO_PREFIX) else text)).split("\n")
        self._partial_line = partial_line[:MAX_LINE_LENGTH]
        return [line.rstrip() for line in lines if line.strip()]


def _sanitize_text(text: str) -> str:
    return redact_auth_codes(text.strip("\n"))[:MAX_LINE_LENGTH]


def _parse_flutter_error(report: str) -> tuple[str, str]:
    """Split Flutter's error report, without its banner, into the first paragraph and the remainder."""
    body = "\n".join(line for line in report.splitlines() if not line.startswith("══"))
    summary, _, details = body.strip().partition("\n\n")
    return " ".join(summary.split()) or "Flutter reported an error", details
