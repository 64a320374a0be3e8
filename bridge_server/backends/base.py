"""The interface that the driver uses for every kind of app."""

from abc import ABC, abstractmethod

from ..protocol.methods.base import Method, P, R
from ..protocol.methods.handshake import Health
from ..protocol.methods.logs import CRASH, AppError
from .notifications import NotificationDispatcher


class Backend(ABC):
    """One connection to one app instance. It responds as `protocol/` specifies, whatever protocol the app uses."""

    #: The identity and the capabilities of the connected app.
    health: Health
    #: The uncaught exception that ended the app, once the app has reported it.
    crash: AppError | None = None
    #: False when `Element.secure` is inferred from a field's names. A field with no name and no value is then secure.
    marks_secure_fields = True
    #: False when the host allocates the refs, which are then valid only on this connection.
    has_persistent_refs = True
    #: Whether the connection needed a credential other than a bridge token: a Dart VM Service's auth code.
    has_auth_code = False
    #: The conditions that could not be checked before the latest action, as a phrase for its reply.
    unchecked_conditions: str | None = None

    def __init__(self) -> None:
        self.notifications = NotificationDispatcher()
        self.notifications.subscribe(CRASH, self._record_crash)

    @property
    @abstractmethod
    def is_closed(self) -> bool: ...

    @abstractmethod
    async def call(self, method: Method[P, R], params: P, timeout_seconds: float) -> R:
        """Call `method` once. A refusal is returned as a result whose `success` is false.

        Raises:
            NoAnswer: The connection was lost, or the app did not respond within `timeout_seconds`.
        """

    @abstractmethod
    async def send_raw_request(self, method: str, params: object, timeout_seconds: float) -> object:
        """Send one request in the app's own protocol, and return its result without validation."""

    @abstractmethod
    async def close(self) -> None: ...

    def _record_crash(self, crash: AppError) -> None:
        self.crash = crash
