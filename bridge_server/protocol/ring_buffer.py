"""The bounded storage behind `get_logs` and `get_errors`."""

from collections import deque
from typing import Generic, TypeVar

from .methods.logs import LogQueryParams

T = TypeVar("T")


class RingBuffer(Generic[T]):
    """The newest entries of a series that is numbered from 0."""

    def __init__(self, size: int) -> None:
        self.entries: deque[T] = deque(maxlen=size)
        self.next = 0

    def add_entry(self, entry: T) -> None:
        self.entries.append(entry)
        self.next += 1

    def read_entries(self, params: LogQueryParams) -> tuple[T, ...]:
        """Return the newest `params.limit` entries whose number is at least `params.since`, oldest first."""
        count = min(len(self.entries), self.next - params.since, self.next if params.limit is None else params.limit)
        return tuple(self.entries)[-count:] if count > 0 else ()
