"""Records the action requests of a step, so that a step that fails or is cancelled reports what it delivered."""

import asyncio
from collections.abc import Callable, Coroutine
from contextvars import ContextVar
from typing import Any

from ...errors import NoAnswer
from ...protocol.elements import Model
from ...protocol.methods.base import Method, R
from ...protocol.methods.queries import ScreenSnapshot
from ..steps import DeliveredInput


class InputLog:
    """The delivered inputs of one step, oldest first."""

    def __init__(self, get_screen: Callable[[], ScreenSnapshot | None]) -> None:
        self.inputs: list[DeliveredInput] = []
        self._get_screen = get_screen
        self._last_request: asyncio.Task[Any] | None = None

    async def send_input(self, method: Method[Any, R], params: Model, request: Coroutine[Any, Any, R]) -> R:
        """Await `request`. Cancellation returns at once, but cannot recall the input, so the response is still read."""
        screen = self._get_screen()

        def record_response(task: asyncio.Task[R]) -> None:
            if task.cancelled() or isinstance(task.exception(), NoAnswer):
                self.inputs.append(DeliveredInput(method, params, screen, None))
            elif not task.exception() and task.result().success:
                self.inputs.append(DeliveredInput(method, params, screen, task.result()))

        self._last_request = task = asyncio.create_task(request)
        task.add_done_callback(record_response)
        return await asyncio.shield(task)

    async def wait_for_response(self) -> None:
        """Wait until the request in flight, if there is one, gets its response or times out."""
        if self._last_request:
            await asyncio.wait([self._last_request])


#: The log of the step that the current task is running, if that step has listeners.
current_input_log: ContextVar[InputLog | None] = ContextVar("current_input_log", default=None)


async def send_request(method: Method[Any, R], params: Model, request: Coroutine[Any, Any, R]) -> R:
    """Await `request`, and record it in the current step's log if `method` is an action."""
    input_log = current_input_log.get() if method.is_action else None
    return await (input_log.send_input(method, params, request) if input_log else request)
