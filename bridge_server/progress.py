"""Lets a long call report its progress to the frontend that runs it."""

import logging
from collections.abc import Callable
from contextvars import ContextVar

from .quoting import escape_line

progress_listener: ContextVar[Callable[[str], None]] = ContextVar("listener", default=logging.getLogger(__name__).info)


def report_progress(message: str) -> None:
    progress_listener.get()(escape_line(message[:200]))
