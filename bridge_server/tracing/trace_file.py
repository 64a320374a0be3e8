"""The trace format: JSON Lines, with a header and then one line for each step.

A release may add fields without incrementing `VERSION`, and reads every version up to its own.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, Literal

from pydantic import AwareDatetime, ValidationError

from ..errors import BadRequest, format_validation_error
from ..protocol.elements import Model
from .screen_view import ScreenView

FORMAT = "mobile-bridge-trace"
VERSION = 1
_MAX_LINE_BYTES = 64 * 1024 * 1024


class TraceHeader(Model):
    """The first line of a trace."""

    format: str
    version: int
    started: AwareDatetime
    title: str | None = None


class TraceEntry(Model):
    """One step."""

    #: The step as Python source, without `await`.
    call: str
    kind: Literal["action", "assertion", "failure"]
    #: Seconds from the start of the trace to the start of the step.
    at: float
    #: The duration of the step.
    seconds: float
    #: The reply that an agent received: the summary of the action and its diff.
    reply: str = ""
    error: str | None = None
    #: The ref of the element that was acted on, or that met the assertion.
    element: str | None = None
    #: The screen after the step, if it could be read.
    view: ScreenView | None = None
    #: The lines that the app logged since the previous step.
    logs: tuple[str, ...] = ()


def encode_record(record: TraceHeader | TraceEntry) -> bytes:
    # pydantic's JSON encoder rejects lone surrogates, which an app's text may contain.
    return json.dumps(record.model_dump(mode="json", exclude_defaults=True), separators=(",", ":")).encode() + b"\n"


@contextmanager
def read_trace(path: Path) -> Iterator[tuple[TraceHeader, Iterator[TraceEntry]]]:
    """Provide the header and a lazy iterator of the entries. An incomplete last line, left by a killed run, is skipped.

    Raises:
        BadRequest: `path` is unreadable, is not a trace, has a newer version, or contains an invalid line.
    """
    try:
        file = path.open("rb")
    except OSError as error:
        raise BadRequest(f"cannot read {path}: {error.strerror}") from None
    with file:
        yield _read_header(file, path), _read_entries(file, path)


def _read_header(file: BinaryIO, path: Path) -> TraceHeader:
    try:
        header = json.loads(file.readline(_MAX_LINE_BYTES))
        if header["format"] == FORMAT and header["version"] > VERSION:
            raise BadRequest(f"{path} is a trace of version {header['version']}. Upgrade mobile-bridge to read it")
        if header["format"] == FORMAT:
            return TraceHeader.model_validate(header)
    except (ValueError, LookupError, TypeError):
        pass
    raise BadRequest(f"{path} is not a trace. Traces are written by `serve --trace FILE` and by the pytest plugin")


def _read_entries(file: BinaryIO, path: Path) -> Iterator[TraceEntry]:
    for line_number, line in enumerate(iter(lambda: file.readline(_MAX_LINE_BYTES), b""), 2):
        try:
            if line.strip():
                yield TraceEntry.model_validate(json.loads(line))
        except ValueError as error:
            if line.endswith(b"\n") or len(line) == _MAX_LINE_BYTES:
                reason = format_validation_error(error) if isinstance(error, ValidationError) else "not JSON"
                raise BadRequest(f"line {line_number} of {path} is invalid: {reason}") from None
