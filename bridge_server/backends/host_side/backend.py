"""The backend that is composed from an app's `Source` and `Input`."""

import asyncio
from collections.abc import Iterable
from typing import Any, Generic, Protocol

from ...errors import NoAnswer
from ...protocol.methods.base import Method, P, R
from ...protocol.methods.gestures import TAP
from ...protocol.methods.handshake import Health
from ...protocol.refusals import RefusalCode
from ..base import Backend
from .action_context import ActionContext
from .errors import RefusalError
from .gesture_methods import GestureMethods
from .input import Input
from .input_methods import InputMethods
from .method_group import MethodGroup, MethodRegistry
from .query_methods import QueryMethods
from .screen_reader import ScreenReader
from .source import H, Source


class Connection(Protocol):
    """The members of `Backend` that depend on the app's own protocol."""

    @property
    def is_closed(self) -> bool: ...

    async def send_raw_request(self, method: str, params: object, timeout_seconds: float) -> object: ...

    async def close(self) -> None: ...


class HostSideBackend(Backend, Generic[H]):
    """Runs each method's handler in the host. Its capabilities are the registered methods."""

    marks_secure_fields = False
    has_persistent_refs = False

    def __init__(
        self,
        health: Health,
        connection: Connection,
        source: Source[H],
        app_input: Input[H],
        extra_groups: Iterable[MethodGroup] = (),
        unsupported_methods: Iterable[Method[Any, Any]] = (),
    ) -> None:
        """
        Args:
            health: The app's identity. Its `capabilities` are replaced.
            connection: The connection that `source` and `app_input` use.
            source: Reads the screen.
            app_input: Delivers input.
            extra_groups: The methods to register besides queries, gestures, `enter_text` and `set_value`.
            unsupported_methods: The methods of any group that have no effect in this app.
        """
        super().__init__()
        self._connection = connection
        self._input = app_input
        self._registry = MethodRegistry()
        screen_reader = ScreenReader(source)
        context = ActionContext(screen_reader, app_input)
        for group in (QueryMethods(screen_reader), GestureMethods(context), InputMethods(context), *extra_groups):
            group.register_methods(self._registry)
        for method in unsupported_methods:
            self._registry.remove_method(method)
        self.health = health.model_copy(update={"capabilities": self._registry.capabilities})
        self.unchecked_conditions = app_input.get_unchecked_conditions(TAP)

    @property
    def is_closed(self) -> bool:
        return self._connection.is_closed

    async def call(self, method: Method[P, R], params: P, timeout_seconds: float) -> R:
        if method.is_action:
            self.unchecked_conditions = self._input.get_unchecked_conditions(method)
        try:
            if not (handler := self._registry.get_handler(method)):
                raise RefusalError(RefusalCode.UNSUPPORTED, f"this app does not support {method.name}")
            async with asyncio.timeout(timeout_seconds):
                return await handler(params)
        except TimeoutError:
            raise NoAnswer(f"the app did not answer {method.name} within {timeout_seconds:.3g} s") from None
        except RefusalError as error:
            return method.result(success=False, error=error.refusal)

    async def send_raw_request(self, method: str, params: object, timeout_seconds: float) -> object:
        return await self._connection.send_raw_request(method, params, timeout_seconds)

    async def close(self) -> None:
        await self._connection.close()
