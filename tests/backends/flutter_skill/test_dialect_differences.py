"""Behaviour that only some of flutter-skill's SDKs have."""

import pytest

from bridge_server import ExpectationFailed, expect
from tests.support.error_codes import raises_code
from tests.support.flutter_skill_sdks import AndroidSdk, ElectronSdk, IosSdk, MinimalSdk, ReactNativeSdk, View

SDKS_WITH_SCREEN_SIZE = [IosSdk, AndroidSdk, ElectronSdk]


@pytest.mark.parametrize("sdk_class", SDKS_WITH_SCREEN_SIZE)
async def test_element_below_screen_is_invisible_and_is_scrolled_into_view(sdk_class, connect_to):
    app = await connect_to(sdk := sdk_class(View("button", f"Item {index}") for index in range(40)))
    with pytest.raises(ExpectationFailed, match="off-screen"):
        await expect(app.locator("Item 30")).to_be_visible()

    await app.locator("Item 30").tap()

    assert sdk.views[30].inputs == ["tap"]
    await expect(app.locator("Item 30")).to_be_visible()


@pytest.mark.parametrize("sdk_class", SDKS_WITH_SCREEN_SIZE)
async def test_screenshot_uses_units_of_bounds(sdk_class, connect_to):
    image = await (await connect_to(sdk_class())).screenshot()

    assert (image.width, image.scale) == (pytest.approx(400, abs=1), 1)


@pytest.mark.parametrize("sdk_class", SDKS_WITH_SCREEN_SIZE)
async def test_duplicate_keys_are_ambiguous_and_index_selects_one(sdk_class, connect_to):
    app = await connect_to(sdk := sdk_class(View("button", "Delete", "delete") for _ in range(3)))
    with raises_code("ambiguous"):
        await app.locator("delete").tap()

    await app.locator("delete", index=1).tap()

    assert [view.inputs for view in sdk.views] == [[], ["tap"], []]


async def test_ref_of_duplicate_is_stale_after_rows_are_recycled(connect_to):
    app = await connect_to(sdk := AndroidSdk(View("button", "Delete") for _ in range(6)))
    ref = (await app.locator("Delete", index=2).find()).ref
    sdk.views, sdk.offset = [View("button", "Delete") for _ in range(6)], 20

    with raises_code("stale_ref"):
        await app.locator(ref).tap()
    assert not any(view.inputs for view in sdk.views)


async def test_android_key_that_is_substring_of_other_text_is_not_sent(connect_to):
    app = await connect_to(sdk := AndroidSdk([View("text", "Press save to go on"), View("button", "OK", "save")]))

    await app.locator(key="save").tap()

    assert [view.inputs for view in sdk.views] == [[], ["tap"]]


async def test_android_unlisted_text_can_be_read_asserted_and_tapped(connect_to):
    app = await connect_to(sdk := AndroidSdk([View("button", "Go"), View("text", "Item 12", "title")]))

    assert await app.locator("title").get_text() == "Item 12"
    await app.locator("Item 12").tap()
    with pytest.raises(ExpectationFailed):
        await expect(app.locator("Item 12")).to_be_gone()
    # The SDK returns only the first text that contains "Item 1", so an exact match may come after "Item 12".
    with raises_code("unsupported"):
        await app.locator("Item 1").count()
    with pytest.raises(ExpectationFailed):
        await expect(app.locator("Item 1")).to_be_gone()
    assert sdk.views.pop().inputs == ["touch"]
    await expect(app.locator("Item 12")).to_be_gone()


async def test_android_unlisted_text_is_child_of_its_row(connect_to):
    first_row = View("button", key="first", frame=(0, 0, 400, 50))
    second_row = View("button", key="second", frame=(0, 50, 400, 50))
    app = await connect_to(AndroidSdk([first_row, View("text", "Item 1", frame=(10, 10, 99, 30)), second_row]))

    assert (await app.locator("Item 1").find()).parent == (await app.locator("first").find()).ref


async def test_android_receives_long_press_and_drag(connect_to):
    app = await connect_to(sdk := AndroidSdk([View("button", "Card"), View("button", "Bin")]))

    await app.locator("Card").tap(hold=600)
    await app.locator("Card").drag_to("Bin")

    assert [view.inputs for view in sdk.views] == [["long_press", "drag"], ["drop"]]


