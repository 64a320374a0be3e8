"""The interface through which the host delivers input to an app."""

from abc import ABC, abstractmethod
from typing import Any, Generic

from ...protocol.elements import Direction
from ...protocol.methods.base import Method
from .source import H, SourceElement, SourceSnapshot

Point = tuple[float, float]


class Input(ABC, Generic[H]):
    """Delivers input to one kind of app, after the host has checked that the target is actionable.

    Each input method returns when the app has acknowledged the input, or raises `RefusalError` if none was delivered.
    """

    #: True if the backend must scroll an off-screen target into view. The driver does that only when the snapshot
    #: shows which scroller contains the target.
    needs_scroll_into_view = False

    @abstractmethod
    def get_unchecked_conditions(self, method: Method[Any, Any]) -> str | None:
        """Return a phrase that names the conditions that cannot be checked before the action `method`."""

    async def require_available(self) -> None:
        """Raise `RefusalError` if the app cannot receive any input."""

    @abstractmethod
    async def tap(self, target: SourceElement[H]) -> None: ...

    @abstractmethod
    async def double_tap(self, target: SourceElement[H]) -> None: ...

    @abstractmethod
    async def long_press(self, target: SourceElement[H], duration_ms: float) -> None: ...

    @abstractmethod
    async def tap_at(self, point: Point, count: int, duration_ms: float | None) -> None:
        """Tap `count` times, or press for `duration_ms`. Refuse a `point` that is known to be off screen."""

    @abstractmethod
    async def swipe(self, target: SourceElement[H] | None, direction: Direction, distance: float) -> None:
        """Move the pointer in `direction`, starting on `target` or else at the center of the screen."""

    @abstractmethod
    async def drag(self, start: SourceElement[H], end: SourceElement[H], duration_ms: float) -> None: ...

    @abstractmethod
    async def enter_text(self, target: SourceElement[H] | None, text: str) -> None:
        """Replace the content of `target`, or of the focused field if `target` is None."""

    @abstractmethod
    async def scroll(
        self, snapshot: SourceSnapshot[H], target: SourceElement[H] | None, direction: Direction, distance: float
    ) -> None:
        """Move the viewport of the scroller that contains `target`, or else of the main scroller of `snapshot`."""

    def record_unmoved_scroll(self, direction: Direction) -> None:
        """Called when the screen is unchanged after `scroll`, for an input that tracks scroll offsets."""
