"""The queue that runs actions one at a time (`act.queue`)."""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import AsyncIterator

from bridge_server.protocol.limits import MAX_DURATION_MS
from bridge_server.protocol.refusals import RefusalCode

from ..ui.display import Display
from .errors import build_refusal
from .screen_reader import ScreenReader

MAX_QUEUE_WAIT_MS = 2 * MAX_DURATION_MS
_POLL_INTERVAL_SECONDS = 0.05


class ActionRunner:
    def __init__(self, display: Display, screen_reader: ScreenReader) -> None:
        self._display = display
        self._screen_reader = screen_reader
        #: One event per action, oldest first. The first action is running; an event is set when it becomes first.
        self._queue: deque[asyncio.Event] = deque()

    @contextlib.asynccontextmanager
    async def run_action(self) -> AsyncIterator[None]:
        """Enter on the UI thread once all earlier actions have finished, or refuse with `busy` or `inactive`."""
        became_first = asyncio.Event()
        self._queue.append(became_first)
        try:
            await self.wait_for_earlier_actions(became_first)
            await self._screen_reader.wait_for_ui_thread()
            if not self._display.active:
                raise build_refusal(
                    RefusalCode.INACTIVE, "the app is in the background, or a system window has the focus"
                )
            yield
        finally:
            self._queue.remove(became_first)
            if self._queue:
                self._queue[0].set()

    async def wait_for_earlier_actions(self, became_first: asyncio.Event) -> None:
        deadline = time.monotonic() + MAX_QUEUE_WAIT_MS / 1000
        while self._queue[0] is not became_first:
            if time.monotonic() > deadline:
                raise build_refusal(RefusalCode.BUSY, f"earlier actions are still running after {MAX_QUEUE_WAIT_MS} ms")
            # Refuses with `busy` if the running action has blocked the UI thread.
            await self._screen_reader.wait_for_ui_thread()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_POLL_INTERVAL_SECONDS):
                    await became_first.wait()
