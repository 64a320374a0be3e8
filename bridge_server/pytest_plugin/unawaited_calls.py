"""Detects a missing `await`. Python only warns of one, so an assertion would pass without running."""

import inspect
import sys
import sysconfig
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import CoroutineType
from typing import Any

import pytest

PACKAGE_DIRECTORY = Path(__file__).parent.parent
_LIBRARY_DIRECTORIES = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
#: Enough frames to reach the caller through this package's synchronous wrappers.
_ORIGIN_FRAME_COUNT = 4


class UnawaitedCallTracker:
    """Collects the calls of this package's coroutine functions, and of the project's own, that never started."""

    def __init__(self) -> None:
        self._messages: list[str] = []

    @contextmanager
    def track_calls(self) -> Iterator[None]:
        """Replace the function through which CPython reports a discarded coroutine.

        The warning itself is not reliable: a filter or `recwarn` hides it, and its location is where the coroutine was
        discarded, not where it was created.
        """
        emit_warning = warnings._warn_unawaited_coroutine  # type: ignore[attr-defined]

        def handle_coroutine(coroutine: "CoroutineType[Any, Any, Any]") -> None:
            if not self._record_call(coroutine):
                emit_warning(coroutine)

        previous_depth = sys.get_coroutine_origin_tracking_depth()
        sys.set_coroutine_origin_tracking_depth(max(previous_depth, _ORIGIN_FRAME_COUNT))
        try:
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(warnings, "_warn_unawaited_coroutine", handle_coroutine)
                yield
        finally:
            sys.set_coroutine_origin_tracking_depth(previous_depth)

    def check_fixture_values(self, values: Iterable[object]) -> None:
        """Record each value that is a coroutine that never started. pytest keeps it alive, so Python does not warn."""
        for value in values:
            if type(value) is not CoroutineType or inspect.getcoroutinestate(value) != inspect.CORO_CREATED:
                continue
            if self._record_call(value):
                value.close()

    def drain_messages(self) -> list[str]:
        """Return one message for each call that was recorded since the last drain."""
        messages, self._messages = self._messages, []
        return list(dict.fromkeys(messages))

    def _record_call(self, coroutine: "CoroutineType[Any, Any, Any]") -> bool:
        """Return False for another library's coroutine, and for one that was created before tracking began."""
        source_path = Path(coroutine.cr_code.co_filename)
        is_library_code = any(map(source_path.is_relative_to, _LIBRARY_DIRECTORIES))
        if is_library_code and not source_path.is_relative_to(PACKAGE_DIRECTORY):
            return False
        for filename, line_number, _ in coroutine.cr_origin or ():
            if not Path(filename).is_relative_to(PACKAGE_DIRECTORY):
                self._messages.append(f"{filename}:{line_number}: {coroutine.__name__} never ran. Put await before it.")
                return True
        return False
