"""A session on the mock is exported, and the export is run by pytest in a project with no configuration."""

import os

import pytest

from bridge_server.mock.reference import login
from bridge_server.mock.reference.app import ReferenceApp

RUN_COUNT = 20 if os.environ.get("MOBILE_BRIDGE_SOAK") else 2
SPECIAL_CHARACTERS = "a \"b\" 'c' \\n \\ {d} 你好"


@pytest.fixture
async def exported_test(session, project):
    app = await session.app()

    async def run_command(command, target=None, **arguments):
        """Pass `target` by its ref, as an agent does."""
        if target:
            arguments["target"] = (await app.locator(target, within=arguments.pop("within", None)).find()).ref
        await session.run(command, arguments)

    await run_command("enter_text", "Email", text="ada@example.com")
    await run_command("enter_text", "Password", text="correct horse")
    await run_command("set_value", "Remember me", value="true")
    await run_command("wait_for_element", "Remember me", state="checked")
    await run_command("tap", "Log In")
    await run_command("wait_for_element", "welcome_text", equals="Welcome, ada@example.com")
    await run_command("tap", "Delete", within="Item 3")
    await run_command("tap", "confirm_button")
    await run_command("wait_for_element", text="Item 3", state="gone")
    await run_command("scroll", "main_list", distance=1500)
    await run_command("tap", "Item 33")
    await run_command("wait_for_element", "detail_title", equals="Item 33")
    await run_command("go_back")
    await run_command("tap", "Controls")
    await run_command("tap", "Increment", count=2)
    await run_command("wait_for_element", "counter_text", equals="Count: 2")
    await run_command("enter_text", "Notes", text=SPECIAL_CHARACTERS)
    await run_command("wait_for_element", "Notes", equals=SPECIAL_CHARACTERS)
    project.write_files((await session.run("export_test", {})).text)


@pytest.mark.usefixtures("exported_test")
async def test_export_passes_unchanged_on_every_build(project, reference_url):
    files = ["--keep-duplicates", *["test_it.py"] * RUN_COUNT]
    result = await project.run_pytest(*files, MOBILE_BRIDGE_APP=reference_url, PASSWORD="correct horse")
    result.assert_ends_with(f"{RUN_COUNT} passed")


@pytest.mark.usefixtures("exported_test")
@pytest.mark.parametrize(
    ("fault", "expected_output"),
    [
        ((login, "PASSWORD", "another"), 'expected key="welcome_text"'),
        ((ReferenceApp, "_handle_sign_in", lambda app, _: app.open_link("reference://home")), '"Welcome, guest"'),
    ],
    ids=["password is rejected", "user is not stored"],
)
async def test_export_fails_on_broken_app(project, mock, monkeypatch, fault, expected_output):
    monkeypatch.setattr(*fault)
    result = await project.run_pytest("--bridge-timeout=1500", MOBILE_BRIDGE_APP=mock.url, PASSWORD="correct horse")
    result.assert_ends_with("1 failed")
    assert "not_met: " in result.output
    assert expected_output in result.output
    assert "correct horse" not in result.output


async def test_app_text_stays_text(project, session, mock):
    text = 'say "hi"\\\n"""); raise SystemExit("\r\u2028'
    mock.app.remove_tool("reset")
    mock.app.open_link("reference://controls")
    mock.app.set_text("twin_a", text)
    mock.app.find_view("twin_a").key = None
    await session.run("tap", {"target": (await (await session.app()).locator(text).find()).ref})
    await session.run("wait_for_element", {"text": text, "equals": text})
    project.write_files((await session.run("export_test", {"name": text})).text)
    tap_count = len(mock.app.events)
    (await project.run_pytest(MOBILE_BRIDGE_APP=mock.url)).assert_ends_with("1 passed")
    assert len(mock.app.events) == 2 * tap_count == 2
