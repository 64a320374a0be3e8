"""Every argument of a command takes effect, is reported as ignored, or is refused."""

import asyncio

import pytest

from bridge_server import BadRequest, BridgeError, ExpectationFailed, Refused, Session, expect
from tests.support.reference_apps import MOBILE_BRIDGE


@pytest.fixture
async def reference_session(reference_url):
    """A session with each build of the reference app in turn, on the `controls` screen."""
    async with Session(reference_url) as session:
        await session.run("app_reset", {})
        await session.run("open_link", {"url": "reference://controls"})
        yield session


@pytest.fixture
async def controls_session(session):
    await session.run("open_link", {"url": "reference://controls"})
    return session


async def get_event_targets(session):
    return [event["target"] for event in (await (await session.app()).call_tool("events")).value["events"]]


async def get_error_code(session, command, **arguments):
    with pytest.raises(BridgeError) as failure:
        await session.run(command, arguments)
    return failure.value.code


async def run_cli(mock, *arguments):
    process = await asyncio.create_subprocess_exec(*MOBILE_BRIDGE, *arguments, "--app", mock.url)
    return await process.wait()


async def test_target_and_another_name_of_different_elements_are_refused(reference_session):
    ref = (await reference_session.run("find_element", {"target": "Increment"})).data.ref

    for command, arguments in (
        ("tap", {"target": "Increment", "text": "Delete account"}),
        ("tap", {"target": "counter_button", "text": "Delete account"}),
        ("tap", {"target": ref, "key": "delete_account_button"}),
        ("tap", {"target": ref, "within": "carousel_a"}),
        ("enter_text", {"target": "Notes", "key": "code_field", "text": "a"}),
        ("get_text", {"target": "Increment", "key": "counter_text"}),
    ):
        assert await get_error_code(reference_session, command, **arguments) == "conflicting_names"

    assert await get_event_targets(reference_session) == []


async def test_names_keep_their_priority_and_the_reply_reports_the_ignored_one(reference_session):
    for arguments, expected_lines in (
        ({"target": "Twin", "key": "twin_b"}, []),
        ({"key": "no_such_key", "text": "Increment"}, ['ignored key="no_such_key"']),
        ({"key": "twin_a", "text": "Increment"}, ['ignored text="Increment"']),
    ):
        lines = (await reference_session.run("tap", arguments)).text.splitlines()
        assert [line.split(":")[0] for line in lines if line.startswith("ignored ")] == expected_lines

    assert await get_event_targets(reference_session) == ["twin_b", "counter_button", "twin_a"]


@pytest.mark.parametrize("command", ["get_text", "find_element"])
async def test_query_reports_a_name_that_matched_nothing(session, command):
    assert "no_such_key" in (await session.run(command, {"key": "no_such_key", "text": "Log In"})).text


async def test_key_of_a_pasted_line_selects_the_element(controls_session, mock):
    await controls_session.run("tap", {"target": 'button "Twin" #twin_b'})
    await controls_session.run("set_value", {"target": 'slider "Volume" #volume_slider = "50" 0..100', "value": 7})

    assert [event["target"] for event in mock.app.events] == ["twin_b", "volume_slider"]


async def test_wait_checks_every_name_and_contains(session):
    await session.run("wait_for_element", {"key": "status_text", "contains": "your"})

    for arguments in ({"key": "error_banner", "text": "Log In"}, {"key": "status_text", "contains": "Saved"}):
        assert await get_error_code(session, "wait_for_element", timeout=0, **arguments) == "not_met"


async def test_scroll_until_within_a_row_reaches_that_row(reference_session):
    await reference_session.run("open_link", {"url": "reference://home"})

    await reference_session.run("scroll", {"until": "Delete", "within": "Item 40"})

    await expect((await reference_session.app()).locator("Delete", within="Item 40")).to_be_visible(timeout=0)


@pytest.mark.parametrize("parameter", ["within", "target"])
async def test_scroll_until_moves_only_the_named_list(controls_session, parameter):
    app = await controls_session.app()
    with pytest.raises(Refused):
        await controls_session.run("scroll", {parameter: "carousel_a", "until": "B15"})
    await expect(app.locator("B1")).to_be_visible(timeout=0)

    await controls_session.run("scroll", {parameter: "carousel_b", "until": "B15"})

    await expect(app.locator("B15")).to_be_visible(timeout=0)


