"""Queries and settings are resent, settings are restored, and actions are serialized and never resent."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from bridge_server import OutcomeUnknown, Session, connect
from bridge_server.mock import MockServer
from bridge_server.mock.bridge.method_group import MethodGroup
from bridge_server.protocol.elements import Model
from bridge_server.protocol.methods.base import Method, MethodKind, Result
from bridge_server.protocol.methods.hot_reload import HOT_RELOAD
from tests.support.error_codes import raises_code


class ValueParams(Model):
    value: str


QUERY, SETTING, ACTION = (Method(f"test_{kind.name.lower()}", ValueParams, Result, kind) for kind in MethodKind)


@asynccontextmanager
async def start_mock(port=0, **options):
    """Start a mock that appends each value to `values`, and then awaits the next of its `hooks`, if there is one."""

    class ValueMethods(MethodGroup):
        def register_methods(self, registry):
            for method in (QUERY, SETTING, ACTION, HOT_RELOAD):
                registry.add_method(method, self.record_value)

        async def record_value(self, params):
            mock.values.append(getattr(params, "value", "reload"))
            if mock.hooks:
                await mock.hooks.pop(0)()
            return Result(success=True)

    async with MockServer(port=port, extra_groups=[ValueMethods], **options) as mock:
        mock.values, mock.hooks = [], []
        yield mock


@pytest.fixture
async def mock():
    async with start_mock() as mock:
        yield mock


async def stop_mock(mock):
    mock.close()
    await mock.wait_closed()


def drop_next_responses(mock, count=1):
    async def drop_connections():
        mock.drop_connections()

    mock.hooks += [drop_connections] * count


async def send_query(app, value="query"):
    await app.handle.send_query(QUERY, ValueParams(value=value))


async def apply_setting(app, value, key=None):
    await app.handle.apply_setting(SETTING, ValueParams(value=value), key=key)


async def send_action(app, value="action"):
    await app.handle.send_action(ACTION, ValueParams(value=value))


@pytest.mark.parametrize("send", [send_query, apply_setting])
async def test_query_and_setting_are_resent_after_lost_response(app, mock, send):
    drop_next_responses(mock)

    await send(app, "a")

    assert mock.values == ["a", "a"]


async def test_action_is_not_resent_after_lost_response(app, mock):
    drop_next_responses(mock)

    with pytest.raises(OutcomeUnknown):
        await send_action(app)
    await send_query(app)

    assert mock.values == ["action", "query"]


async def test_send_query_rejects_an_action(app, mock):
    with pytest.raises(ValueError, match=ACTION.name):
        await app.handle.send_query(ACTION, ValueParams(value="a"))

    assert not mock.values


async def test_latest_settings_precede_concurrent_requests_after_restart(app, mock):
    for value, key in (("a1", "a"), ("b1", "b"), ("a2", "a")):
        await apply_setting(app, value, key)
    await stop_mock(mock)

    async with start_mock(mock.port) as restarted_mock:
        is_restoring = asyncio.Event()

        async def delay_response():
            is_restoring.set()
            await asyncio.sleep(0.05)

        restarted_mock.hooks.append(delay_response)
        first_query = asyncio.create_task(send_query(app))
        await is_restoring.wait()
        await asyncio.gather(send_query(app), first_query)

    assert restarted_mock.values == ["b1", "a2", "query", "query"]


async def test_action_is_sent_once_when_restoring_a_setting_loses_the_connection(app, mock):
    await apply_setting(app, "setting")
    await app.handle.backend.close()
    drop_next_responses(mock)

    await send_action(app)

    assert mock.values == ["setting", "setting", "setting", "action"]


async def test_setting_that_the_restarted_app_lacks_fails_one_call(app, mock):
    await apply_setting(app, "setting")
    await stop_mock(mock)

    async with MockServer(port=mock.port):
        with raises_code("unsupported"):
            await app.route()
        assert await app.route() == "login"


@pytest.mark.parametrize(("app_id", "expected_values"), [("mobilebridge.reference", ["setting"]), ("other.app", [])])
async def test_new_connection_of_a_session_inherits_settings_of_the_same_app(mock, app_id, expected_values):
    async with Session(mock.url) as session:
        await apply_setting(await session.app(), "setting")
        await stop_mock(mock)

        async with start_mock(app_id=app_id) as new_mock:
            await session.run("connect", {"app": new_mock.url})

    assert new_mock.values == expected_values


async def test_send_action_does_not_read_the_screen(app, mock):
    await send_action(app)

    assert mock.values == ["action"]
    assert app.handle.latest_screen is None


@pytest.mark.parametrize(
    "start_call",
    [lambda app: app.hot_reload(), send_action, lambda app: apply_setting(app, "setting")],
    ids=["hot_reload", "action", "setting"],
)
async def test_tap_waits_for_the_action_lock(mock, start_call):
    has_started, event_counts = asyncio.Event(), []

    async def count_events_after_delay():
        has_started.set()
        await asyncio.sleep(0.2)
        event_counts.append(len(mock.app.events))

    mock.hooks.append(count_events_after_delay)
    async with connect(mock.url) as app:
        call = asyncio.create_task(start_call(app))
        await has_started.wait()
        await asyncio.gather(app.locator("Remember me").tap(), call)

    assert event_counts == [0]
    assert len(mock.app.events) == 1
