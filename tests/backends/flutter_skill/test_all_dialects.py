"""Behaviour that is the same with every one of flutter-skill's SDKs."""

import pytest

from bridge_server import BridgeError, ExpectationFailed, NoApp, OutcomeUnknown, Refused, Session, connect, expect
from tests.support.error_codes import raises_code
from tests.support.flutter_skill_sdks import NOT_FOUND_RESULT, View


def build_items(count):
    return [View("button", f"Item {number}", f"item_{number}") for number in range(1, count + 1)]


async def test_tap_reaches_whole_match_once_and_reports_unchecked_conditions(sdk_class, connect_to):
    save_all, save = View("button", "Save all", "all"), View("button", "Save", "1.save")
    save.on_tap = lambda: setattr(save_all, "enabled", False)
    app = await connect_to(sdk_class([save_all, save]))

    lines = str(await app.locator("SAVE").tap()).splitlines()

    assert (save_all.inputs, save.inputs) == ([], ["tap"])
    assert lines[1].endswith('button "Save all" #all disabled')
    assert lines[2] == "not checked: whether the element was on screen, uncovered and stable"


async def test_disabled_missing_or_ambiguous_target_receives_no_input(sdk_class, connect_to):
    views = [View("button", "Pay", "pay", enabled=False), View("button", "Edit", "a"), View("button", "Edit", "b")]
    app = await connect_to(sdk_class(views))

    for target, code in [("Pay", "disabled"), ("Pa", "not_found"), ("Edit", "ambiguous")]:
        with raises_code(code):
            await app.locator(target).tap()
    assert not any(view.inputs for view in views)


async def test_ref_of_removed_element_is_stale(sdk_class, connect_to):
    app = await connect_to(sdk := sdk_class(build_items(2)))
    ref = (await app.locator("Item 1").find()).ref
    del sdk.views[0]

    with raises_code("stale_ref"):
        await app.locator(ref).tap()
    assert not sdk.views[0].inputs


async def test_secret_text_is_delivered_and_redacted(sdk_class):
    field = View("field", key="email", label="Email")
    async with sdk_class([field]) as sdk, Session(str(sdk.port)) as session:
        replies = [await session.run("enter_text", {"target": "email", "text": "é 你好 secret", "secret": True})]
        sdk.logs.append(f"typed {field.text}")
        replies += [await session.run(name, {}) for name in ("inspect", "get_logs")]

    assert field.text == "é 你好 secret"
    assert all("secure filled" in reply.text for reply in replies[:2])
    assert "typed •••" in replies[2].text
    assert all("你好" not in f"{reply.text} {reply.data}" for reply in replies)


async def test_text_typed_into_plain_field_is_shown_and_exported(sdk_class):
    views = [View("field", key="quantity", label="Quantity"), View("text", "1", key="counter")]
    async with sdk_class(views) as sdk, Session(str(sdk.port)) as session:
        await session.run("enter_text", {"target": "quantity", "text": "1"})
        await session.run("enter_text", {"target": "quantity", "text": "é 你好 many"})
        await session.run("wait_for_element", {"target": "quantity", "equals": "é 你好 many"})
        outline = (await session.run("inspect", {})).text
        source = (await session.run("export_test", {})).text

    assert "•••" not in outline
    assert "é 你好 many" in outline
    assert 'enter_text("1")' in source
    assert "os.environ" not in source


async def test_field_that_reads_back_as_bullets_is_secure(sdk_class, connect_to):
    app = await connect_to(sdk := sdk_class([field := View("field", key="second")]))

    def enter_bullets(params):
        field.text = "•" * len(params["text"])
        return {"success": True}

    sdk.handle_enter_text = enter_bullets
    outcome = await app.locator("second").enter_text("hunter2")
    sdk.logs.append("got hunter2")

    assert outcome.element.secure
    assert (await app.logs())[-1].endswith("got •••")


@pytest.mark.parametrize("names", [{"key": "userPin"}, {"key": "second", "label": "Your password"}])
async def test_field_with_secret_name_is_secure(sdk_class, connect_to, names):
    app = await connect_to(sdk := sdk_class([View("field", **names)]))
    outcome = await app.locator(names["key"]).enter_text("hunter2")
    sdk.logs.append("typed hunter2")

    assert outcome.element.secure
    assert "hunter2" not in f"{outcome} {await app.outline()} {await app.logs()}"


