import ast
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bridge_server import BadRequest, Refused, expect
from bridge_server.codegen import recorder
from bridge_server.quoting import format_python_literal


async def find_ref(session, *target, **names):
    return (await (await session.app()).locator(*target, **names).find()).ref


async def export_statements(session, **arguments):
    """Return the body of the exported test, without `await` and with the fixture renamed to `app`."""
    source = (await session.run("export_test", arguments)).text
    compile(source, "exported", "exec")
    lines = source.partition("-> None:\n")[2].splitlines()
    return [line.strip().removeprefix("await ").replace("bridge_app", "app") for line in lines]


async def test_export_contains_no_ref_refused_action_or_password(session):
    await session.run("app_reset", {})
    await session.run("enter_text", {"target": await find_ref(session, "Email"), "text": "ada@example.com"})
    with pytest.raises(Refused):
        await session.run("tap", {"target": "Log In", "timeout": 0})
    await session.run("enter_text", {"target": "Password", "text": "correct horse"})
    await session.run("inspect", {})
    await session.run("tap", {"target": "log in"})
    await session.run(
        "wait_for_element", {"key": "welcome_text", "equals": "Welcome, ada@example.com", "timeout": 4000}
    )
    assert (await session.run("export_test", {"name": "Sign in"})).text == (
        "# Exported by Mobile Bridge. Start the app, and run this file with pytest.\n"
        '# Start route: "login"\n'
        "# Required environment variables: PASSWORD\n\n"
        "import os\n\n"
        "from bridge_server import App, expect\n\n\n"
        "async def test_sign_in(bridge_app: App) -> None:\n"
        '    await bridge_app.locator(key="email_field").enter_text("ada@example.com")\n'
        '    await bridge_app.locator(key="password_field").enter_text(os.environ["PASSWORD"])\n'
        '    await bridge_app.locator(key="login_button").tap()\n'
        '    await expect(bridge_app.locator(key="welcome_text")).to_have_text("Welcome, ada@example.com")\n'
        '    await expect(bridge_app.locator(key="welcome_text")).to_be_visible()\n'
    )


async def test_keyless_element_is_scoped_to_its_row_and_point_becomes_locator(session):
    await session.run("open_link", {"url": "reference://home"})
    await session.run("tap", {"target": await find_ref(session, "Delete", within="Item 3")})
    x, y = (await (await session.app()).locator("Cancel").find()).bounds.center
    await session.run("tap", {"x": x, "y": y})
    assert (await export_statements(session))[1:] == [
        'app.locator("Delete", within="Item 3").tap()',
        'app.locator("Cancel").tap()',
    ]


async def test_hidden_ref_is_exported_with_a_locator_that_is_hidden_too(session):
    await session.run("open_link", {"url": "reference://controls"})
    counter_ref = await find_ref(session, "counter_text")
    await session.run("tap", {"target": "Increment"})
    await session.run("wait_for_element", {"target": counter_ref, "state": "hidden"})
    assert (await export_statements(session))[-1] == 'expect(app.locator("Count: 0")).to_be_hidden()'


async def test_scrolls_are_followed_by_a_search_and_the_final_route_is_asserted(session):
    await session.run("open_link", {"url": "reference://home"})
    for _ in range(2):
        await session.run("scroll", {"direction": "down", "distance": 500})
    await session.run("tap", {"target": "Item 22"})
    assert (await export_statements(session))[1:] == [
        'app.scroll("down", distance=500)',
        'app.scroll("down", distance=500)',
        'app.scroll(until="Item 22")',
        'app.locator("Item 22").tap()',
        'expect(app).to_have_route("detail")',
    ]


async def test_password_typed_key_by_key_becomes_variable_in_all_steps(session):
    await session.run("enter_text", {"target": "Email", "text": "my hunter2 is here"})
    await session.run("tap", {"target": "Password"})
    for key in "hunter2":
        await session.run("press_key", {"key": key})
    assert await export_statements(session) == [
        'app.locator(key="email_field").enter_text("my " + os.environ["PASSWORD"] + " is here")',
        'app.locator(key="password_field").tap()',
        'for key in os.environ["PASSWORD"]:',
        "app.press_key(key)",
    ]


async def test_tools_patterns_and_long_timeouts_are_kept(session):
    app = await session.app()
    await session.run("app_seed_items", {"count": 5})
    await expect(app.locator("status_text")).to_have_text(re.compile("enter", re.IGNORECASE), timeout=9000)
    assert await export_statements(session) == [
        'app.call_tool("seed_items", count=5)',
        'expect(app.locator("status_text")).to_have_text(re.compile("enter", re.IGNORECASE), timeout=9000)',
    ]


async def test_full_recording_reports_dropped_steps_and_clear_empties_it(session, monkeypatch):
    monkeypatch.setattr(recorder, "MAX_LINE_COUNT", 2)
    for _ in range(5):
        await session.run("tap", {"target": "Remember me"})
    assert (await export_statements(session, clear=True))[2:] == [
        "# The recording reached its size limit. Omitted steps: 3."
    ]
    with pytest.raises(BadRequest):
        await session.run("export_test", {})


@pytest.mark.parametrize(
    ("name", "expected_suffix"), [("test_pay", "pay"), ("Café: 2 × ()", "cafe_2"), ("登录", "flow")]
)
async def test_any_name_becomes_function_that_pytest_collects(session, name, expected_suffix):
    await session.run("tap", {"target": "Remember me"})
    assert f"async def test_{expected_suffix}(" in (await session.run("export_test", {"name": name})).text


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(st.characters() | st.sampled_from("\"'\\\n\r{}\u2028\ud800")))
def test_any_text_is_one_literal_on_one_line(text):
    assert ast.literal_eval(format_python_literal(text)) == text
    assert format_python_literal(text).isprintable()
