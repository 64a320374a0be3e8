import pytest
from pydantic import ValidationError

from bridge_server.backends.notifications import NotificationDispatcher
from bridge_server.protocol.elements import Model
from bridge_server.protocol.methods.base import NoParams, Notification
from bridge_server.protocol.methods.tools import TOOLS_CHANGED


class BatteryParams(Model):
    percent: int


BATTERY_CHANGED = Notification("battery_changed", BatteryParams)


def test_subscriber_receives_validated_model_of_its_notification_only():
    dispatcher, received = NotificationDispatcher(), []
    dispatcher.subscribe(BATTERY_CHANGED, received.append)
    dispatcher.dispatch("tools_changed", {})
    dispatcher.dispatch("battery_changed", {"percent": 7})
    assert received == [BatteryParams(percent=7)]


def test_invalid_params_are_not_delivered():
    dispatcher, received = NotificationDispatcher(), []
    dispatcher.subscribe(BATTERY_CHANGED, received.append)
    with pytest.raises(ValidationError):
        dispatcher.dispatch("battery_changed", {"percent": "low"})
    assert received == []


def test_forward_target_receives_notifications_of_every_connection():
    target, received = NotificationDispatcher(), []
    target.subscribe(TOOLS_CHANGED, received.append)
    for connection in (NotificationDispatcher(), NotificationDispatcher()):
        connection.forward_to(target)
        connection.dispatch("tools_changed")
    assert received == [NoParams(), NoParams()]
