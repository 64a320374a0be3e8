"""An action succeeds only on an actionable element, and its reply reports its effects."""

import asyncio

import pytest

from bridge_server import BadRequest, connect, expect
from tests.support.error_codes import raises_code


def get_tapped_keys(mock):
    return [event["target"] for event in mock.app.events if event["type"] == "tap"]


async def test_tap_reply_has_summary_and_diff(controls, mock):
    outcome = await controls.locator("Increment").tap()

    summary, change = str(outcome).splitlines()
    assert summary == f'tapped {outcome.element.ref} button "Increment"'
    assert change == f'~ {outcome.diff.changed[0].ref} text "Count: 1" #counter_text'
    assert get_tapped_keys(mock) == ["counter_button"]


async def test_tap_without_effect_reports_no_change(controls):
    assert str(await controls.locator("counter_text").tap()).endswith("nothing changed on screen")


async def test_earlier_change_is_not_attributed_to_the_action(controls, mock):
    mock.app.set_text("counter_text", "Count: 9")

    outcome = await controls.locator("Hold me").tap()

    assert not outcome.diff
    assert str(outcome).splitlines()[1:3] == ["nothing changed on screen", "before that:"]
    assert '"Count: 9"' in str(outcome)


async def test_reply_includes_the_result_of_a_short_load(app):
    await app.locator("Email").enter_text("a@example.com")
    await app.locator("Password").enter_text("correct horse")

    outcome = await app.locator("Log In").tap()

    assert outcome.route == "home"
    assert '"Welcome, a@example.com"' in str(outcome)


@pytest.mark.parametrize(
    ("target", "code", "evidence"),
    [
        ("Covered", "covered", '"Overlay"'),
        ("Disabled", "disabled", 'button "Disabled"'),
        ("Hidden", "not_found", '"Hidden"'),
        ("Twin", "ambiguous", "#twin_b"),
        ("Delete", "not_found", '"Delete account"'),
        ("Incremnt", "not_found", '"Increment" #counter_button'),
        ("Sign in with the web", "not_found", "#opaque_region"),
        ("@zz0", "stale_ref", "Reference · controls"),
    ],
)
async def test_refused_tap_has_code_and_evidence_and_delivers_no_input(controls, mock, target, code, evidence):
    with raises_code(code) as failure:
        await controls.locator(target).tap(timeout=50)

    assert evidence in failure.value.message
    assert not mock.app.events


async def test_tap_under_a_dialog_is_refused_as_covered(app, mock):
    await app.open_link("reference://home")
    await app.locator("Item 3").locator("Delete").tap()

    with raises_code("covered") as failure:
        await app.locator("Controls").tap(timeout=50)

    assert 'dialog "Delete Item 3?"' in failure.value.message
    assert get_tapped_keys(mock) == ["Delete"]


async def test_tap_waits_until_the_button_is_enabled(app, mock):
    async with connect(mock.url) as other:
        pending_tap = asyncio.create_task(app.locator("Log In").tap())
        await other.locator("Email").enter_text("a")
        await other.locator("Password").enter_text("b")
        await pending_tap

    assert get_tapped_keys(mock) == ["login_button"]


async def test_get_text_waits_until_the_element_appears(controls):
    await controls.locator("Later").tap()

    assert await controls.locator("late_text").get_text() == "Late"


@pytest.mark.parametrize("key", ["clipped_button", "sliver_button"])
async def test_tap_scrolls_a_clipped_element_into_view(controls, mock, key):
    await controls.locator(key).tap()

    assert get_tapped_keys(mock) == [key]


async def test_tap_scrolls_an_element_out_from_under_the_keyboard(controls, mock):
    await controls.locator("Notes").enter_text("x")
    assert (await controls.locator("log_button").find()).covered

    await controls.locator("log_button").tap()

    assert get_tapped_keys(mock) == ["log_button"]


async def test_tap_waits_until_the_element_stops_moving(controls, mock):
    start = (await controls.locator("Moving").find()).bounds.x
    await controls.locator("Slide").tap()

    outcome = await controls.locator("Moving").tap()

    assert outcome.element.bounds.x == start + 100
    assert get_tapped_keys(mock) == ["slide_button", "moving_button"]


async def test_endless_animation_is_reported_only_once(controls, mock):
    mock.app.add_moving_element()

    assert "still moving" in (first := str(await controls.locator("Increment").tap()))
    assert '"Ticker"' in first
    assert "still moving" not in str(await controls.locator("Increment").tap())


async def test_tap_in_an_inactive_app_is_refused(controls, mock):
    mock.app.active = False

    with raises_code("inactive"):
        await controls.locator("Increment").tap(timeout=50)
    assert "· inactive" in await controls.outline()


async def test_ref_of_a_reused_row_is_stale(app, mock):
    await app.open_link("reference://home")
    row = await app.locator("Item 1").find()
    await app.scroll(distance=2000)

    with raises_code("stale_ref"):
        await app.locator(row.ref).tap()
    assert not get_tapped_keys(mock)


async def test_app_error_is_reported_once(controls):
    first, second = await controls.locator("error_button").tap(), await controls.locator("Increment").tap()

    [error] = first.errors
    assert "Something went wrong" in error.message
    assert error.message in first.text
    assert not second.errors
    assert error.message not in second.text


async def test_tap_waits_for_a_blocked_ui_thread(controls, mock):
    mock.app.display.thread.block(1.2)

    await controls.locator("Increment").tap()

    assert get_tapped_keys(mock) == ["counter_button"]


@pytest.mark.parametrize("text", ["你好", "é", "👩‍👩‍👧", ""])
async def test_unicode_text_is_entered_and_read_back(controls, text):
    await controls.locator("Notes").enter_text("before")

    assert (await controls.locator("Notes").enter_text(text)).value == text
    assert await controls.locator("Notes").get_text() == text


async def test_enter_text_reports_filtered_text(controls):
    outcome = await controls.locator("Code").enter_text("123456")

    assert outcome.value == "1234"
    assert "not what was typed" in str(outcome)


@pytest.mark.parametrize("name", [{"key": "search"}, {"text": "Search"}, {"label": "  search "}])
async def test_enter_text_prefers_a_field_to_its_container(controls, mock, name):
    await controls.locator(**name).enter_text("pie")

    assert mock.app.events[-1] == {"type": "text", "target": "search", "value": "pie"}


@pytest.mark.parametrize("value", [True, "true", "On", " yes "])
async def test_set_value_accepts_boolean_aliases(app, value):
    await app.locator("Remember me").set_value(value)

    await expect(app.locator("Remember me")).to_be_checked(timeout=0)


async def test_gestures_are_delivered(controls, mock):
    await controls.locator("Hold me").tap(hold=600)
    await controls.locator("Swipe me").swipe("left", distance=60)
    await controls.locator("Drag me").drag_to("Drop here")
    await controls.locator("Increment").tap(count=2)
    await controls.tap_at(*(await controls.locator("Painted").find()).bounds.center)

    assert [event["type"] for event in mock.app.events] == ["long_press", "swipe", "drop", "tap", "tap", "tap"]
    assert get_tapped_keys(mock)[-1] == "painted_button"


async def test_tap_at_outside_the_screen_is_refused(app):
    with raises_code("off_screen"):
        await app.tap_at(1170, 2000)


async def test_bad_request_names_the_parameter(app):
    with pytest.raises(BadRequest, match="target"):
        await app.locator().tap()
    with pytest.raises(BadRequest, match="distance"):
        await app.scroll(distance=-1)
    with pytest.raises(BadRequest, match="timeout"):
        await app.locator("Email").tap(timeout=-1)
