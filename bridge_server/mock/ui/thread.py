"""A simulated UI thread on the event loop. Blocking it delays only the tasks that need the UI thread."""

import asyncio
import contextlib
from collections.abc import Callable

from .views import Handler


class UiThread:
    def __init__(self) -> None:
        self.version = 0
        """Incremented whenever anything on the screen may have changed."""
        self.crash_listeners: list[Callable[[Exception], object]] = []
        self._unblocked = asyncio.Event()
        self._unblocked.set()
        self._changed = asyncio.Event()
        self._posted_tasks: set[asyncio.Task[None]] = set()
        self._unblock_timer: asyncio.TimerHandle | None = None

    @property
    def is_blocked(self) -> bool:
        return not self._unblocked.is_set()

    def run_task(self, task: Handler) -> None:
        """Run app code. An exception that escapes `task` is a crash, which blocks the thread permanently."""
        try:
            task()
        except Exception as error:
            self.block()
            for listener in self.crash_listeners:
                listener(error)
        self.mark_changed()

    def post_task(self, delay_seconds: float, task: Handler) -> asyncio.Task[None]:
        """Run `task` after `delay_seconds`, or as soon after that as the thread is not blocked."""

        async def wait_and_run() -> None:
            await asyncio.sleep(delay_seconds)
            await self.wait_until_unblocked()
            self.run_task(task)

        posted_task = asyncio.create_task(wait_and_run())
        self._posted_tasks.add(posted_task)
        posted_task.add_done_callback(self._posted_tasks.discard)
        return posted_task

    def cancel_posted_tasks(self) -> None:
        for task in self._posted_tasks:
            task.cancel()

    def block(self, seconds: float | None = None) -> None:
        """Block the thread for `seconds`, or until `unblock` if that is None."""
        self._unblocked.clear()
        if self._unblock_timer:
            self._unblock_timer.cancel()
        if seconds is not None:
            self._unblock_timer = asyncio.get_running_loop().call_later(seconds, self.unblock)

    def unblock(self) -> None:
        self._unblocked.set()

    async def wait_until_unblocked(self) -> None:
        """Return when the thread is not blocked. The caller is on the UI thread until its next `await`."""
        while self.is_blocked:
            await self._unblocked.wait()

    def mark_changed(self) -> None:
        self.version += 1
        self._changed.set()
        self._changed = asyncio.Event()

    async def wait_for_change(self, timeout_seconds: float) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(timeout_seconds):
                await self._changed.wait()
