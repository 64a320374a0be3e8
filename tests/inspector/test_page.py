from playwright.async_api import expect

from bridge_server.mock import MockServer
from tests.support.browser import MARKUP, click_point, move_mouse


async def get_center(app, *target, **names):
    return (await app.locator(*target, **names).find()).bounds.center


async def test_select_mode_shows_properties_and_locator_without_input(page, inspector_url, mock, app):
    await app.open_link("reference://home")
    await page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await page.goto(inspector_url)
    await expect(page.locator("#status")).to_have_text("Reference · home · 390x844")
    await expect(page.locator("#screen img")).to_have_js_property("naturalWidth", 780)
    assert await page.locator("#tree li").all_text_contents() == [
        line.strip() for line in (await app.outline()).splitlines()[1:]
    ]

    await move_mouse(page, await get_center(app, "Controls"))
    await expect(page.locator("#tree .hovered")).to_contain_text('button "Controls"')
    await expect(page.locator("#properties")).to_contain_text("controls_button")

    await click_point(page, await get_center(app, "Delete", within="Item 3"))
    await expect(page.locator("#locator")).to_have_text('app.locator("Delete", within="Item 3")')
    await page.get_by_role("button", name="Copy").click()
    await expect(page.locator("#copy")).to_have_text("Copied")
    assert await page.evaluate("navigator.clipboard.readText()") == 'app.locator("Delete", within="Item 3")'

    await page.locator("#tree").press("ArrowDown")
    await expect(page.locator("#locator")).to_have_text('app.locator("Item 4")')
    assert mock.app.events == []

    await page.locator("#locator-input").fill('"Delete", within="item 2"')
    await expect(page.locator("#match-result")).to_contain_text('button "Delete"')
    await expect(page.locator("#screen .matched")).to_have_count(1)
    await page.locator("#locator-input").fill("Delete")
    await expect(page.locator("#match-result")).to_contain_text("ambiguous")
    await expect(page.locator("#screen .matched")).to_have_count(10)


async def test_act_mode_signs_in_and_exports_test_without_password(page, inspector_url, mock, app):
    await page.goto(inspector_url)
    await page.get_by_text("Act", exact=True).click()
    await expect(page.locator("#tree")).to_contain_text("Log In")
    await click_point(page, await get_center(app, "Log In"))
    await expect(page.locator("#reply")).to_contain_text("is disabled")

    for field, text in (("Email", "ada@example.com"), ("Password", "correct horse")):
        await page.locator("#tree li", has_text=field).click()
        await page.locator("#value").fill(text)
        await page.locator("#value").press("Enter")
        await expect(page.locator("#reply")).to_contain_text(f'field "{field}"')
    await click_point(page, await get_center(app, "Log In"))
    await expect(page.locator("#logs")).to_contain_text("Sign-in attempt: ada@example.com / •••")
    assert mock.app.events[-1] == {"type": "tap", "target": "login_button"}

    await page.locator("#tree li", has_text="Welcome, ada@example.com").click()
    await page.get_by_role("button", name="Assert").click()
    await expect(page.locator("#reply")).to_contain_text("visible: ")
    await page.get_by_role("button", name="Export test").click()
    await expect(page.locator("#reply")).to_contain_text('.to_have_text("Welcome, ada@example.com")')
    await expect(page.locator("#reply")).to_contain_text('.enter_text(os.environ["PASSWORD"])')
    assert "correct horse" not in await page.content()


async def test_markup_in_app_text_stays_text(page, inspector_url, mock):
    mock.app.set_text("status_text", MARKUP)
    mock.app.find_view("status_text").key = None
    mock.app.log_store.add_line("info", MARKUP)
    await page.goto(inspector_url)
    await page.locator("#tree li", has_text="</script>").click()
    await expect(page.locator("#locator")).to_have_text(f"app.locator('{MARKUP}')")
    await expect(page.locator("#properties")).to_contain_text(MARKUP)
    await expect(page.locator("#logs")).to_contain_text(MARKUP)
    await page.locator("#locator-input").fill(MARKUP)
    await expect(page.locator("#match-result")).to_contain_text("</script><!--<img")
    await expect(page.locator("img")).to_have_count(1)


async def test_page_reports_stopped_app_and_reconnects(page, inspector_url, mock):
    await page.goto(inspector_url)
    await expect(page.locator("#status")).to_contain_text("login")
    mock.close()
    await mock.wait_closed()
    await expect(page.locator("#status")).to_contain_text("no longer running")
    async with MockServer(mock.port) as restarted_mock:
        restarted_mock.app.open_link("reference://controls")
        await expect(page.locator("#tree")).to_contain_text("Increment")


async def test_requests_send_no_referer(page, inspector_url):
    async with page.expect_request("**/screen") as request_info:
        await page.goto(inspector_url)

    assert not (await (await request_info.value).all_headers()).get("referer")
    await expect(page.locator("#status")).to_contain_text("login")
