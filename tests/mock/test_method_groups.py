"""A method group can be added to the mock without editing it."""

import pytest

from bridge_server.mock import MockServer
from bridge_server.mock.bridge.method_group import MethodGroup
from bridge_server.protocol.methods import METHODS
from bridge_server.protocol.methods.gestures import TAP
from tests.support.status_methods import StatusMethods


@pytest.fixture
async def mock():
    async with MockServer(extra_groups=[StatusMethods]) as server:
        yield server


async def test_capabilities_are_the_protocol_methods_and_those_of_the_extra_group(client):
    assert set((await client.initialize())["capabilities"]) == {*METHODS, "set_status"}


async def test_a_method_of_an_extra_group_changes_the_app_and_sends_its_notification(client):
    assert await client.set_status(text="Offline") == {"success": True}

    assert (await client.get_text(key="status_text"))["text"] == "Offline"
    assert client.notifications == ["status_changed"]


async def test_a_method_of_an_extra_group_validates_its_parameters(client):
    assert (await client.set_status(text=5))["code"] == -32602


def test_registering_a_method_twice_raises():
    class DuplicateMethods(MethodGroup):
        def register_methods(self, registry):
            registry.add_method(TAP, None)

    with pytest.raises(ValueError, match="'tap'"):
        MockServer(extra_groups=[DuplicateMethods])
