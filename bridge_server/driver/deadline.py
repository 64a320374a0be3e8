"""The time limit of one step, and the backoff between its attempts."""

import asyncio
from collections.abc import Callable
from contextvars import ContextVar
from time import monotonic

from ..errors import BadRequest
from ..protocol.limits import MAX_TIMEOUT_MS

DEFAULT_TIMEOUT_MS = 5000
_MIN_RETRY_DELAY_SECONDS = 0.005
_MAX_RETRY_DELAY_SECONDS = 0.1
_RESPONSE_GRACE_PERIOD_SECONDS = 5.0

#: Called before the current task pauses between two attempts.
retry_listener: ContextVar[Callable[[], None] | None] = ContextVar("retry_listener", default=None)


class Deadline:
    """Expires `timeout_ms` after it is created. Raises `BadRequest` for a timeout that is out of range."""

    def __init__(self, timeout_ms: float) -> None:
        if not 0 <= timeout_ms <= MAX_TIMEOUT_MS:
            raise BadRequest(f"timeout must be from 0 to {MAX_TIMEOUT_MS} milliseconds, got {timeout_ms:g}")
        self.timeout_seconds = timeout_ms / 1000
        self._end_time = monotonic() + self.timeout_seconds
        self._retry_delay_seconds = _MIN_RETRY_DELAY_SECONDS

    @property
    def remaining_seconds(self) -> float:
        return max(0.0, self._end_time - monotonic())

    @property
    def response_timeout_seconds(self) -> float:
        """The timeout of one request. An attempt that starts in time may finish, as the app's handlers may be slow."""
        return self.remaining_seconds + _RESPONSE_GRACE_PERIOD_SECONDS

    async def wait_before_retry(self) -> bool:
        """Sleep before another attempt, with exponential backoff. Return False at once if the deadline has passed."""
        if not self.remaining_seconds:
            return False
        if listener := retry_listener.get():
            listener()
        await asyncio.sleep(min(self._retry_delay_seconds, self.remaining_seconds))
        self._retry_delay_seconds = min(self._retry_delay_seconds * 2, _MAX_RETRY_DELAY_SECONDS)
        return True
