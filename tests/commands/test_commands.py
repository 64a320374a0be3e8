"""Each command through a session, as every frontend runs it."""

import json

import pytest

from bridge_server import BadRequest, ExpectationFailed, NoApp, Refused
from bridge_server.commands import COMMANDS
from bridge_server.commands.definitions import build_tool_definition
from bridge_server.commands.session import Session


async def test_query_commands_report_app_state(run_command):
    await run_command("open_link", url=" reference://controls ")
    await run_command("tap", target="log_button")
    await run_command("tap", testID="error_button")

    assert (await run_command("inspect", stack=True)).endswith("stack: home > controls")
    assert await run_command("get_text", key="counter_text") == '"Count: 0"'
    assert "0..100 x=" in await run_command("find_element", accessibilityLabel="Volume")
    assert "[info] Hello from the reference app" in await run_command("get_logs")
    assert (await run_command("get_logs", errors=True)).startswith("Something went wrong")
    assert await run_command("screenshot") == "390x844, 1 px per point"
    assert '"Reference" mobilebridge.reference' in await run_command("list_apps")


async def test_action_commands_deliver_their_inputs(run_command, mock):
    await run_command("open_link", url="reference://controls")
    await run_command("set_value", target="Volume", value=75)
    await run_command("swipe", target="Swipe me", direction="Left", distance="60")
    await run_command("swipe", target="Drag me", to="Drop here")
    await run_command("enter_text", target="Notes", text=1234, submit=True)
    await run_command("go_back")

    assert [(event["type"], event.get("value")) for event in mock.app.events] == [
        ("change", "75"),
        ("swipe", "left"),
        ("drop", "drop_target"),
        ("text", "1234"),
        ("submit", None),
    ]
    assert (await run_command("inspect")).startswith("Reference · home")


async def test_wait_for_element_asserts_a_state_and_a_text(run_command):
    await run_command("set_value", target="Remember me", value=True)

    assert (await run_command("wait_for_element", target="Remember me", state="checked")).startswith("checked: ")
    assert "Enter your details" in await run_command("wait_for_element", key="status_text", equals="Enter your details")
    with pytest.raises(ExpectationFailed, check=lambda error: error.code == "not_met"):
        await run_command("wait_for_element", key="status_text", equals="Welcome", timeout=0)


@pytest.mark.parametrize(
    ("name", "arguments", "expected_subject"),
    [
        ("tapp", {}, "tapp"),
        ("tap", {"targt": "x"}, "targt"),
        ("tap", {}, "element"),
        ("tap", {"x": 1}, "x and y"),
        ("tap", {"target": "Email", "index": -1}, "index"),
        ("tap", {"target": ["Email"]}, "target: "),
        ("tap", {"target": "Email", "timeout": "soon"}, "timeout: "),
        ("tap", {"target": "Email", "timeout": True}, "timeout: "),
        ("tap", {"target": "Email", "timeout": 10**9}, "600000"),
        ("enter_text", {"target": "Email"}, "text"),
        ("enter_text", {"target": "Email", "text": "x" * 2**24}, "16 MiB"),
        ("scroll", {"direction": "sideways"}, "'up', 'down', 'left' or 'right'"),
        ("screenshot", {"scale": 0}, "scale"),
        ("app_seed_items", {"count": "many"}, "count: "),
        ("app_seed", {}, "app_seed"),
        ("batch", {"steps": "[{"}, "steps: "),
    ],
    ids=lambda value: str(value)[:30],
)
async def test_bad_request_names_its_cause_and_next_call_succeeds(session, mock, name, arguments, expected_subject):
    with pytest.raises(BadRequest) as caught:
        await session.run(name, arguments)

    assert expected_subject in caught.value.message
    assert not mock.app.events
    assert (await session.run("get_text", {"key": "status_text", "label": None, "text": ""})).data


async def test_batch_runs_in_order_and_stops_at_first_failure(run_command, mock):
    steps = [
        {"tool": "open_link", "url": "reference://controls"},
        {"tool": "tap", "arguments": {"target": "Increment"}},
        {"tool": "tap", "target": "Disabled", "timeout": 0},
        {"tool": "tap", "target": "Increment"},
    ]

    with pytest.raises(Refused, match=r'(?s)^disabled: step 3 of 4: .*\n2\. tapped .*"Count: 1"'):
        await run_command("batch", steps=json.dumps(steps))
    assert len(mock.app.events) == 1


async def test_batch_with_invalid_step_runs_no_step(run_command, mock):
    with pytest.raises(BadRequest, match=r"^bad_request: step 2: "):
        await run_command("batch", steps=[{"tool": "tap", "target": "Remember me"}, {"tool": "tap", "taget": "x"}])
    assert not mock.app.events


async def test_app_tool_reply_shows_its_result(session):
    assert (await session.run("app_seed_items", {"count": "5"})).text.startswith('seed_items returned {"count": 5}')


def test_tool_list_is_small_and_flat():
    tool_list = json.dumps(
        [build_tool_definition(command, "mcp") for command in COMMANDS.values()], separators=(",", ":")
    )

    assert len(tool_list.encode()) <= 10_000
    assert len(COMMANDS) <= 20
    assert not any(keyword in tool_list for keyword in ("anyOf", "oneOf", "allOf", "$ref", '"title"'))


async def test_command_without_app_raises_no_app_that_suggests_mock():
    async with Session() as session:
        assert [definition["name"] for definition in await session.definitions()] == list(COMMANDS)
        with pytest.raises(NoApp, match="mobile-bridge mock"):
            await session.run("inspect", {})