async def test_within_alone_names_the_container_of_a_scroll_or_a_swipe(controls_session, mock):
    await controls_session.run("scroll", {"within": "carousel_b", "distance": 500})
    await controls_session.run("swipe", {"within": "swipe_area", "direction": "left"})

    assert await (await controls_session.app()).locator("B1").count() == 0
    assert mock.app.events == [{"type": "swipe", "target": "swipe_area", "value": "left"}]


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        ("enter_text", {"index": 1, "text": "hunter2"}),
        ("enter_text", {"index": 0, "text": "hunter2"}),
        ("enter_text", {"within": "search", "text": "hunter2"}),
        ("scroll", {"index": 1}),
        ("scroll", {"until": "Clipped", "distance": 10}),
        ("swipe", {"index": 1}),
        ("swipe", {"target": "Drag me", "to": "Drop here", "direction": "left"}),
        ("tap", {"x": 50, "y": 120, "index": 0}),
    ],
    ids=str,
)
async def test_argument_that_cannot_take_effect_is_a_bad_request(controls_session, mock, command, arguments):
    await controls_session.run("tap", {"target": "Notes"})
    events = mock.app.events

    assert await get_error_code(controls_session, command, **arguments) == "bad_request"
    assert mock.app.events == events


async def test_empty_field_name_does_not_type_into_the_focused_field(app, mock):
    await app.locator("Email").tap()

    with pytest.raises(BadRequest):
        await app.locator("").enter_text("hunter2")
    assert await run_cli(mock, "enter_text", "", "hunter2") == 2
    assert await run_cli(mock, "enter_text", "--key", "", "hunter2") == 2

    assert await app.locator("Email").get_text() == ""


async def test_empty_string_is_an_absent_argument(controls_session):
    await controls_session.run("wait_for_element", {"target": "Notes", "state": "", "index": "", "timeout": ""})
    await controls_session.run("tap", {"target": "Notes", "count": "", "hold": "", "x": "", "y": ""})
    await controls_session.run("enter_text", {"target": "", "text": "a", "submit": ""})
    with pytest.raises(ExpectationFailed):  # It is a valid text.
        await controls_session.run("wait_for_element", {"target": "Notes", "equals": "", "timeout": 0})

    await controls_session.run("scroll", {"direction": "", "distance": ""})

    assert await (await controls_session.app()).locator("Increment").count() == 0


async def test_equals_compares_a_slider_as_a_number(controls_session):
    await controls_session.run("set_value", {"target": "Volume", "value": 7})

    for expected in (7.0, "7.0", 7):
        await controls_session.run("wait_for_element", {"target": "Volume", "equals": expected, "timeout": 0})
    assert (
        await get_error_code(controls_session, "wait_for_element", target="Volume", equals=7.5, timeout=0) == "not_met"
    )


@pytest.mark.parametrize(("key", "content"), [("email_field", ""), ("email_field", "fixed"), ("password_field", "")])
async def test_enter_text_fails_when_the_field_drops_all_input(session, mock, key, content):
    field = mock.app.find_view(key)
    field.content = content
    field.replace_range = lambda *_: None
    mock.app.display.thread.mark_changed()

    with pytest.raises(Refused) as failure:
        await session.run("enter_text", {"target": key, "text": "hunter2"})

    assert failure.value.code == "input_dropped"
    assert "hunter2" not in str(failure.value)


async def test_enter_text_succeeds_when_the_field_truncates_or_is_cleared(reference_session):
    for text, expected in (("123456", "1234"), ("123456", "1234"), ("", "")):
        assert (await reference_session.run("enter_text", {"target": "Code", "text": text})).data["value"] == expected


async def test_enter_text_succeeds_when_the_field_reformats(app, mock):
    field = mock.app.find_view("email_field")
    field.on_change = lambda: setattr(field, "content", "-".join(field.content.upper()))

    for _ in range(2):
        assert (await app.locator("Email").enter_text("abc")).value == "A-B-C"


@pytest.mark.parametrize(
    ("arguments", "exit_code"),
    [
        (["status_txt", "--state", "gone"], 1),
        (["@zz999", "--state", "gone"], 1),
        (["status_txt", "--state", "hidden"], 0),
        (["Loading", "--state", "gone"], 0),
        (["--key", "error_banner", "--text", "Log In"], 1),
        (["status_text", "--contains", "your"], 0),
        (['switch "Remember me" #remember_switch on'], 1),
    ],
    ids=str,
)
async def test_cli_wait_exit_code_reports_the_result(mock, arguments, exit_code):
    assert await run_cli(mock, "wait_for_element", *arguments, "--timeout", "0") == exit_code


async def test_scroll_until_searches_for_a_locator_with_several_names(app):
    await app.open_link("reference://home")

    await app.scroll(until=app.locator(text="Item 40", label="Item 40"), timeout=5000)

    assert await app.locator("Item 40").count() == 1
