"""Lost connections, restarts and crashes."""

import asyncio

import pytest

from bridge_server import AppCrashed, NoApp, OutcomeUnknown, connect
from bridge_server.mock import MockServer
from tests.support.error_codes import raises_code


async def stop_mock(mock):
    mock.close()
    await mock.wait_closed()


async def test_concurrent_queries_get_their_own_results(controls):
    texts = await asyncio.gather(*(controls.locator(key).get_text() for key in ["counter_text", "apple"] * 20))

    assert texts == ["Count: 0", "pear"] * 20


async def test_ref_stays_valid_after_a_reconnect(controls, mock):
    ref = (await controls.locator("Increment").find()).ref
    mock.drop_connections()

    await controls.locator(ref).tap()

    assert len(mock.app.events) == 1


async def test_tool_call_without_a_response_is_not_resent(controls, mock):
    payments = []
    mock.app.register_tool("pay", "", lambda: (payments.append(1), mock.drop_connections()))

    with pytest.raises(OutcomeUnknown):
        await controls.call_tool("pay")

    assert await controls.route() == "controls"
    assert payments == [1]


async def test_restart_is_reported_in_one_notice(session, mock):
    await session.run("open_link", {"url": "reference://controls"})
    await stop_mock(mock)
    with raises_code("no_app", NoApp):
        await session.run("inspect", {})

    async with MockServer(port=mock.port):
        first, second = [(await session.run("inspect", {})).text for _ in range(2)]

    assert first == f"{second}\nThe app restarted, so earlier refs are stale."
    assert second.startswith("Reference · login")


async def test_ref_is_stale_after_a_restart(app, mock):
    ref = (await app.locator("Remember me").find()).ref
    await stop_mock(mock)

    async with MockServer(port=mock.port) as new_mock:
        with raises_code("stale_ref"):
            await app.locator(ref).tap()
        assert not new_mock.app.events


async def test_ref_is_stale_when_the_next_instance_reuses_its_prefix(session, mock):
    ref = (await session.run("find_element", {"target": "Remember me"})).data.ref
    await stop_mock(mock)

    async with MockServer(port=mock.port) as new_mock:
        new_mock.bridge.context.screen_reader.tree_reader.ref_prefix = (
            mock.bridge.context.screen_reader.tree_reader.ref_prefix
        )
        for arguments in ({"target": ref}, {"role": "text", "within": ref}):
            with raises_code("stale_ref"):
                await session.run("tap", arguments)
        assert not new_mock.app.events
        await session.run("connect", {})
        assert (await session.run("tap", {"target": "Remember me"})).text.startswith('tapped switch "Remember me"')


async def test_ref_omitted_from_the_last_delta_is_stale_after_a_restart(app, mock):
    ref = next(element.ref for element in (await app.inspect()).elements if element.key == "email_field")
    await app.locator("Remember me").tap()
    await stop_mock(mock)

    async with MockServer(port=mock.port) as new_mock:
        new_mock.bridge.context.screen_reader.tree_reader.ref_prefix = (
            mock.bridge.context.screen_reader.tree_reader.ref_prefix
        )
        with raises_code("stale_ref"):
            await app.locator(ref).tap()
        assert not new_mock.app.events


async def test_other_app_on_the_same_port_receives_no_tap(app, mock):
    await stop_mock(mock)

    async with MockServer(port=mock.port, app_name="Bank", app_id="com.example.bank") as other:
        with pytest.raises(NoApp, match='"Bank"'):
            await app.locator("Remember me").tap()
        assert not other.app.events


async def test_action_raises_app_crashed_with_the_stack(controls):
    with pytest.raises(AppCrashed, match=r"(?s)Crashed on purpose.*\n\| "):
        await controls.locator("crash_button").tap()


async def test_raw_request_raises_app_crashed(controls):
    with pytest.raises(AppCrashed, match="Crashed on purpose"):
        await controls.rpc("tap", {"key": "crash_button"})


async def test_raw_action_without_a_response_raises_outcome_unknown(controls, mock):
    mock.app.register_tool("pay", "", mock.drop_connections)

    with pytest.raises(OutcomeUnknown):
        await controls.rpc("call_tool", {"name": "pay"})


async def test_connect_requires_the_correct_token(monkeypatch):
    async with MockServer(port=0, token="s3cret") as mock:
        messages = set()
        for token in (None, "wrong"):
            with raises_code("token_required", NoApp) as failure:
                async with connect(mock.url, token=token):
                    pass
            assert "MOBILE_BRIDGE_TOKEN" in failure.value.description
            messages.add(failure.value.message)
        assert len(messages) == 2
        monkeypatch.setenv("MOBILE_BRIDGE_TOKEN", "s3cret\n")
        async with connect(mock.port) as app:
            assert await app.route() == "login"
