"""Common argument mistakes. Each is interpreted as intended or rejected, and none causes a false success."""

import asyncio
import json
from urllib.parse import quote, quote_plus

import pytest

from bridge_server import BadRequest, ExpectationFailed, Refused, Session


def get_event_targets(mock):
    return [event["target"] for event in mock.app.events]


@pytest.mark.parametrize(
    "pasted",
    [
        {"target": "#counter_button"},
        {"key": "#counter_button"},
        {"target": '"Increment"'},
        {"text": "'Increment'"},
        {"target": 'button "Increment" #counter_button'},
        {"target": '"@REF"'},
        {"target": " [@REF] "},
        {"target": '+ @REF button "Increment" #counter_button'},
        {"ref": "REF"},
        {"selector": "#counter_button", "target": ""},
        {"target": "Increment", "within": "list #controls_scroll"},
        {"target": "Increment", "role": "Button"},
    ],
    ids=str,
)
async def test_name_pasted_from_outline_selects_its_element(run_command, mock, pasted):
    await run_command("open_link", url="reference://controls")
    ref = (await run_command("find_element", target="Increment")).split()[0]
    selector = {name: value.replace("REF", ref[1:]) for name, value in pasted.items()}

    await run_command("tap", **selector)

    assert get_event_targets(mock) == ["counter_button"]
    with pytest.raises(ExpectationFailed):
        await run_command("wait_for_element", state="gone", timeout=0, **selector)


async def test_pasted_name_selects_destination_of_scroll_or_drag(run_command, mock):
    await run_command("open_link", url="reference://controls")
    await run_command("swipe", target="#drag_source", to="#drop_target")

    assert mock.app.events[-1]["type"] == "drop"
    assert 'item "A15"' in (await run_command("scroll", target="#carousel_a", until='"A15"')).splitlines()[0]


async def test_literal_text_match_takes_priority_over_outline_syntax(run_command, mock):
    await run_command("open_link", url="reference://controls")
    mock.app.set_text("log_button", "#counter_button")

    await run_command("tap", target="#counter_button")
    await run_command("enter_text", target="#notes_field", text='"Increment"')

    assert get_event_targets(mock)[0] == "log_button"
    assert mock.app.events[-1]["value"] == '"Increment"'


async def test_wait_checks_text_given_with_key(run_command):
    await run_command("wait_for_element", key="status_text", text="enter your details")
    await run_command("wait_for_element", key="email_field", text="Email")

    with pytest.raises(ExpectationFailed, match='text="Welcome"'):
        await run_command("wait_for_element", key="status_text", text="Welcome", timeout=0)


@pytest.mark.parametrize("selector", [{"target": "Log"}, {"key": "Log In"}, {"text": "login_button"}], ids=str)
async def test_gone_reply_lists_similar_elements(run_command, selector):
    assert "#login_button disabled" in await run_command("wait_for_element", state="gone", **selector)


async def test_gone_reply_is_one_line_and_hidden_reply_reports_a_clipped_match(run_command):
    await run_command("open_link", url="reference://controls")

    assert await run_command("wait_for_element", target="Incr", state="gone") == 'gone: "Incr"'
    assert (await run_command("wait_for_element", target="Clipped", state="hidden")).endswith("off-screen")


@pytest.mark.parametrize(
    ("name", "arguments", "expected_pattern"),
    [
        ("wait_for_element", {"target": "Log In", "role": "btn", "state": "gone"}, "btn"),
        ("tap", {"target": "Remember me", "hold": 2}, "hold.*milliseconds"),
        ("tap", {"x": 195, "y": 360, "hold": 1.5}, "hold.*milliseconds"),
        ("swipe", {"target": "Remember me", "distance": 0.5}, "distance.*points"),
        ("tap", {"target": "Remember me", "ref": "@kq1"}, "target"),
        ("press_key", {"key": "Back"}, "go_back"),
        ("press_key", {"key": "F5"}, "^bad_request: key: "),
        ("batch", {"steps": [{"name": "press_key", "key": "F5"}]}, "step 1 of 1: key: "),
        ("get_logs", {"limit": 0}, "limit"),
    ],
    ids=lambda value: str(value)[:30],
)
async def test_misleading_argument_is_bad_request(run_command, mock, name, arguments, expected_pattern):
    with pytest.raises(BadRequest, match=expected_pattern):
        await run_command(name, **arguments)
    assert not mock.app.events


