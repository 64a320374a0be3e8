"""`to_be_gone` passes only on evidence that an element was removed."""

import asyncio
import gc

import pytest

from bridge_server import BadRequest, ExpectationFailed, connect, expect
from bridge_server.protocol.methods.queries import ScreenSnapshot


@pytest.fixture
async def home(reference_url):
    """Each build of the reference app in turn, on its list of 1,000 rows."""
    async with connect(reference_url) as app:
        await app.call_tool("reset")
        await app.open_link("reference://home")
        yield app


async def assert_not_gone(locator):
    with pytest.raises(ExpectationFailed) as failure:
        await expect(locator).to_be_gone(timeout=0)
    assert failure.value.code == "not_met"
    return failure.value


async def delete_row(app, name, *, button="confirm_button"):
    await app.locator("Delete", within=name).tap()
    await app.locator(button).tap()


async def get_rows(app):
    return [element for element in (await app.inspect()).elements if element.role == "item"]


@pytest.mark.parametrize("row_index", [0, 2, -2])
async def test_deleted_row_is_gone_by_name_ref_and_container(home, row_index):
    await home.scroll("down", distance=560)
    row = (await get_rows(home))[1:][row_index]

    await delete_row(home, row.name)

    for locator in (home.locator(row.name), home.locator(row.ref), home.locator("Delete", within=row.name)):
        await expect(locator).to_be_gone()
    await expect(home.locator("confirm_button")).to_be_gone()


@pytest.mark.parametrize("is_deleted", [True, False])
async def test_row_is_gone_after_scrolling_away_only_if_it_was_deleted(home, is_deleted):
    await home.scroll(until="Item 40")
    await delete_row(home, "Item 40", button="confirm_button" if is_deleted else "Cancel")
    await home.scroll("up", until="Item 1")

    if is_deleted:
        await expect(home.locator("Item 40")).to_be_gone(timeout=0)
    else:
        await assert_not_gone(home.locator("Item 40"))
        await assert_not_gone(home.locator("Delete", within="Item 40"))
        await expect(home.locator("Item 40")).to_be_hidden(timeout=0)


async def test_row_that_was_swiped_out_of_view_is_not_gone(home):
    ref = (await home.locator("Item 2").find()).ref

    await home.locator("main_list").swipe("up", distance=300)

    assert await home.locator("Item 2").count() == 0
    await assert_not_gone(home.locator("Item 2"))
    await assert_not_gone(home.locator(ref))


async def test_ref_of_a_row_that_scrolled_out_and_back_is_not_gone(home):
    ref = (await home.locator("Item 2").find()).ref

    await home.scroll(until="Item 60")
    await home.scroll("up", until="Item 1")

    await assert_not_gone(home.locator(ref))


async def test_scrolled_out_row_is_gone_once_the_whole_list_shows_without_it(home):
    await home.scroll(until="Item 60")

    await home.call_tool("seed_items", count=2)

    await expect(home.locator("Item 3")).to_be_gone()


async def test_clipped_element_is_hidden_but_not_gone(home):
    await home.open_link("reference://controls")

    await assert_not_gone(home.locator("Clipped"))
    await expect(home.locator("Clipped")).to_be_hidden(timeout=0)


async def test_ref_whose_text_changed_is_not_gone(home):
    await home.open_link("reference://controls")
    ref = (await home.locator("counter_text").find()).ref

    await home.locator("Increment").tap()

    await assert_not_gone(home.locator(ref))
    await assert_not_gone(home.locator('text "Count: 0" #counter_text'))
    await expect(home.locator("Count: 0")).to_be_gone(timeout=0)


async def test_scrolled_out_row_is_gone_once_its_neighbors_are_adjacent(app, mock):
    await app.open_link("reference://home")
    await app.scroll(until="Item 60")
    mock.app.rows.remove("Item 3")
    mock.app.find_view("main_list").reload_rows()
    await assert_not_gone(app.locator("Item 3"))

    await app.scroll("up", until="Item 1")

    await expect(app.locator("Item 3")).to_be_gone(timeout=0)


async def test_pending_wait_does_not_pass_when_another_call_scrolls(app):
    await app.open_link("reference://home")
    pending_wait = asyncio.create_task(expect(app.locator("Item 2")).to_be_gone(timeout=400))

    await app.scroll("down", distance=1000)

    with pytest.raises(ExpectationFailed):
        await pending_wait


