"""Adds the screen and the trace to a failed test's report, and removes secrets and this package's frames."""

import shlex
from collections.abc import Callable
from pathlib import Path
from types import TracebackType
from typing import Any

import pytest

from ..driver.host_redactor import HostRedactor
from ..errors import BridgeError
from .app_context import AppTestContext
from .unawaited_calls import PACKAGE_DIRECTORY

#: The attributes of pytest's report objects that contain no text from a test.
_STRUCTURAL_ATTRIBUTES = ("style", "path")


def remove_library_frames(item: pytest.Item, call: pytest.CallInfo[None]) -> None:
    """End a `BridgeError`'s traceback at the caller. Any other exception may be a bug here, and keeps its frames."""
    if call.excinfo and call.excinfo.errisinstance(BridgeError) and not item.config.getoption("fulltrace"):
        frame: TracebackType | None = call.excinfo.tb
        caller = call.excinfo.tb
        while frame:
            if not Path(frame.tb_frame.f_code.co_filename).is_relative_to(PACKAGE_DIRECTORY):
                caller = frame
            frame = frame.tb_next
        caller.tb_next = None
        call.excinfo = pytest.ExceptionInfo.from_exception(call.excinfo.value)


def add_failure_sections(report: pytest.TestReport, error: BaseException, context: AppTestContext) -> None:
    if messages := context.unawaited_calls.drain_messages():
        _add_section(report, "Missing await", "\n".join(messages))
    if (outline := context.record_failure(error)) and outline not in str(error):
        _add_section(report, "Screen", outline)
    if context.tracer and context.tracer.is_stopped:
        _add_section(report, "Trace", f"The trace is incomplete, because {context.tracer.path} could not be written.")
    elif context.tracer:
        _add_section(report, "Trace", f"mobile-bridge trace {shlex.quote(str(context.tracer.path))}")
    elif context.trace_error:
        _add_section(report, "Trace", context.trace_error)


def redact_report(report: pytest.TestReport, redactor: HostRedactor) -> None:
    report.longrepr = _redact_value(report.longrepr, redactor.redact_output)
    report.sections = [(title, redactor.redact_output(text)) for title, text in report.sections]


def _add_section(report: pytest.TestReport, title: str, text: str) -> None:
    """Add the section to the failure's representation if possible, so that JUnit XML includes it."""
    if add_section := getattr(report.longrepr, "addsection", None):
        add_section(title, text)
    else:
        report.sections.append((title, text))


def _redact_value(value: Any, redact_text: Callable[[str], str]) -> Any:
    """Redact every string, and keep the report's structure, which pytest-xdist and other plugins read."""
    if isinstance(value, str):
        return redact_text(value)
    if type(value) in (list, tuple):
        return type(value)(_redact_value(element, redact_text) for element in value)
    if hasattr(value, "toterminal"):
        attributes = vars(value)
        for name in attributes.keys() - _STRUCTURAL_ATTRIBUTES:
            attributes[name] = _redact_value(attributes[name], redact_text)
    return value
