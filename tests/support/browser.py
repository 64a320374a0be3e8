"""Fixtures and helpers that drive the system's Chromium with Playwright."""

from urllib.parse import urljoin

import pytest
from playwright.async_api import async_playwright, expect

from tests.support.toolchains import install_debian_program

MARKUP = '</script><!--<img src=x onerror="window.injected=1"><b>&amp;'

expect.set_options(timeout=20_000)


@pytest.fixture
async def browser():
    chromium = install_debian_program("chromium", "chromium")
    async with async_playwright() as playwright, await playwright.chromium.launch(executable_path=chromium) as browser:
        yield browser


@pytest.fixture
async def page(browser):
    """Fails the test on a script error, a CSP violation, a script injected by app text, or a cross-origin request."""
    page = await browser.new_page(viewport={"width": 1280, "height": 800})
    errors, request_urls = [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
    page.on("request", lambda request: request_urls.append(request.url))
    yield page
    assert not errors
    assert await page.evaluate("window.injected") is None
    allowed_prefix = urljoin(page.url, "/") if page.url.startswith("http:") else page.url
    assert all(url.startswith((allowed_prefix, "data:")) for url in request_urls)


async def move_mouse(page, point, screen_width=390):
    """Move the mouse to `point`, an (x, y) in the app's coordinates, on the screenshot."""
    frame = await page.locator("#screen").bounding_box()
    x, y = (coordinate * frame["width"] / screen_width for coordinate in point)
    await page.mouse.move(frame["x"] + x, frame["y"] + y)


async def drag_mouse(page, start, end):
    await move_mouse(page, start)
    await page.mouse.down()
    await move_mouse(page, end)
    await page.mouse.up()


async def click_point(page, point):
    await move_mouse(page, point)
    await page.mouse.down()
    await page.mouse.up()
