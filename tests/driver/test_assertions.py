"""The conditions and the failures of `expect`."""

import re

import pytest

from bridge_server import BadRequest, ExpectationFailed, NoApp, expect
from tests.support.error_codes import raises_code


@pytest.mark.parametrize(
    ("target", "assertion", "arguments", "should_pass"),
    [
        ("Increment", "to_be_visible", [], True),
        ("Clipped", "to_be_visible", [], False),
        ("Hidden", "to_be_gone", [], True),
        ("Twin", "to_be_gone", [], False),
        ("Increment", "to_be_enabled", [], True),
        ("Disabled", "to_be_enabled", [], False),
        ("Disabled", "to_be_disabled", [], True),
        ("Nothing", "to_be_disabled", [], False),
        ("Increment", "to_be_unchecked", [], False),
        ("counter_text", "to_have_text", ["Count: 0"], True),
        ("counter_text", "to_have_text", ["Count"], False),
        ("counter_text", "to_have_text", [re.compile(r"\d$")], True),
        ("Volume", "to_have_value", [50], True),
        ("Volume", "to_have_value", ["51"], False),
        ("Notes", "to_have_value", [""], True),
        ("Twin", "to_have_count", [2], True),
        ("Twin", "to_have_count", [1], False),
    ],
)
async def test_assertion_passes_only_when_its_condition_holds(controls, target, assertion, arguments, should_pass):
    pending_assertion = getattr(expect(controls.locator(target)), assertion)(*arguments, timeout=20)
    if should_pass:
        await pending_assertion
    else:
        with pytest.raises(ExpectationFailed, match=f'expected "{target}" to .*\nactual: '):
            await pending_assertion


async def test_assertion_waits_for_its_condition(controls):
    for assertion in ("to_be_visible", "to_be_gone"):
        await controls.locator("Later").tap()
        await getattr(expect(controls.locator("Late")), assertion)()
        assert await controls.locator("Late").count() == (assertion == "to_be_visible")


async def test_failure_includes_the_actual_element(controls):
    with pytest.raises(AssertionError, match=r'actual: @\w+ text "Count: 0" #counter_text'):
        await expect(controls.locator("counter_text")).to_have_text("Count: 1", timeout=0)


async def test_argument_of_the_wrong_type_is_a_bad_request(app):
    with pytest.raises(BadRequest, match=r"\bstr$"):
        expect("Log In")
    with pytest.raises(BadRequest, match=r"\bint$"):
        await expect(app.locator("status_text")).to_have_text(5)


async def test_to_have_route_compares_the_current_route(controls):
    await expect(controls).to_have_route("controls")
    with pytest.raises(ExpectationFailed, match='actual: "controls"'):
        await expect(controls).to_have_route("home", timeout=0)


async def test_gone_does_not_pass_while_the_ui_thread_is_blocked(controls, mock):
    mock.app.display.thread.block()

    with pytest.raises(ExpectationFailed, match="UI thread"):
        await expect(controls.locator("Nothing")).to_be_gone(timeout=0)


async def test_gone_does_not_pass_inside_an_opaque_region(controls):
    with pytest.raises(ExpectationFailed, match="#opaque_region"):
        await expect(controls.locator("opaque_region").locator("Pay")).to_be_gone(timeout=0)


async def test_gone_raises_no_app_after_the_app_exits(controls, mock):
    mock.close()
    await mock.wait_closed()

    with raises_code("no_app", NoApp):
        await expect(controls.locator("Increment")).to_be_gone(timeout=50)


async def test_ref_from_an_assertion_is_not_gone_after_its_text_changes(app, mock):
    element = await expect(app.locator("status_text")).to_be_visible()

    mock.app.set_text("status_text", "Try again")

    with raises_code("not_met", ExpectationFailed):
        await expect(app.locator(element.ref)).to_be_gone(timeout=0)
