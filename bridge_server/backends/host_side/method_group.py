"""How a feature adds its methods to a host-side backend."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from typing import Any, cast

from ...protocol.methods.base import Method, P, R


class MethodRegistry:
    """The handler of each method that a backend supports."""

    def __init__(self) -> None:
        self._handlers: dict[Method[Any, Any], Callable[[Any], Awaitable[Any]]] = {}

    @property
    def capabilities(self) -> tuple[str, ...]:
        return tuple(method.name for method in self._handlers)

    def add_method(self, method: Method[P, R], handler: Callable[[P], Awaitable[R]]) -> None:
        """Route calls of `method` to `handler`.

        Raises:
            ValueError: Another group has registered `method`.
        """
        if method in self._handlers:
            raise ValueError(f"the method {method.name!r} is already registered")
        self._handlers[method] = handler

    def remove_method(self, method: Method[Any, Any]) -> None:
        del self._handlers[method]

    def get_handler(self, method: Method[P, R]) -> Callable[[P], Awaitable[R]] | None:
        return cast("Callable[[P], Awaitable[R]] | None", self._handlers.get(method))


class MethodGroup(ABC):
    """The handlers of one feature. To add a group, subclass this and pass an instance to `HostSideBackend`."""

    @abstractmethod
    def register_methods(self, registry: MethodRegistry) -> None:
        """Add the group's methods to `registry`."""
