"""The controls that let a test change the mock app from outside."""

import asyncio

import pytest


async def test_an_inactive_app_can_be_read_but_refuses_input(client, mock):
    mock.app.active = False
    assert (await client.inspect())["active"] is False
    assert await client.get_refusal_code("tap", key="remember_switch") == "inactive"
    mock.app.active = True
    await client.tap(key="remember_switch")
    assert mock.app.events == [{"type": "change", "target": "remember_switch", "value": "true"}]


async def test_registering_and_removing_a_tool_sends_notifications(client, mock):
    await client.initialize()
    schema = {"type": "object", "properties": {"name": {"type": "string"}}, "required": ["name"]}
    mock.app.register_tool("greet", "Say hello.", lambda name: f"Hello, {name}", schema)
    assert (await client.call_tool(name="greet", args={"name": "Ann", "other": 1}))["result"] == "Hello, Ann"
    error = await client.call_tool(name="greet", args={"name": 1})
    assert error["code"] == -32602
    assert "args.name" in error["message"]
    mock.app.remove_tool("greet")
    assert await client.get_refusal_code("call_tool", name="greet") == "unknown_tool"
    assert client.notifications == ["tools_changed"] * 2


async def test_set_text_wakes_a_wait(client, mock):
    await client.send_request("wait_for_element", text="a\nb", timeout=600_000)
    await client.get_route()
    mock.app.set_text("status_text", "a\nb")
    assert (await client.receive_response())["result"]["element"]["key"] == "status_text"
    with pytest.raises(KeyError, match="'absent'"):
        mock.app.set_text("absent", "")


async def test_wait_for_idle_reports_an_endless_animation_unless_ignored(client, mock):
    mock.app.add_moving_element()
    assert await client.get_refusal_code("tap", key="ticker") == "moving"
    (ticker,) = (await client.wait_for_idle(timeout=30))["moving"]
    assert ticker["key"] == "ticker"
    assert (await client.wait_for_idle(timeout=0, ignore=[ticker["ref"]]))["idle"]


async def test_a_blocked_ui_thread_cancels_a_tap_but_not_get_logs(client, mock):
    mock.app.display.thread.block()
    assert (await client.get_logs())["success"]
    assert await client.get_refusal_code("tap", key="remember_switch") == "busy"
    mock.app.display.thread.unblock()
    assert (await client.get_element("remember_switch"))["checked"] is False


async def test_reset_cancels_only_the_tasks_posted_before_it(mock):
    thread, executed = mock.app.display.thread, []
    earlier_task = thread.post_task(0, lambda: executed.append("earlier"))
    mock.app.reset()
    later_task = thread.post_task(0, lambda: executed.append("later"))
    await asyncio.wait([earlier_task, later_task])
    assert executed == ["later"]


async def test_a_null_argument_reaches_a_tool_only_where_its_schema_allows_null(client, mock):
    properties = {"note": {"type": ["string", "null"]}, "count": {"type": "integer"}, "extra": {"type": "object"}}
    mock.app.register_tool("echo", "Echo.", lambda **arguments: arguments, {"type": "object", "properties": properties})

    result = await client.call_tool(name="echo", args={"note": None, "count": None, "extra": {"a": None}})

    assert result["result"] == {"note": None, "extra": {"a": None}}
    assert (await client.call_tool(name="seed_items", args={"count": None}))["code"] == -32602
