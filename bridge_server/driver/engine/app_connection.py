"""The connection to one app, which outlasts lost sockets and restarts.

A method's `MethodKind` decides what happens when its response is lost:

- A query is resent.
- A setting is resent. It is also stored, and applied again on each new connection before any other request.
- An action is never resent. The caller gets `OutcomeUnknown`.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Hashable
from typing import Any, NamedTuple, Self

from ...backends.base import Backend
from ...backends.notifications import NotificationDispatcher
from ...discovery.finder import discover_apps, format_app_list, select_app
from ...discovery.models import DiscoveredApp, deduplicate_apps
from ...errors import AppCrashed, BadRequest, BridgeError, NoAnswer, NoApp, OutcomeUnknown, Refused, RpcError
from ...formatting.outcome import format_app_error
from ...formatting.refusal import build_plain_refusal_error
from ...protocol.elements import Model
from ...protocol.methods import METHODS
from ...protocol.methods.base import Method, MethodKind, P, R, Result
from ...protocol.methods.handshake import Health
from ...protocol.methods.tools import TOOLS_CHANGED
from ...protocol.refusals import Refusal, RefusalCode
from ...quoting import quote_string
from ..deadline import Deadline
from ..host_redactor import HostRedactor
from .input_log import send_request
from .instance_tracker import InstanceTracker, get_instance_id, is_same_app
from .screen_history import ScreenHistory
from .secure_input import SecureInputTracker
from .stale_refs import StaleRefTracker

_MAX_SEND_COUNT = 3
_MAX_NOTICE_COUNT = 10

logger = logging.getLogger(__name__)


class _Setting(NamedTuple):
    method: Method[Any, Any]
    params: Model


class AppConnection:
    def __init__(self, app_query: str | None, token: str | None, tracker: InstanceTracker, backend: Backend) -> None:
        self.backend = backend
        self.redactor = HostRedactor()
        self.secure_input = SecureInputTracker(self.redactor)
        self.stale_refs = StaleRefTracker()
        self.history = ScreenHistory()
        #: How many times the app has restarted, or has otherwise invalidated its refs.
        self.restart_count = 0
        #: The `instance_id` of each app process whose crash was raised as `AppCrashed`.
        self.crashed_instance_ids: set[str | None] = set()
        #: Lines for the next reply.
        self.notices: deque[str] = deque(maxlen=_MAX_NOTICE_COUNT)
        #: Subscriptions here persist across reconnects.
        self.notifications = NotificationDispatcher()
        self._app_query = app_query
        self._token = token
        self._tracker = tracker
        #: The accepted settings, oldest first, by method name and `setting_key`.
        self._settings: dict[tuple[str, Hashable], _Setting] = {}
        #: The keys of the settings that the current backend has not received yet.
        self._unapplied_keys: deque[tuple[str, Hashable]] = deque()
        self._reconnect_lock = asyncio.Lock()
        self._is_closed = False
        backend.notifications.forward_to(self.notifications)

    @classmethod
    async def open(cls, app_query: str | None, token: str | None) -> Self:
        """Connect to the app that `app_query` selects, or to the only running app."""
        discovery_result = await discover_apps(app_query)
        app = select_app(discovery_result, app_query)
        connection = cls(app_query, token, InstanceTracker(app, discovery_result.apps), await _open_backend(app, token))
        if app.preference_reason:
            connection.notices.append(f"Chose {app}: {app.preference_reason}.")
        return connection

    @property
    def discovered_app(self) -> DiscoveredApp:
        return self._tracker.app

    @property
    def health(self) -> Health:
        return self.backend.health

    async def call_method(
        self, method: Method[P, R], params: P, deadline: Deadline, *, setting_key: Hashable = None
    ) -> R:
        """Make one attempt, and return a refusal as the result's `error`.

        An accepted setting replaces the stored one that has the same method and `setting_key`.
        """
        send_count = 0
        while True:
            backend, is_action_sent = None, False
            try:
                backend = await self._ensure_connected(deadline)
                _require_capability(backend, method)
                if self.stale_refs.has_stale_ref(params):
                    refusal = Refusal(code=RefusalCode.STALE_REF, message="the app restarted")
                    return method.result(success=False, error=refusal)
                if is_action_sent := method.is_action:
                    self.history.record_action(params)
                result = await send_request(method, params, self._call_backend(backend, method, params, deadline))
                break
            except NoAnswer as error:
                self._raise_if_crashed_or_unknown(error, is_action_sent)
                send_count += 1
                if not (backend or self.backend).is_closed or send_count == _MAX_SEND_COUNT:
                    raise
        if method.kind is MethodKind.SETTING and result.success:
            self._settings.pop((method.name, setting_key), None)
            self._settings[method.name, setting_key] = _Setting(method, params)
        self.stale_refs.record_result(result)
        self.history.record_result(result)
        return result

    async def call_until_accepted(
        self, method: Method[P, R], params: P, deadline: Deadline, *, setting_key: Hashable = None
    ) -> R:
        """Call `method`, and raise a refusal as `Refused`. `busy` is retried: the app has cancelled that request."""
        while await _prepare_retry(
            result := await self.call_method(method, params, deadline, setting_key=setting_key), deadline
        ):
            pass
        return result

    async def send_query(self, method: Method[P, R], params: P, deadline: Deadline) -> R:
        """Like `call_until_accepted`, for a caller that does not hold the action lock, and so may change nothing."""
        if method.kind is not MethodKind.QUERY:
            raise ValueError(f"{method.name} is not a query: its kind is {method.kind.name}")
        return await self.call_until_accepted(method, params, deadline)

    async def send_raw_request(self, method: str, params: object, deadline: Deadline) -> object:
        """Send one request, once, and return its result without validation. An unknown method counts as an action."""
        backend = await self._ensure_connected(deadline)
        try:
            return await backend.send_raw_request(method, params, deadline.remaining_seconds)
        except NoAnswer as error:
            self._raise_if_crashed_or_unknown(error, method not in METHODS or METHODS[method].is_action)
            raise

    def inherit_state(self, previous: "AppConnection") -> None:
        """Take over the secrets and stale refs of `previous`, and its settings if it had the same app."""
        self.redactor.merge(previous.redactor)
        self.stale_refs = previous.stale_refs
        if is_same_app(self.discovered_app, previous.discovered_app):
            self._settings = previous._settings | self._settings
            self._unapplied_keys = deque(self._settings)
        if get_instance_id(self.discovered_app) != get_instance_id(previous.discovered_app):
            self.stale_refs.invalidate_refs()
        elif self.backend.has_persistent_refs:
            self.history = previous.history

    async def raise_pending_crash(self) -> None:
        """Raise `AppCrashed` if the app has reported a crash that no call has raised. It sends no request."""
        await asyncio.sleep(0.001)  # After blocking code, the notification is still unread in the socket's buffer.
        self._raise_if_crashed()

    async def close(self) -> None:
        self._is_closed = True
        async with self._reconnect_lock:  # Otherwise a backend that is being opened would stay open.
            await self.backend.close()

    async def _call_backend(self, backend: Backend, method: Method[P, R], params: P, deadline: Deadline) -> R:
        """Send one request. Every result and error is redacted here, before any caller can truncate or escape it."""
        self.secure_input.observe_request(params)
        try:
            result = await backend.call(method, params, deadline.response_timeout_seconds)
        except (NoAnswer, asyncio.CancelledError):
            self.secure_input.observe_lost_request(params)
            raise
        except BridgeError as error:
            self.redactor.redact_error(error)
            raise
        result = self.secure_input.observe_result(params, result, marks_secure_fields=backend.marks_secure_fields)
        return self.redactor.redact_result(result)

    async def _ensure_connected(self, deadline: Deadline) -> Backend:
        """Return an open backend for the same app, to which every stored setting has been applied."""
        if self._is_closed:
            raise NoApp("this connection to the app was closed")
        if self.backend.is_closed or self.backend.crash or self._unapplied_keys:
            async with self._reconnect_lock:
                if self.backend.is_closed or self.backend.crash:
                    await self._reconnect_app()
                while self._unapplied_keys:
                    await self._restore_setting(self._unapplied_keys[0], deadline)
        return self.backend

    async def _restore_setting(self, key: tuple[str, Hashable], deadline: Deadline) -> None:
        """Apply a stored setting. If the app rejects it, it is discarded, and the request that needed it fails."""
        method, params = self._settings[key]
        try:
            _require_capability(self.backend, method)
            while await _prepare_retry(await self._call_backend(self.backend, method, params, deadline), deadline):
                pass
        except (BadRequest, Refused, RpcError) as error:
            if error.code != RefusalCode.BUSY:
                del self._settings[self._unapplied_keys.popleft()]
            raise Refused(f"cannot apply {method.name} after reconnecting: {error.message}", error.code) from None
        self._unapplied_keys.popleft()

    async def _reconnect_app(self) -> None:
        old_backend = self.backend
        await old_backend.close()
        self._raise_if_crashed()
        headline = f"{quote_string(self.health.app_name)} is no longer running"
        try:
            running_apps = (await discover_apps(self._app_query)).apps
        except NoApp as error:
            raise NoApp(f"{headline}: {error.message}", hint=error.hint) from None
        if not (app := self._tracker.find_app(running_apps)):
            app_list = format_app_list(deduplicate_apps(running_apps))
            raise NoApp(headline, hint=f"To use another app, connect to it:\n{app_list}" if running_apps else None)
        self.backend = await _open_backend(app, self._token)
        self.backend.notifications.forward_to(self.notifications)
        self._tracker = InstanceTracker(app, running_apps)
        self._unapplied_keys = deque(self._settings)
        has_restarted = self.health.instance_id != old_backend.health.instance_id
        if has_restarted or not old_backend.has_persistent_refs:
            self.restart_count += 1
            self.history = ScreenHistory()
            self.stale_refs.invalidate_refs()
            cause = "app restarted" if has_restarted else "connection is new"
            self.notices.append(f"The {cause}, so earlier refs are stale.")
            logger.info("%s %s", app, "restarted" if has_restarted else "reconnected")
        self.notifications.dispatch(TOOLS_CHANGED.name)  # The tools may have changed while there was no connection.

    def _raise_if_crashed_or_unknown(self, error: NoAnswer, is_action_sent: bool) -> None:
        self._raise_if_crashed()
        if is_action_sent:
            raise OutcomeUnknown(
                f"{error.message}. The action may have been delivered, so it was not sent again",
                hint="Check the screen before you repeat it.",
            ) from None

    def _raise_if_crashed(self) -> None:
        """A crash is raised once: by the call during which it arrives, or else by the next call."""
        crash, self.backend.crash = self.backend.crash, None
        if crash:
            self.crashed_instance_ids.add(self.health.instance_id)
            raise AppCrashed(format_app_error(self.redactor.redact_data(crash)))


def _require_capability(backend: Backend, method: Method[Any, Any]) -> None:
    if method.name not in backend.health.capabilities:
        raise Refused(f"{quote_string(backend.health.app_name)} does not offer {method.name}", "unsupported")


async def _prepare_retry(result: Result, deadline: Deadline) -> bool:
    """Return False for an accepted request, and True after a delay for a `busy` one. Otherwise raise `Refused`."""
    if not result.error:
        return False
    if result.error.code == RefusalCode.BUSY and await deadline.wait_before_retry():
        return True
    raise build_plain_refusal_error(result.error)


async def _open_backend(app: DiscoveredApp, token: str | None) -> Backend:
    """Connect, and check that no other app has taken the address since it was probed."""
    try:
        backend = await app.open_backend(token)
    except NoAnswer as error:
        raise NoApp(f"cannot connect to {app.address}: {error.message}") from None
    if backend.health.instance_id != app.health.instance_id:
        await backend.close()
        raise NoApp(f"another app took {app.address} while connecting", hint="Try again.")
    return backend