async def test_ref_without_a_key_whose_text_changed_is_not_gone(app, mock):
    status = mock.app.find_view("status_text")
    status.key = None
    ref = (await app.locator("Enter your details").find()).ref
    await app.inspect()

    status.text = "Try again"
    mock.app.display.thread.mark_changed()

    await assert_not_gone(app.locator(ref))


async def test_ref_of_a_removed_element_is_gone(controls):
    await controls.locator("Later").tap()
    ref = (await controls.locator("Late").find()).ref

    await controls.locator("Later").tap()

    await expect(controls.locator(ref)).to_be_gone()
    assert await controls.locator("Late").count() == 0


@pytest.mark.parametrize(
    "line", ["progress #spinner busy", "+ progress #spinner busy", "progress busy", 'slider "Volume" = "50" 0..100']
)
async def test_pasted_line_of_a_visible_element_is_not_gone(controls, line):
    await assert_not_gone(controls.locator(line))


async def test_no_line_of_an_outline_is_gone_or_fails_to_be_visible(controls):
    for line in (await controls.outline()).splitlines()[1:]:
        for pasted in (line, line.split(maxsplit=1)[1]):
            await expect(controls.locator(pasted)).to_be_visible(timeout=0)
            await assert_not_gone(controls.locator(pasted))


@pytest.mark.parametrize("name", ["Wrong •••", 'text "Wrong •••"'])
async def test_redacted_name_is_a_bad_request(app, mock, name):
    mock.app.set_text("status_text", "Wrong password")

    with pytest.raises(BadRequest):
        await expect(app.locator(name)).to_be_gone(timeout=0)


async def test_bullets_that_the_app_showed_are_a_valid_name(app, mock):
    mock.app.set_text("status_text", "•••• 4242")
    await expect(app.locator("•••• 4242")).to_be_visible()

    mock.app.set_text("status_text", "No card")

    await expect(app.locator("•••• 4242")).to_be_gone(timeout=0)


@pytest.mark.parametrize(
    "names",
    [
        {"target": "status_txt"},
        {"target": "#status_txt"},
        {"target": "Enter your detials"},
        {"text": "Enter your detailss"},
        {"key": "Status_Text"},
        {"label": "Emall"},
        {"key": "status_txt", "text": "Enter your details"},
    ],
    ids=str,
)
async def test_misspelled_name_is_hidden_but_not_gone(app, names):
    await assert_not_gone(app.locator(**names))
    await expect(app.locator(**names)).to_be_hidden(timeout=0)


async def test_name_that_matched_earlier_is_not_a_misspelling(app, mock):
    mock.app.set_text("status_text", "Save")
    await app.inspect()

    mock.app.set_text("status_text", "Saved")

    await expect(app.locator("Save")).to_be_gone(timeout=0)


@pytest.mark.parametrize("name", ["Item 3", "Item 22", "Item", "Item 1,000"])
async def test_name_that_differs_only_by_a_number_is_not_a_misspelling(app, name):
    await app.call_tool("seed_items", count=2)
    await app.open_link("reference://home")

    await expect(app.locator(name)).to_be_gone(timeout=0)


async def test_ref_that_was_never_issued_is_not_gone(app):
    prefix = (await app.locator("Email").find()).ref[:3]

    for ref in ("@zz999", f"{prefix}999"):
        await assert_not_gone(app.locator(ref))


async def test_unknown_container_fails_and_is_named(app):
    failure = await assert_not_gone(app.locator("Email", within="no_such_container"))

    assert "no_such_container" in failure.message.splitlines()[1]
    await expect(app.locator("Email", within="no_such_container")).to_be_hidden(timeout=0)


async def test_container_of_an_earlier_screen_is_known(controls):
    await controls.open_link("reference://login")

    await expect(controls.locator("Anything", within="carousel_a")).to_be_gone(timeout=0)


async def test_memory_holds_a_bounded_number_of_screens(app, mock):
    def count_snapshots():
        gc.collect()
        return sum(type(instance) is ScreenSnapshot for instance in gc.get_objects())

    snapshot_counts = []
    for batch in range(2):
        for number in range(250):
            mock.app.set_text("status_text", f"Status {batch} {number}")
            await app.inspect()
        snapshot_counts.append(count_snapshots())

    assert snapshot_counts[1] <= snapshot_counts[0]
