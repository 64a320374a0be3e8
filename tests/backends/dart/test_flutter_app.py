"""The backend on a real Dart VM, with fakes of Flutter and of the flutter_skill package."""

import asyncio
import functools

import pytest

from bridge_server import connect, expect
from bridge_server.errors import OutcomeUnknown
from tests.support.dart_sandbox import NO_DDS
from tests.support.error_codes import raises_code

pytestmark = pytest.mark.dart

with_tree_extension = pytest.mark.parametrize("tree_source", ["extension"])


@pytest.fixture(scope="module")
def get_shop_uri(shared_dart_sandbox):
    """A function that starts each variant of the shop app once, and returns its URI."""

    @functools.cache
    def start_shop(variant, tree_source):
        directory = shared_dart_sandbox.create_project(f"{variant}_{tree_source}/shop", "shop.dart")
        vm_options = []
        if tree_source == "fallback":  # Without this import, the host's extension does not compile.
            navigator = directory / "packages/flutter/lib/src/widgets/navigator.dart"
            navigator.write_text(navigator.read_text().replace("import 'dart:convert';", ""))
            vm_options = [NO_DDS]
        return shared_dart_sandbox.start_project(directory, *vm_options, arguments=[variant]).uri

    return start_shop


@pytest.fixture(params=["extension", "fallback"])
def tree_source(request):
    """Whether the host reads the tree with its own extension, or falls back to those of the app."""
    return request.param


@pytest.fixture
async def shop(get_shop_uri, entered_dart_sandbox, tree_source):
    async with connect(get_shop_uri("flutter_skill", tree_source)) as app:
        await app.rpc("ext.shop.reset", {})
        yield app


@pytest.fixture
async def stock_shop(get_shop_uri, entered_dart_sandbox, tree_source):
    """The shop app without the flutter_skill package."""
    async with connect(get_shop_uri("stock", tree_source)) as app:
        yield app


async def read_state(app, name):
    return (await app.rpc("ext.shop.state", {}))[name]


async def read_outline_without_refs(app):
    return [" ".join(line.split()[1:]) for line in (await app.outline()).splitlines()[1:]]


async def test_outline_has_one_line_per_control(shop, tree_source):
    has_extension = tree_source == "extension"
    assert (await shop.outline()).startswith("shop · / · 390x844" if has_extension else "shop · 390x844")
    assert await read_outline_without_refs(shop) == [
        'text "Welcome" #title',
        'field "Note"',
        'field "Password" #password secure filled',
        "switch #remember off",
        'button "Add" #add',
        'text "Count: 0" #count',
        'button "Pay" disabled',
        *(f'button "{text}"' for text in ("Items", "Delete", "Throw", "Break")),
        'button "Share"' if has_extension else "button",
    ]
    assert (await shop.locator("add").find()).bounds.model_dump() == {"x": 16, "y": 240, "width": 358, "height": 48}


async def test_tap_is_delivered_once_unlike_flutter_skill_tap(shop):
    assert '"Count: 1"' in str(await shop.locator("add").tap())
    await shop.rpc("ext.flutter.flutter_skill.tap", {"key": "add"})
    assert await shop.locator("count").get_text() == "Count: 3"


async def test_double_tap_tap_at_long_press_and_set_value_are_delivered(shop):
    await shop.locator("Add").tap(count=2)
    await shop.tap_at(100, 260)
    await shop.locator("Add").tap(hold=700)
    await shop.locator("remember").set_value(True)
    assert await shop.locator("count").get_text() == "Count: 3"
    assert await read_state(shop, "events") == ["long press"]
    await expect(shop.locator("remember")).to_be_checked()


async def test_action_that_user_could_not_perform_is_refused(shop):
    with raises_code("disabled"):
        await shop.locator("Pay").tap(timeout=0)
    with raises_code("off_screen"):
        await shop.tap_at(400, 10)
    with raises_code("no_focus"):
        await shop.locator().enter_text("lost", timeout=0)
    with raises_code("unsupported"):
        await shop.scroll("down")


async def test_dialog_covers_page(shop):
    assert 'dialog "Delete all?"' in str(await shop.locator("Delete").tap())
    with raises_code("covered"):
        await shop.locator("Add").tap(timeout=0)  # The dialog's Cancel button has the same bounds.
    await shop.locator("Cancel").tap()
    await expect(shop.locator("Delete all?")).to_be_gone()


