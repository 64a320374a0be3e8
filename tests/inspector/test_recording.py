"""The inspector sends and records the input that the user made, and assertions that can fail."""

import pytest
from playwright.async_api import expect

from bridge_server import ExpectationFailed, connect
from bridge_server import expect as expect_app
from bridge_server.mock.ui import styles
from bridge_server.mock.ui.views import View
from tests.support.browser import click_point, drag_mouse, move_mouse


async def open_in_act_mode(page, inspector_url, expected_text):
    await page.goto(inspector_url)
    await page.get_by_text("Act", exact=True).click()
    await expect(page.locator("#tree")).to_contain_text(expected_text)


async def select_row(page, key):
    await page.locator("#tree li", has_text=f"#{key}").click()
    await expect(page.locator("#locator")).to_contain_text(key)


async def submit_value(page, value):
    await page.locator("#value").fill(value)
    await page.locator("#value").press("Enter")


async def export_source(page):
    """Also waits for every earlier command, because the page sends them in order."""
    await page.get_by_role("button", name="Export test").click()
    await expect(page.locator("#reply")).to_contain_text("async def test_")
    return await page.locator("#reply").text_content()


@pytest.fixture
async def scrolled_home(app):
    """Row 28 is at y=100 to 156, and the list clips it at y=148."""
    await app.open_link("reference://home")
    await app.scroll("down", distance=27 * 56 + 48)
    assert (await app.locator("Item 28").find()).bounds.y == 100
    return app


async def test_click_on_header_hits_header_not_clipped_row(page, inspector_url, mock, scrolled_home):
    await open_in_act_mode(page, inspector_url, "Item 28")

    await click_point(page, (336, 128))
    await expect(page.locator("#reply")).not_to_be_empty()
    assert mock.app.events == []

    await click_point(page, (await scrolled_home.locator("Controls").find()).bounds.center)
    await expect(page.locator("#status")).to_contain_text("controls")
    assert mock.app.events == [{"type": "tap", "target": "controls_button"}]


async def test_click_on_bar_outside_tree_does_not_tap_row_beneath(page, inspector_url, mock, app):
    await app.open_link("reference://home")
    main_list = mock.app.find_view("main_list")
    bar = View(frame=main_list.frame._replace(height=20), style=styles.SHEET)
    mock.app.display.screen.root.children.append(bar)
    await open_in_act_mode(page, inspector_url, "Item 1")

    await click_point(page, (100, main_list.frame.y + 10))

    await expect(page.locator("#reply")).not_to_be_empty()
    assert (mock.app.events, await app.route()) == ([], "home")


@pytest.mark.parametrize(
    ("y", "row", "expected_call"), [(400, "Item 33", 'app.locator("Item 33").tap('), (152, "Item 28", "app.tap_at(")]
)
async def test_click_on_row_exports_locator_unless_a_bar_may_cover_it(
    page, inspector_url, scrolled_home, y, row, expected_call
):
    await open_in_act_mode(page, inspector_url, row)
    await click_point(page, (100, y))

    assert expected_call in await export_source(page)
    await expect_app(scrolled_home.locator("detail_title")).to_have_text(row)


async def test_drag_on_list_scrolls_without_tap(page, inspector_url, mock, app):
    await app.open_link("reference://home")
    await open_in_act_mode(page, inspector_url, "Item 1")
    start_y = (await app.locator("Item 10").find()).bounds.y

    await drag_mouse(page, (100, 700), (100, 400))

    assert ".scroll(" in await export_source(page)
    assert mock.app.events == []
    assert (await app.locator("Item 10").find()).bounds.y == pytest.approx(start_y - 300, abs=2)


async def test_drag_swipes_or_sets_slider_and_hold_long_presses(page, inspector_url, mock, controls):
    area, slider, button = [
        (await controls.locator(key).find()).bounds for key in ("swipe_area", "volume_slider", "hold_target")
    ]
    await open_in_act_mode(page, inspector_url, "Swipe me")

    await drag_mouse(page, area.center, (area.center[0] + 100, area.center[1]))
    await drag_mouse(page, slider.center, (slider.x + slider.width * 0.8, slider.center[1]))
    await move_mouse(page, button.center)
    await page.mouse.down()
    await page.wait_for_timeout(600)
    await page.mouse.up()

    await export_source(page)
    assert [(event["type"], event["target"], event.get("value")) for event in mock.app.events] == [
        ("swipe", "swipe_area", "right"),
        ("change", "volume_slider", "80"),
        ("long_press", "hold_target", None),
    ]


async def test_second_enter_keeps_text_and_clear_button_erases_it(page, inspector_url, app):
    await open_in_act_mode(page, inspector_url, "Email")
    await click_point(page, (await app.locator("Email").find()).bounds.center)
    await page.keyboard.type("ada@example.com")
    await page.keyboard.press("Enter")
    await page.keyboard.press("Enter")

    assert (await export_source(page)).count(".enter_text(") == 1
    assert await app.locator("Email").get_text() == "ada@example.com"

    await page.get_by_role("button", name="Clear").click()
    await expect_app(app.locator("Email")).to_have_value("")


@pytest.mark.parametrize(
    ("route", "key", "value", "expected_call"),
    [
        ("controls", "volume_slider", "80", 'to_have_text("80"'),
        ("login", "remember_switch", "true", "to_be_checked("),
        ("login", "email_field", "ada@example.com", 'to_have_text("ada@example.com"'),
    ],
)
async def test_assert_records_current_state(page, inspector_url, mock, app, route, key, value, expected_call):
    await app.open_link(f"reference://{route}")
    await page.goto(inspector_url)
    await select_row(page, key)
    await submit_value(page, value)
    await page.get_by_role("button", name="Assert").click()

    assertions = [line.strip() for line in (await export_source(page)).splitlines() if "await expect(" in line]

    assert any(expected_call in line for line in assertions)
    namespace = {"expect": expect_app}
    exec("async def run_assertions(bridge_app):\n " + "\n ".join(assertions), namespace)
    await namespace["run_assertions"](app)
    await app.call_tool("reset")
    await app.open_link(f"reference://{route}")
    async with connect(mock.url, timeout=0) as reset_app:
        with pytest.raises(ExpectationFailed):
            await namespace["run_assertions"](reset_app)


async def test_assert_records_disabled_state_and_refuses_filled_password(page, inspector_url):
    await page.goto(inspector_url)
    await select_row(page, "login_button")
    await page.get_by_role("button", name="Assert").click()
    await select_row(page, "password_field")
    await submit_value(page, "correct horse")
    await page.get_by_role("button", name="Assert").click()
    await expect(page.locator("#reply")).to_contain_text("secure: ")

    source = await export_source(page)

    assert 'expect(bridge_app.locator(key="login_button", text="Log In")).to_be_disabled(' in source
    assert 'expect(bridge_app.locator(key="password_field"))' not in source


async def test_assert_records_selected_state(page, inspector_url, mock, monkeypatch):
    monkeypatch.setattr(mock.app.find_view("status_text"), "get_state", lambda: {"selected": True})
    await page.goto(inspector_url)
    await select_row(page, "status_text")
    await page.get_by_role("button", name="Assert").click()

    assert ".to_be_selected(" in await export_source(page)