async def test_android_drag_starts_in_visible_part_of_element(connect_to):
    app = await connect_to(sdk := AndroidSdk([View("button", "Card"), View("button", "Bin")]))
    sdk.offset = 40

    await app.locator("Card").drag_to("Bin")

    [params] = [params for method, params in sdk.requests if method == "drag"]
    assert (params["startY"], params["endY"]) == (5, 35)


async def test_android_to_be_gone_fails_in_background(connect_to):
    app = await connect_to(sdk := AndroidSdk())
    sdk.handle_inspect_interactive = lambda _: {"elements": [], "summary": "No active activity"}

    with pytest.raises(ExpectationFailed):
        await expect(app.locator("Pay")).to_be_gone()


async def test_sdk_ref_is_not_sent_if_another_control_is_at_its_center(connect_to):
    row, delete_button = View("button", frame=(0, 0, 400, 50)), View("button", "Delete", frame=(180, 10, 40, 30))
    app = await connect_to(AndroidSdk([row, delete_button]))

    with raises_code("unsupported"):
        await app.locator(role="button", index=0).tap()
    assert not delete_button.inputs


async def test_action_with_known_false_success_is_unsupported(connect_to):
    react_app = await connect_to(sdk := ReactNativeSdk([View("button", "Go", "go"), View("button", "Bin", "bin")]))
    ios_app = await connect_to(IosSdk())
    sdk.handle_tap = lambda _: {"success": True, "message": "Tapped via accessibility"}
    sdk.handle_scroll = lambda _: {"success": True, "message": "Scroll simulated (no scrollable target): down"}
    go_button = react_app.locator("Go")

    for action in (
        react_app.tap_at(5, 5),
        react_app.press_key("a"),
        go_button.drag_to("Bin"),
        go_button.tap(),
        react_app.scroll(),
        ios_app.press_key("a"),
    ):
        with raises_code("unsupported"):
            await action


async def test_react_native_go_back_never_exits_app(connect_to):
    app = await connect_to(sdk := ReactNativeSdk())
    sdk.handle_go_back = lambda _: {"success": True, "message": "Already at root, no-op"}
    with raises_code("at_root"):
        await app.go_back()

    sdk.route = None
    with raises_code("unsupported") as raised:
        await app.go_back()
    assert "setNavigationRef" in raised.value.hint
    assert sdk.count_requests("go_back") == 1


async def test_react_native_errors_are_in_outcome(connect_to):
    button = View("button", "Go", "go", on_tap=lambda: sdk.logs.append("[ERROR] no"))
    app = await connect_to(sdk := ReactNativeSdk([button]))

    outcome = await app.locator("Go").tap()

    assert [error.message for error in outcome.errors] == ["[ERROR] no"]
    assert "[ERROR] no" in str(outcome)


async def test_electron_password_field_has_no_value(connect_to):
    app = await connect_to(ElectronSdk([View("field", "hunter2", label="Password")]))

    assert (await app.outline()).endswith('field "Password" secure filled')


async def test_electron_tap_waits_for_loading_page(connect_to):
    app = await connect_to(sdk := ElectronSdk([View("button", "Go")]))

    def fail_once(_):
        del sdk.handle_inspect
        raise RuntimeError("Script failed to execute")

    sdk.handle_inspect = fail_once
    await app.locator("Go").tap(timeout=5000)

    assert sdk.views[0].inputs == ["tap"]


async def test_unknown_sdk_needs_only_required_methods_and_its_ws_uri_is_ignored(connect_to, mock):
    sdk = MinimalSdk([View("button", "Go"), View("field", key="name")])
    sdk.health["ws_uri"] = f"ws://127.0.0.1:{mock.port}/ws"
    app = await connect_to(sdk)

    await app.locator("Go").tap()
    await app.locator("name").enter_text("Zoë")

    assert (sdk.views[0].inputs, sdk.views[1].text) == (["tap"], "Zoë")
    assert not mock.connections


async def test_unknown_sdk_has_only_optional_methods_that_it_advertises(connect_to):
    sdk = MinimalSdk()
    sdk.health["capabilities"] = ["long_press", "open_link"]
    app = await connect_to(sdk)

    assert {"tap", "long_press", "drag", "open_link"} & set(app.health.capabilities) == {"tap", "long_press"}
