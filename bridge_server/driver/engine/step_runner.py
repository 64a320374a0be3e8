"""Runs steps, and reports each to the listeners in the order in which it affected or observed the app."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import Any, TypeVar

from ...errors import AppCrashed, BridgeError
from ...protocol.elements import Element
from ...protocol.methods.base import ActionResult
from ...protocol.methods.scrolling import SCROLL
from ..deadline import DEFAULT_TIMEOUT_MS, Deadline
from ..outcome import Outcome
from ..steps import CANCELLED, Listener, Step, StepDefinition
from .app_connection import AppConnection
from .input_log import InputLog, current_input_log
from .screen_reader import ScreenReader

Returned = TypeVar("Returned")


class StepRunner:
    def __init__(self, connection: AppConnection, screen_reader: ScreenReader) -> None:
        #: Each is awaited after every step, before the step returns to its caller.
        self.listeners: list[Listener] = []
        self._connection = connection
        self._screen_reader = screen_reader
        #: The actions that have started, each with an event that is set once it has been reported.
        self._unreported_actions: dict[InputLog, asyncio.Event] = {}
        #: The reports that continue after their callers were cancelled.
        self._detached_reports: set[asyncio.Task[None]] = set()

    async def run_step(
        self, definition: StepDefinition, owner: object, args: Sequence[object], kwargs: Mapping[str, object]
    ) -> Any:
        """Call the step's method on `owner`, after registering its secret arguments, and report it to the listeners."""
        for name in definition.secret_arguments:
            if (secret := definition.bind_arguments(*args, **kwargs).get(name)) is not None:
                self._connection.secure_input.declare_secret(str(secret))
        call = partial(definition.method, owner, *args, **kwargs)
        if not self.listeners:
            return await call()
        step = Step(definition, getattr(owner, "selector", None), definition.bind_arguments(*args, **kwargs))
        return await self._run_reported_step(step, call)

    async def wait_for_cancelled_steps(self) -> None:
        """Wait until every cancelled step has been reported."""
        if self._detached_reports:
            await asyncio.wait(self._detached_reports)

    async def _run_reported_step(self, step: Step, call: Callable[[], Awaitable[Returned]]) -> Returned:
        """Await `call`, and report `step` with the result, the error or the cancellation that it ends in."""
        await self.wait_for_cancelled_steps()
        step, start_time = replace(step, before=self._screen_reader.latest_screen), monotonic()
        input_log = InputLog(lambda: self._screen_reader.latest_screen)
        if not step.is_assertion:
            self._unreported_actions[input_log] = asyncio.Event()

        def build_report(**fields: Any) -> Coroutine[Any, Any, None]:
            return self._report_step(replace(step, seconds=monotonic() - start_time, **fields), input_log)

        token = current_input_log.set(input_log)
        try:
            result = await call()
        except asyncio.CancelledError:
            # Not awaited: the caller must stop at once, and a cancel scope would interrupt any further await.
            self._detach_report(
                asyncio.create_task(build_report(error=BridgeError("the call was cancelled", CANCELLED)))
            )
            raise
        except BridgeError as error:
            await self._await_report(build_report(error=error))
            raise
        except BaseException:
            self._mark_reported(input_log)
            raise
        finally:
            current_input_log.reset(token)
        if isinstance(result, Outcome):
            await self._await_report(build_report(outcome=result, element=result.element))
        else:
            await self._await_report(build_report(element=result if isinstance(result, Element) else None))
        return result

    async def _await_report(self, report: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(report)
        try:
            await asyncio.shield(task)
        except asyncio.CancelledError:
            self._detach_report(task)
            raise

    def _detach_report(self, task: asyncio.Task[None]) -> None:
        def finish_report(_: object) -> None:
            self._detached_reports.discard(task)
            if not task.cancelled() and (error := task.exception()):  # It has no caller, so the next reply shows it.
                self._connection.notices.append(f"After a cancelled call: {error}")

        self._detached_reports.add(task)
        task.add_done_callback(finish_report)

    async def _report_step(self, step: Step, input_log: InputLog) -> None:
        is_cancelled = step.error is not None and step.error.code == CANCELLED
        try:
            if step.is_assertion:
                await self._wait_for_delivered_actions()
            elif is_cancelled:
                await input_log.wait_for_response()
            step = _add_inputs(step, input_log)
            try:
                if is_cancelled and step.inputs:
                    await self._wait_for_stable_screen(step)
            finally:
                for listener in self.listeners:
                    await listener(step)
        finally:
            self._mark_reported(input_log)

    async def _wait_for_delivered_actions(self) -> None:
        """An assertion may be met by a concurrent action that is still settling, which must be reported first."""
        for input_log, reported in list(self._unreported_actions.items()):
            await input_log.wait_for_response()
            if input_log.inputs:
                await reported.wait()

    async def _wait_for_stable_screen(self, step: Step) -> None:
        """Let a cancelled action settle, so that the next step starts from the screen that a replay would reach."""
        try:
            if step.before:
                await self._screen_reader.wait_for_stable_screen(step.before, Deadline(DEFAULT_TIMEOUT_MS))
        except AppCrashed:
            raise
        except BridgeError:
            return  # The next step gets the same failure.

    def _mark_reported(self, input_log: InputLog) -> None:
        if reported := self._unreported_actions.pop(input_log, None):
            reported.set()


def _add_inputs(step: Step, input_log: InputLog) -> Step:
    """Return `step` with its inputs, and with the screen and the element of the last input that is not a scroll."""
    step = replace(step, inputs=tuple(input_log.inputs))
    if not step.inputs:
        return step
    last_input = step.inputs[-1]
    if last_input.method is SCROLL or not isinstance(last_input.result, ActionResult):
        return replace(step, before=last_input.screen)
    return replace(step, before=last_input.screen, element=step.element or last_input.result.element)
