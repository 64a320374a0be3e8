"""How a feature adds its methods and notifications to the bridge."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from bridge_server.protocol.elements import Model
from bridge_server.protocol.methods.base import Method, Notification, P, R, Result

from ..ui.display import Display
from .action_runner import ActionRunner
from .actionability import ActionabilityChecker
from .log_store import LogStore
from .screen_reader import ScreenReader
from .tool_registry import ToolRegistry

#: A handler returns a dict when the result has flutter-skill's legacy fields, which no model declares.
MethodResult = Result | dict[str, Any]
NotificationListener = Callable[[str, Model], object]


@dataclass(frozen=True)
class BridgeContext:
    """The services that all method groups share."""

    display: Display
    screen_reader: ScreenReader
    checker: ActionabilityChecker
    action_runner: ActionRunner
    log_store: LogStore
    tool_registry: ToolRegistry
    #: Opens a deep link, and returns whether the app handles its scheme.
    open_link: Callable[[str], bool]


class RegisteredMethod(NamedTuple):
    method: Method[Any, Any]
    handler: Callable[[Any], Awaitable[MethodResult]]


class MethodRegistry:
    """The bridge's methods by name. Their names are its `capabilities`."""

    def __init__(self, on_notification: NotificationListener) -> None:
        self.methods: dict[str, RegisteredMethod] = {}
        self._on_notification = on_notification

    def add_method(self, method: Method[P, R], handler: Callable[[P], Awaitable[R | dict[str, Any]]]) -> None:
        """Route requests for `method` to `handler`, which receives the validated parameters.

        Raises:
            ValueError: Another group has registered a method with the same name.
        """
        if method.name in self.methods:
            raise ValueError(f"the method {method.name!r} is already registered")
        self.methods[method.name] = RegisteredMethod(method, handler)

    def add_notification(self, notification: Notification[P]) -> Callable[[P], object]:
        """Return a function that sends `notification`, with the parameters that it receives, to every connection."""
        return partial(self._on_notification, notification.name)


class MethodGroup(ABC):
    """The handlers of one feature. To add a group, subclass this and list the class in `core.METHOD_GROUPS`."""

    def __init__(self, context: BridgeContext) -> None:
        self.context = context
        self.display = context.display
        self.screen_reader = context.screen_reader
        self.checker = context.checker
        self.action_runner = context.action_runner

    @abstractmethod
    def register_methods(self, registry: MethodRegistry) -> None:
        """Add the group's methods and notifications to `registry`."""