async def test_text_is_not_sent_without_selector_and_is_redacted_in_failure(sdk_class, connect_to):
    app = await connect_to(sdk := sdk_class([View("field", "hunter2", "pin")]))
    sdk.handle_enter_text = lambda params: {"success": False, "message": f"onChangeText threw: {params['text']} is bad"}

    with raises_code("unsupported"):
        await app.locator().enter_text("hunter2")
    with raises_code("failed") as raised:
        await app.locator("pin").enter_text("hunter2")
    assert "onChangeText threw: ••• is bad" in raised.value.message
    assert sdk.count_requests("enter_text") == 1


async def test_set_value_taps_switch_only_if_its_state_differs(sdk_class, connect_to):
    app = await connect_to(sdk_class([switch := View("switch", key="dark", label="Dark")]))

    for _ in range(2):
        await app.locator("Dark").set_value(True)

    await expect(app.locator("dark")).to_be_checked()
    assert switch.inputs == ["tap"]


async def test_assertion_polls_until_screen_changes(sdk_class, connect_to):
    app = await connect_to(sdk := sdk_class(build_items(2)))
    with pytest.raises(ExpectationFailed):
        await expect(app.locator("Item 2")).to_be_gone()
    handle_inspect, read_indexes = sdk.handle_inspect, iter(range(100))

    def change_on_fourth_read(params):
        if next(read_indexes) == 3:
            sdk.views[1] = View("text", "Done", "done")
        return handle_inspect(params)

    sdk.handle_inspect = change_on_fourth_read
    await expect(app.locator("Done")).to_be_visible(timeout=5000)
    await expect(app.locator("Item 2")).to_be_gone()


@pytest.mark.parametrize("result", [{}, {"elements": []}, {"elements": "none"}, None])
async def test_to_be_gone_fails_on_empty_or_malformed_result(sdk_class, connect_to, result):
    app = await connect_to(sdk := sdk_class())
    sdk.handle_inspect = lambda _: result

    with pytest.raises(BridgeError):
        await expect(app.locator("Item 1")).to_be_gone()


async def test_scroll_is_relative_and_swipe_follows_pointer_direction(sdk_class, connect_to):
    app = await connect_to(sdk := sdk_class(build_items(30)))
    offsets = []

    for direction in ("down", "down", "down", "down", "down", "up"):
        await app.scroll(direction, distance=350)
        offsets.append(sdk.offset)
    await app.swipe("down", distance=100)

    assert [*offsets, sdk.offset] == [350, 700, 700, 700, 700, 350, 250]


async def test_app_tools_and_route_are_available(sdk_class):
    async with sdk_class(build_items(1)) as sdk, Session(str(sdk.port)) as session:
        sdk.tools["seed"] = lambda count: count + 1

        assert (await session.run("app_seed", {"count": "5"})).text.splitlines()[0].endswith(" 6")
        assert "Theirs · Root" in (await session.run("go_back", {})).text


@pytest.mark.parametrize(
    ("result", "error_type"),
    [({}, OutcomeUnknown), ({"success": False, "message": "onPress threw: Element not found"}, Refused)],
)
async def test_input_that_may_have_run_is_not_resent(sdk_class, connect_to, result, error_type):
    app = await connect_to(sdk := sdk_class(build_items(1)))
    sdk.handle_tap = lambda _: result

    with pytest.raises(error_type):
        await app.locator("Item 1").tap(timeout=5000)
    assert sdk.count_requests("tap") == 1


async def test_input_is_resent_after_not_found(sdk_class, connect_to):
    app = await connect_to(sdk := sdk_class(build_items(1)))
    handlers = [lambda _: NOT_FOUND_RESULT, sdk.handle_tap]
    sdk.handle_tap = lambda params: handlers.pop(0)(params)

    await app.locator("Item 1").tap(timeout=5000)

    assert sdk.views[0].inputs == ["tap"]


async def test_outline_uses_at_most_40_bytes_per_element(sdk_class, connect_to):
    app = await connect_to(sdk_class(build_items(16)))

    outline = await app.outline()

    assert outline.count("#item_") == 16
    assert len(outline.encode()) <= 40 * 16


async def test_host_reconnects_to_restarted_app_but_not_to_another_app(sdk_class):
    async with sdk_class(build_items(1)) as original, connect(original.port) as app:
        await original.__aexit__()
        async with sdk_class(build_items(1), original.port) as restarted:
            await app.locator("Item 1").tap()
        other = sdk_class(build_items(1), original.port)
        other.health["app_name"] = "Bank"
        async with other:
            with raises_code("no_app", NoApp):
                await app.locator("Item 1").tap()

    assert (restarted.views[0].inputs, other.views[0].inputs) == (["tap"], [])