async def test_secret_text_is_delivered_and_redacted(shop, get_shop_uri, tree_source):
    text = "sésame 你好\nopen"
    outcome = await shop.locator("Note").enter_text(text, secret=True)
    assert await read_state(shop, "note") == text
    async with connect(get_shop_uri("flutter_skill", tree_source)) as second_client:
        outputs = [outcome, await shop.outline(), await shop.logs(), await second_client.logs()]
    assert not any(secret in str(outputs) for secret in ("sésame", "open", "typed by a person"))


async def test_previous_page_is_not_listed(shop):
    await shop.locator("Items").tap()
    assert await shop.locator("Add").count() == 0
    await shop.go_back()
    assert await shop.locator("Add").count() == 1
    with raises_code("at_root"):
        await shop.go_back()


@with_tree_extension
async def test_navigation_stack_has_pages_but_no_dialogs(shop):
    await shop.locator("Items").tap()
    assert (await shop.route(), await shop.navigation_stack()) == ("/items", ("/", "/items"))
    await shop.go_back()
    await shop.locator("Delete").tap()
    assert await shop.navigation_stack() == ("/",)


@pytest.mark.parametrize("tree_source", ["fallback"])
async def test_unreadable_navigation_stack_is_unsupported(shop):
    with raises_code("unsupported"):
        await shop.navigation_stack()


async def test_scroll_swipe_and_drag_move_list_without_tapping(shop):
    await shop.locator("Items").tap()
    await shop.locator("items").scroll("down", distance=5)
    assert (await shop.locator("Item 0").find()).bounds.y == 35
    await shop.locator("Item 5").swipe("up", distance=118)
    assert (await shop.locator("Item 5").find()).bounds.y == 185
    await shop.swipe("down", distance=68)
    assert (await shop.locator("Item 5").find()).bounds.y == 235
    await shop.locator("Item 5").drag_to("Item 3")
    assert (await shop.locator("Item 5").find()).bounds.y == 153
    await shop.scroll(until="Item 30")
    await shop.locator("Item 30").tap()
    assert await read_state(shop, "events") == ["item 30"]


@with_tree_extension
async def test_clipped_row_is_scrolled_into_view(shop):
    assert "#items more:down" in str(await shop.locator("Items").tap())
    await shop.locator("Item 12").tap()
    assert await read_state(shop, "events") == ["item 12"]


async def test_error_caught_by_flutter_skill_is_in_outcome(shop):
    outcome = await shop.locator("Throw").tap()
    assert [error.message for error in outcome.errors] == ["Bad state: no stock"]
    assert "Bad state: no stock" in str(outcome)
    assert "Shop.buildHomePage" in (await shop.errors())[-1].stack
    assert not (await shop.locator("Add").tap()).errors


@with_tree_extension
async def test_breakpoint_fails_calls_immediately_and_logs_stay_readable(shop):
    try:
        with pytest.raises(OutcomeUnknown, match="breakpoint"):
            await shop.locator("Break").tap()
        with raises_code("paused") as raised:
            await shop.inspect()
        assert "breakpoint" in raised.value.message
        assert "[info] ready" in await shop.logs()
    finally:
        await shop.rpc("resume", {})
        await read_state(shop, "events")  # Returns when the isolate is running again.
    assert await shop.locator("count").get_text() == "Count: 0"


@with_tree_extension
async def test_concurrent_calls_record_error_once(shop):
    await shop.clear_logs()
    await shop.rpc("ext.shop.fail", {})
    await asyncio.gather(shop.inspect(), shop.logs(), shop.errors())
    assert len(await shop.errors()) == 1


@pytest.mark.parametrize("scale", [0.5, 1, 2])
async def test_screenshot_has_requested_scale(shop, stock_shop, scale):
    for app in (shop, stock_shop):
        image = await app.screenshot(scale=scale)
        assert (image.width, image.height) == (390 * scale, 844 * scale)
        assert await read_state(app, "objectGroupCount") == 0


async def test_stock_app_can_be_inspected(stock_shop):
    expected_lines = {'text "Welcome" #title', 'button "Add" #add', 'text "Count: 0" #count'}
    assert expected_lines <= set(await read_outline_without_refs(stock_shop))
    assert (await stock_shop.inspect()).width == 390


async def test_action_on_stock_app_is_unsupported_and_names_install_command(stock_shop):
    for action in (stock_shop.locator("Add").tap, stock_shop.locator("No such thing").tap, stock_shop.go_back):
        with raises_code("unsupported") as raised:
            await action()
        assert "flutter pub add flutter_skill" in raised.value.hint


async def test_flutter_error_report_is_recorded(stock_shop):
    await stock_shop.rpc("ext.shop.fail", {})
    error = (await stock_shop.errors())[-1]
    assert error.message == "The following error was thrown while handling a gesture: Bad state: no stock"
    assert "package:shop/main.dart" in error.stack
