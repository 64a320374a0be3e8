"""The bridge: its identity, and the method groups that handle its requests."""

import secrets
from collections.abc import Callable, Iterable
from importlib.metadata import version

from bridge_server.protocol.elements import Model
from bridge_server.protocol.limits import PROTOCOL_VERSION
from bridge_server.protocol.methods.base import Result
from bridge_server.protocol.methods.handshake import INITIALIZE, Health, InitializeParams, InitializeResult

from ..ui.display import Display
from .action_runner import ActionRunner
from .actionability import ActionabilityChecker
from .errors import RefusalError
from .gesture_methods import GestureMethods
from .input_methods import InputMethods
from .log_methods import LogMethods
from .log_store import LogStore
from .method_group import BridgeContext, MethodGroup, MethodRegistry, MethodResult, NotificationListener
from .navigation_methods import NavigationMethods
from .query_methods import QueryMethods
from .screen_reader import ScreenReader
from .scroll_methods import ScrollMethods
from .tool_methods import ToolMethods
from .tool_registry import ToolRegistry
from .tree import TreeReader
from .wait_methods import WaitMethods

METHOD_GROUPS: tuple[type[MethodGroup], ...] = (
    QueryMethods,
    WaitMethods,
    GestureMethods,
    ScrollMethods,
    InputMethods,
    NavigationMethods,
    LogMethods,
    ToolMethods,
)


def build_context(
    display: Display, log_store: LogStore, tool_registry: ToolRegistry, open_link: Callable[[str], bool]
) -> BridgeContext:
    tree_reader = TreeReader(display)
    checker = ActionabilityChecker(display, tree_reader)
    screen_reader = ScreenReader(display, tree_reader, checker)
    action_runner = ActionRunner(display, screen_reader)
    return BridgeContext(display, screen_reader, checker, action_runner, log_store, tool_registry, open_link)


class Bridge:
    def __init__(
        self,
        context: BridgeContext,
        groups: Iterable[type[MethodGroup]],
        on_notification: NotificationListener,
        *,
        app_name: str,
        app_id: str,
        token_required: bool,
    ) -> None:
        self.context = context
        self.registry = MethodRegistry(on_notification)
        self.registry.add_method(INITIALIZE, self._handle_initialize)
        for group in groups:
            group(context).register_methods(self.registry)
        self.health = Health(
            framework="mock",
            app_name=app_name,
            platform="mock",
            sdk_version=version("mobile-bridge"),
            capabilities=tuple(self.registry.methods),
            protocol_version=PROTOCOL_VERSION,
            app_id=app_id,
            instance_id=secrets.token_hex(8),
            token_required=token_required,
        )

    async def call_method(self, name: str, params: Model) -> MethodResult:
        """Run the handler of the method `name`, and convert a `RefusalError` to a result with `success: false`."""
        try:
            return await self.registry.methods[name].handler(params)
        except RefusalError as error:
            return Result(success=False, error=error.refusal)

    async def _handle_initialize(self, _: InitializeParams) -> InitializeResult:
        return InitializeResult(success=True, **self.health.model_dump(exclude_unset=True))
