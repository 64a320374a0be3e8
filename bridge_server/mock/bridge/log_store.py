"""The app's log lines and errors, with passwords redacted."""

import traceback
from pathlib import Path
from typing import Literal

from bridge_server.protocol.limits import MAX_ERRORS, MAX_LINE_LENGTH, MAX_LOG_LINES
from bridge_server.protocol.methods.logs import AppError
from bridge_server.protocol.redaction import SecretRedactor
from bridge_server.protocol.ring_buffer import RingBuffer

from ..ui.views import Field, View


class LogStore:
    def __init__(self) -> None:
        self.lines = RingBuffer[str](MAX_LOG_LINES)
        self.errors = RingBuffer[AppError](MAX_ERRORS)
        self.redactor = SecretRedactor()
        self.crash: AppError | None = None
        self._redacted_version = 0

    def add_line(self, level: Literal["debug", "info", "warn", "error"], message: str) -> None:
        self.lines.add_entry(self.redact_text(f"[{level}] {message}"))
        if level == "error":
            self.errors.add_entry(AppError(message=self.redact_text(message)))

    def record_crash(self, error: Exception) -> AppError:
        frames = reversed(traceback.extract_tb(error.__traceback__))
        stack = "\n".join(f"at {frame.name} ({Path(frame.filename).name}:{frame.lineno})" for frame in frames)
        self.crash = report = AppError(message=self.format_error(error), stack=self.redact_text(stack))
        self.errors.add_entry(report)
        return report

    def format_error(self, error: Exception) -> str:
        return self.redact_text(f"{type(error).__name__}: {error}")

    def track_secure_fields(self, root: View) -> None:
        """Register the content of each secure field under `root`, however it got there."""
        for view in root.iterate_subtree():
            if isinstance(view, Field) and view.secure:
                self.redactor.set_field_content(id(view), view.content)

    def redact_stored_entries(self) -> None:
        """Redact the entries again if the secrets changed: an app can log a password before the bridge has read it."""
        if self._redacted_version == self.redactor.version:
            return
        self._redacted_version = self.redactor.version
        for index, line in enumerate(list(self.lines.entries)):
            self.lines.entries[index] = self.redact_text(line)
        for index, error in enumerate(list(self.errors.entries)):
            stack = error.stack and self.redact_text(error.stack)
            self.errors.entries[index] = AppError(message=self.redact_text(error.message), stack=stack)

    def redact_text(self, text: str) -> str:
        """Truncation comes last, because it could split a secret."""
        return self.redactor.redact_text(text)[:MAX_LINE_LENGTH]

    def clear_entries(self) -> None:
        self.lines.entries.clear()
        self.errors.entries.clear()
