"""Reads the screen and the app's new errors, and waits for the screen to settle."""

from collections.abc import Callable

from ...errors import BadReply, Refused
from ...formatting.outcome import NewErrors
from ...protocol.limits import MAX_ERRORS
from ...protocol.methods.logs import GET_ERRORS, LogQueryParams
from ...protocol.methods.queries import INSPECT, InspectParams, ScreenSnapshot
from ...protocol.methods.waits import WAIT_FOR_IDLE, WaitForIdleParams, WaitForIdleResult
from ...protocol.refusals import RefusalCode
from ..deadline import Deadline
from .app_connection import AppConnection

#: The longest time that an animation delays a reply. Navigation-Compose's default transition takes 700 ms.
_IDLE_TIMEOUT_MS = 1000
#: The longest time that a spinner delays the reply of the action that showed it.
_SPINNER_TIMEOUT_MS = 1000
_IDLE_RESULT = WaitForIdleResult(success=True, idle=True)


class ScreenReader:
    """`on_restart` is called before the first screen of a new app instance is returned."""

    def __init__(self, connection: AppConnection, on_restart: Callable[[], None]) -> None:
        #: The last snapshot that was read.
        self.latest_screen: ScreenSnapshot | None = None
        self._connection = connection
        self._on_restart = on_restart
        self._restart_count = 0
        self._reported_error_count: int | None = None
        #: The elements that were still moving when a wait for idle timed out. Later waits ignore them.
        self._animating_refs: set[str] = set()

    async def read_screen(self, deadline: Deadline) -> ScreenSnapshot:
        """Return the current screen. While it is unchanged, its `elements` are the same tuple object."""
        previous = self.latest_screen
        params = InspectParams(since=previous.revision if previous else None, changes_only=True)
        screen = await self._connection.send_query(INSPECT, params, deadline)
        if self._restart_count != self._connection.restart_count:  # A new instance counts revisions and errors from 0.
            self._restart_count = self._connection.restart_count
            self.latest_screen, self._reported_error_count = None, 0
            self._on_restart()
            return await self.read_screen(deadline)
        try:
            screen = screen.merge_delta(previous) if previous else screen
        except KeyError:
            self.latest_screen = None
            raise BadReply("the order in the app's response to inspect has a ref that it never listed") from None
        if self._reported_error_count is None:
            self._reported_error_count = screen.error_count
        self.latest_screen = screen
        self._connection.secure_input.observe_screen(screen)
        self._connection.history.record_screen(screen)
        return screen

    async def read_screen_or_empty(self, deadline: Deadline) -> ScreenSnapshot:
        """Read the screen. On `too_large`, return an empty snapshot, since requests for one element still work."""
        try:
            return await self.read_screen(deadline)
        except Refused as error:
            if error.code != RefusalCode.TOO_LARGE:
                raise
            return ScreenSnapshot(success=False)

    async def wait_for_idle(self, deadline: Deadline) -> WaitForIdleResult:
        """Wait briefly for the UI to become idle. An element that keeps moving is waited for only once."""
        if WAIT_FOR_IDLE.name not in self._connection.health.capabilities:
            return _IDLE_RESULT
        params = WaitForIdleParams(timeout=_IDLE_TIMEOUT_MS, ignore=sorted(self._animating_refs))
        result = await self._connection.send_query(WAIT_FOR_IDLE, params, deadline)
        if not result.idle:
            screen_refs = {element.ref for element in self.latest_screen.elements} if self.latest_screen else set()
            self._animating_refs = (self._animating_refs & screen_refs) | {element.ref for element in result.moving}
        return result

    async def wait_for_stable_screen(
        self, before: ScreenSnapshot, deadline: Deadline
    ) -> tuple[ScreenSnapshot, WaitForIdleResult]:
        """Return the screen after an action. A new spinner is waited for, so that a short load's result is included."""
        idle_result = await self.wait_for_idle(deadline)
        screen = await self.read_screen(deadline)
        spinner_deadline = Deadline(_SPINNER_TIMEOUT_MS)
        while _is_loading(before, screen) and await spinner_deadline.wait_before_retry():
            screen = await self.read_screen(deadline)
            if not _is_loading(before, screen):
                idle_result = await self.wait_for_idle(deadline)
                screen = await self.read_screen(deadline)
        return screen, idle_result

    async def read_new_errors(self, screen: ScreenSnapshot, deadline: Deadline) -> NewErrors:
        """Return the errors that no reply has reported. If the query fails, the next call returns them."""
        old_count = self._reported_error_count or 0
        if screen.error_count <= old_count:
            return NewErrors()
        result = await self._connection.send_query(GET_ERRORS, LogQueryParams(since=old_count), deadline)
        self._reported_error_count = new_count = max(result.next, screen.error_count)
        # Errors that are missing from a buffer that is not full were cleared on request.
        is_buffer_full = len(result.errors) >= MAX_ERRORS
        return NewErrors(result.errors, new_count - old_count - len(result.errors) if is_buffer_full else 0)


def _is_loading(before: ScreenSnapshot, screen: ScreenSnapshot) -> bool:
    """Whether `screen` has the route of `before`, and a spinner that `before` did not have."""
    busy_refs = {element.ref for element in screen.elements if element.busy}
    if not busy_refs or screen.route != before.route:
        return False
    return not busy_refs <= {element.ref for element in before.elements if element.busy}
