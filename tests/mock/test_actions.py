"""The rules for actions that the conformance suite cannot produce on the reference app."""

from bridge_server.mock.ui.geometry import Rect
from bridge_server.mock.ui.views import View


async def test_the_keyboard_covers_a_field_only_while_another_field_has_the_focus(client, mock):
    mock.app.find_view("password_field").frame = Rect(24, 700, 342, 48)
    mock.app.display.thread.mark_changed()

    for text in ("first", "second"):
        assert (await client.enter_text(key="password_field", text=text))["success"]
    assert mock.app.find_view("password_field").content == "second"

    await client.enter_text(key="email_field", text="ann")
    assert await client.get_refusal_code("enter_text", key="password_field", text="third") == "covered"


async def test_an_overlay_covers_the_focused_field(client, mock):
    await client.enter_text(key="email_field", text="ann")
    mock.app.display.screen.root.children.append(View(role="group", frame=mock.app.find_view("email_field").frame))
    mock.app.display.thread.mark_changed()

    assert await client.get_refusal_code("enter_text", key="email_field", text="bob") == "covered"


async def test_queued_actions_run_in_the_order_of_arrival(client, mock):
    await client.open_screen("controls")
    await client.send_request("long_press", key="counter_button", duration=100)
    for key in ("twin_b", "apple", "twin_a"):
        await client.send_request("tap", key=key)
    for _ in range(4):
        assert (await client.receive_response())["result"]["success"]

    assert [event["target"] for event in mock.app.events] == ["counter_button", "twin_b", "apple", "twin_a"]


async def test_an_action_that_is_queued_past_the_limit_is_refused_and_never_runs(client, mock, monkeypatch):
    monkeypatch.setattr("bridge_server.mock.bridge.action_runner.MAX_QUEUE_WAIT_MS", 10)

    async with mock.bridge.context.action_runner.run_action():
        assert await client.get_refusal_code("tap", key="remember_switch") == "busy"
    await client.tap(key="email_field")

    assert mock.app.events == []
