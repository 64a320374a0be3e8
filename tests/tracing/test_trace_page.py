from pathlib import Path

from playwright.async_api import expect

from bridge_server.tracing import trace_file
from bridge_server.tracing.trace_page import write_trace_page
from bridge_server.tracing.tracer import Tracer
from tests.support.browser import MARKUP, click_point, move_mouse

VERSION_1_TRACE = Path(__file__).with_name("version-1.jsonl")


async def test_version_1_trace_opens_at_failed_step_with_all_content(page, tmp_path):
    with trace_file.read_trace(VERSION_1_TRACE) as (header, entries):
        steps = list(entries)
    await page.goto(write_trace_page(VERSION_1_TRACE, tmp_path / "page.html").as_uri())
    await expect(page).to_have_title(header.title)
    await expect(page.locator("#steps li")).to_have_count(len(steps))

    for step in reversed(steps):
        await expect(page.locator("#steps [aria-selected=true]")).to_contain_text(step.call)
        assert await page.locator("#result li").all_text_contents() == (step.error or step.reply).splitlines()
        assert await page.locator("#tree li").all_text_contents() == [line.strip() for line in step.view.outline]
        assert await page.locator("#logs li").all_text_contents() == list(step.logs)
        await expect(page.locator("#screen img")).to_be_visible(visible=bool(step.view.picture))
        await page.keyboard.press("ArrowUp")

    await expect(page.locator("#screen img")).to_have_js_property("naturalWidth", 390)
    login_button = next(element for element in steps[0].view.elements if element.key == "login_button")
    await move_mouse(page, login_button.bounds.center)
    await expect(page.locator("#tree .hovered")).to_contain_text('button "Log In"')

    for scheme, is_dark in (("light", False), ("dark", True)):
        await page.emulate_media(color_scheme=scheme)
        red = await page.evaluate(r"Number(getComputedStyle(document.body).backgroundColor.match(/\d+/))")
        assert (red < 128) == is_dark


async def test_markup_in_app_text_stays_text(page, tmp_path, mock, app):
    tracer = Tracer(tmp_path / "run.jsonl", title=MARKUP, has_screenshots=False)
    tracer.listen_to(app)
    mock.app.log_store.add_line("error", MARKUP)
    await app.locator("Email").enter_text(MARKUP)
    await page.goto(write_trace_page(tracer.path, tmp_path / "page.html").as_uri())
    for selector in ("#title", "#steps", "#logs", "#screen"):
        await expect(page.locator(selector)).to_contain_text(MARKUP)
    for selector in ("#result", "#tree"):
        await expect(page.locator(selector)).to_contain_text(MARKUP.replace('"', '\\"'))
    await expect(page.locator("img")).to_have_count(1)


async def test_hit_test_and_boxes_use_clipped_bounds(page, tmp_path, app):
    await app.open_link("reference://home")
    tracer = Tracer(tmp_path / "run.jsonl")
    tracer.listen_to(app)
    await app.scroll("down", distance=48)
    await page.goto(write_trace_page(tracer.path, tmp_path / "page.html").as_uri())

    await click_point(page, (await app.locator("Controls").find()).bounds.center)
    await expect(page.locator("#tree [aria-selected=true]")).to_contain_text('button "Controls"')

    await move_mouse(page, (100, 152))
    await expect(page.locator("#tree .hovered")).to_contain_text('item "Item 1"')
    box, frame = [await page.locator(selector).bounding_box() for selector in (".boxes .hovered", "#screen")]
    assert round(box["height"] * 844 / frame["height"]) == 8