async def test_duration_with_unit_suffix_is_converted_to_milliseconds(run_command, mock):
    with pytest.raises(ExpectationFailed, match=r"within 0\.07 s"):
        await run_command("wait_for_element", target="Nothing", timeout="0.07 s")

    await run_command("open_link", url="reference://controls", timeout="500ms")
    bounds = mock.bridge.context.screen_reader.read_tree().nodes[mock.app.find_view("hold_target")].element.bounds
    assert (await run_command("tap", x=bounds.center[0], y=bounds.center[1], hold="0.6s")).startswith("long-pressed ")
    assert mock.app.events[-1]["type"] == "long_press"


async def test_press_key_accepts_key_aliases(run_command):
    await run_command("enter_text", target="Email", text="ab")

    assert '= "a"' in await run_command("press_key", key="Back_Space")
    assert (await run_command("press_key", key="KEYCODE_ESCAPE")).startswith("pressed escape")


async def test_scroll_without_direction_follows_axis_of_carousel(run_command):
    await run_command("open_link", url="reference://controls")

    assert "#carousel_b right" in await run_command("scroll", target="carousel_b")


async def test_inspect_applies_within_and_offset(session, run_command):
    reply = await session.run("inspect", {"within": "Email"})

    assert [element.key for element in reply.data["elements"]] == ["email_field"]
    assert (await run_command("inspect", offset=100)).endswith("(the offset is past all 6 elements)")


async def test_concurrent_calls_run_in_order(run_command, mock):
    await run_command("open_link", url="reference://controls")

    *_, count = await asyncio.gather(
        run_command("enter_text", target="Notes", text="a", submit=True),
        run_command("enter_text", target="Code", text="1"),
        run_command("tap", target="Increment"),
        run_command("get_text", target="counter_text"),
    )

    assert get_event_targets(mock) == ["notes_field", "notes_field", "code_field", "counter_button"]
    assert count == '"Count: 1"'


async def test_wait_does_not_block_later_action(run_command):
    waited, _ = await asyncio.gather(
        run_command("wait_for_element", target="Remember me", state="checked"), run_command("tap", target="Remember me")
    )

    assert waited.startswith("checked: ")


async def test_failed_submit_reports_typed_text(session, run_command, mock):
    app = await session.app()

    async def deactivate_display(step):
        mock.app.display.active = False

    app.handle.add_step_listener(deactivate_display)

    with pytest.raises(Refused, match=r'(?s)enter: .*#email_field = "a"'):
        await run_command("enter_text", target="Email", text="a", submit=True, timeout=0)


@pytest.mark.parametrize(("name", "parameter"), [("wait_for_element", "equals"), ("set_value", "value")])
async def test_password_passed_to_wrong_tool_is_in_neither_error_nor_trace(mock, tmp_path, name, parameter):
    async with Session(mock.url, trace=tmp_path / "run.jsonl") as session:
        with pytest.raises(Refused, match=r"^secure: ") as caught:
            await session.run(name, {"target": "Password", parameter: "hunter2"})

    assert "hunter2" not in f"{caught.value} {(tmp_path / 'run.jsonl').read_text()}"


@pytest.mark.parametrize("encode", [json.dumps, quote, quote_plus])
async def test_encoded_password_is_redacted_in_logs(run_command, mock, encode):
    password = 'hunter "2" é!'
    await run_command("enter_text", target="Password", text=password)

    mock.app.log_store.add_line("debug", f"POST password={encode(password)}")

    assert "hunter" not in (logs := await run_command("get_logs"))
    assert "•••" in logs
