"""Typed subscriptions to the notifications of `protocol/methods/`."""

from collections.abc import Callable
from typing import Any

from ..protocol.methods.base import Notification, P


class NotificationDispatcher:
    """Validates each notification against its model, and passes the model to the subscribers."""

    def __init__(self) -> None:
        self._subscriptions: list[tuple[Notification[Any], Callable[[Any], None]]] = []
        self._forward_targets: list[NotificationDispatcher] = []

    def subscribe(self, notification: Notification[P], callback: Callable[[P], None]) -> None:
        """Call `callback` with the validated parameters of every later `notification`."""
        self._subscriptions.append((notification, callback))

    def forward_to(self, target: "NotificationDispatcher") -> None:
        """Dispatch every later notification to `target` too. Its subscriptions can outlive this connection."""
        self._forward_targets.append(target)

    def dispatch(self, name: str, params: object = None) -> None:
        """Deliver one notification. One that has no subscriber is ignored.

        Raises:
            pydantic.ValidationError: `params` does not match the notification's model.
        """
        for notification, callback in self._subscriptions:
            if notification.name == name:
                callback(notification.params.model_validate(params or {}))
        for target in self._forward_targets:
            target.dispatch(name, params)
