"""Scrolling until an element is visible."""

import pytest

from bridge_server import expect
from tests.support.error_codes import raises_code


@pytest.fixture
async def home(app):
    await app.open_link("reference://home")
    return app


async def test_until_searches_forward_and_backward(home):
    for row in ("Item 900", "Item 2"):
        await home.scroll(until=row)
        await expect(home.locator(row)).to_be_visible(timeout=0)


async def test_until_searches_only_in_an_explicit_direction(home):
    await home.scroll(until="Item 100")

    with raises_code("not_found") as failure:
        await home.scroll("down", until="Item 2")

    assert failure.value.hint is None
    await expect(home.locator("Item 1000")).to_be_visible(timeout=0)


async def test_until_stops_at_its_timeout(home):
    await home.call_tool("seed_items", count=100_000)

    with raises_code("timed_out"):
        await home.scroll(until="Item 99999", timeout=50)


async def test_not_found_hint_names_the_scroller(home):
    with raises_code("not_found") as failure:
        await home.locator("Item 500").tap(timeout=0)

    assert "#main_list" in failure.value.hint


async def test_named_carousel_scrolls_and_reports_its_end(controls):
    await controls.locator("carousel_b").scroll(until="B20")

    await expect(controls.locator("B20")).to_be_visible(timeout=0)
    await expect(controls.locator("A1")).to_be_visible(timeout=0)
    assert "at the end" in str(await controls.locator("carousel_b").scroll("right", distance=5000))


async def test_until_reveals_a_clipped_element(controls):
    await controls.scroll(until="Clipped")

    await expect(controls.locator("Clipped")).to_be_visible(timeout=0)
