"""Orders the commands of one client. A model sends calls concurrently, but expects them to run in order."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager

from ..driver.deadline import retry_listener


class CommandScheduler:
    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        #: The commands that released the lock to wait, each as an event that is set when it ends.
        self._waiting_commands: set[asyncio.Event] = set()

    @asynccontextmanager
    async def schedule(self, *, is_read_only: bool) -> AsyncIterator[None]:
        """Run the block after the commands before it.

        A read-only command lets later commands start once its first attempt has failed, because it may be waiting for
        one of them. Until then it holds the lock, so that it reads the state that the earlier commands left.
        """
        await self._lock.acquire()
        with ExitStack() as held_lock, ExitStack() as cleanup:
            held_lock.callback(self._lock.release)
            if is_read_only:
                self._waiting_commands.add(finished := asyncio.Event())
                cleanup.callback(self._waiting_commands.discard, finished)
                cleanup.callback(finished.set)
                cleanup.callback(retry_listener.reset, retry_listener.set(held_lock.close))
            yield

    async def wait_for_read_only_commands(self) -> None:
        """Wait until the read-only commands that have started have ended."""
        for finished in list(self._waiting_commands):
            await finished.wait()
