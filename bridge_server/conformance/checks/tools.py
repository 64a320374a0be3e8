"""The app's own tools, and the notifications."""

from bridge_server.protocol.methods.gestures import TAP
from bridge_server.protocol.methods.tools import CALL_TOOL, GET_REGISTERED_TOOLS
from bridge_server.protocol.refusals import RefusalCode

from ..assertions import CheckSkippedError, assert_equal, assert_true
from ..check import Section
from ..protocol_context import ProtocolContext
from ..reference_context import ReferenceAppContext, filter_elements
from ..rpc_client import Json

TOOLS = Section("methods.md#the-apps-own-tools")
NOTIFICATIONS = Section("methods.md#notifications")


async def _fetch_tool_schemas(context: ProtocolContext) -> dict[str, Json]:
    return {tool.name: tool.params for tool in (await context.expect_success(GET_REGISTERED_TOOLS)).tools}


@TOOLS.add_protocol_check("tools.list")
async def check_tools_list(context: ProtocolContext) -> None:
    result = await context.expect_success(GET_REGISTERED_TOOLS)
    assert_equal(result.count, len(result.tools), "`count`")
    for tool in result.tools:
        assert_equal(tool.params.get("type"), "object", f"the type of the schema of {tool.name!r}")


@TOOLS.add_behavior_check("tools.list", screen="login")
async def check_tools_list_behavior(app: ReferenceAppContext) -> None:
    assert_true(
        all(tool.description for tool in (await app.expect_success(GET_REGISTERED_TOOLS)).tools),
        "a description of each tool",
    )
    tools = await _fetch_tool_schemas(app)
    assert_equal(
        set(tools) & {"reset", "seed_items", "events", "set_counter"}, {"reset", "seed_items", "events"}, "the tools"
    )
    schema = tools["seed_items"]
    assert_equal(schema.get("properties", {}).get("count", {}).get("type"), "integer", "the type of seed_items' count")
    assert_equal(schema.get("required"), ["count"], "what seed_items requires")
    await app.open_screen("controls")
    assert_true("set_counter" in await _fetch_tool_schemas(app), "set_counter to be listed while `controls` is open")


@TOOLS.add_behavior_check("tools.call", screen="home")
async def check_tools_call(app: ReferenceAppContext) -> None:
    for alias, count in (("args", 3), ("params", 2.0)):
        result = await app.expect_success(CALL_TOOL, name="seed_items", **{alias: {"count": count}})
        assert_equal(result.result, {"count": count}, "`result`")
        await app.wait_for_idle()
        assert_equal(len(filter_elements(await app.read_tree(), role="item")), count, "the number of rows")
    await app.open_screen("controls")
    assert_equal(await app.call_tool("set_counter", value=7), {"value": 7}, "`result`")
    await app.wait_for_element(key="counter_text", text="Count: 7")


@TOOLS.add_behavior_check("tools.errors", screen="home")
async def check_tools_errors(app: ReferenceAppContext) -> None:
    for args in ({}, {"count": "five"}, {"count": 1.5}, {"count": True}):
        await app.expect_invalid_param("count", CALL_TOOL, name="seed_items", args=args)
    for name in ("no_such_tool", "set_counter"):
        await app.expect_refusal(RefusalCode.UNKNOWN_TOOL, CALL_TOOL, name=name, args={"value": 1})
    await app.expect_refusal(RefusalCode.TOOL_FAILED, CALL_TOOL, name="seed_items", args={"count": -1})
    await app.wait_for_element(text="Item 6")


@NOTIFICATIONS.add_behavior_check("notify.tools", screen="home")
async def check_notify_tools(app: ReferenceAppContext) -> None:
    for link in ("controls", "home"):
        listeners = [await app.open_client() for _ in range(2)]
        for listener in listeners:
            await listener.exchange_message("ping")  # After the response, the bridge has registered the connection.
        await app.open_screen(link)
        for listener in listeners:
            await listener.receive_notification("tools_changed")


@NOTIFICATIONS.add_behavior_check("notify.crash", screen="controls", strength="SHOULD")
async def check_notify_crash(app: ReferenceAppContext) -> None:
    if not app.bridge.may_crash:
        raise CheckSkippedError("it ends the app, so it needs --crash")
    listener, tap_client = await app.open_client(), await app.open_client()
    await listener.exchange_message("ping")
    await tap_client.start_request(TAP.name, key="crash_button")
    message = (await listener.receive_notification("crash")).get("params", {}).get("message")
    assert_true("Crashed on purpose" in str(message), "the exception's message")
