"""An exported test passes on the recorded app with the same app events, and fails when a checked behaviour breaks."""

import asyncio
import json

import pytest

from bridge_server import ExpectationFailed, Refused
from bridge_server.commands.session import Session
from tests.support.replay import drop_inputs, export_source, get_events, replay, run_and_cancel


def drop_taps(app):
    drop_inputs(app, lambda method, _: method.name == "tap")


async def open_route(session, route):
    await session.run("open_link", {"url": f"reference://{route}"})
    return await session.app()


async def assert_same_events(session, mock):
    source, expected_events = await export_source(session), await get_events(await session.app())
    assert await replay(source, mock.url, timeout=1000) == expected_events
    return source


async def assert_replay_fails(source, mock, prepare_app=None):
    with pytest.raises(ExpectationFailed):
        await replay(source, mock.url, timeout=1000, prepare_app=prepare_app)


async def fail_wait(session, **arguments):
    with pytest.raises(ExpectationFailed):
        await session.run("wait_for_element", arguments | {"timeout": 0})


async def test_text_beside_key_is_checked(session, mock):
    await open_route(session, "home")
    await session.run("wait_for_element", {"key": "welcome_text", "text": "Welcome, guest"})
    source = await assert_same_events(session, mock)
    await assert_replay_fails(source, mock, lambda _: setattr(mock.app, "user", "someone else"))


@pytest.mark.parametrize("target", ['{ref} text "Count: 1" #counter_text', "{ref}"], ids=["pasted line", "ref"])
async def test_text_of_ref_is_checked(session, mock, target):
    app = await open_route(session, "controls")
    await session.run("tap", {"target": "Increment"})
    await session.run("wait_for_element", {"target": target.format(ref=(await app.locator("counter_text").find()).ref)})
    await assert_replay_fails(await assert_same_events(session, mock), mock, drop_taps)


@pytest.mark.parametrize("check", ["equals", "contains"])
async def test_visibility_is_checked_beside_text(session, mock, check):
    await open_route(session, "controls")
    await session.run("scroll", {"until": "Clipped"})
    await session.run("wait_for_element", {"key": "clipped_button", check: "Clipped"})
    source = await assert_same_events(session, mock)
    await assert_replay_fails("".join(line for line in source.splitlines(True) if ".scroll(" not in line), mock)


async def test_final_failed_equals_fails_until_app_is_fixed(session, mock):
    drop_taps(await open_route(session, "controls"))
    await session.run("tap", {"target": "Increment"})
    await fail_wait(session, target="counter_text", equals="Count: 1")
    source = await export_source(session)
    await assert_replay_fails(source, mock, drop_taps)
    assert await replay(source, mock.url) == [{"type": "tap", "target": "counter_button"}]


async def test_final_failed_gone_is_exported(session, mock):
    await open_route(session, "home")
    await fail_wait(session, target="Item 3", state="gone")
    await assert_replay_fails(await export_source(session), mock)


async def test_failed_wait_is_comment_when_session_continues(session, mock):
    await open_route(session, "controls")
    await fail_wait(session, target="counter_text", equals="Count: 7")
    await session.run("tap", {"target": "Increment"})
    (line,) = [line for line in (await assert_same_events(session, mock)).splitlines() if "Count: 7" in line]
    assert line.lstrip().startswith("#")


async def test_gone_after_scrolling_away_fails_when_nothing_is_deleted(session, mock):
    await open_route(session, "home")
    await session.run("scroll", {"until": "Item 30"})
    await session.run("tap", {"target": "Delete", "within": "Item 30"})
    await session.run("tap", {"target": "confirm_button"})
    await session.run("scroll", {"until": "Item 1", "direction": "up"})
    await session.run("wait_for_element", {"target": "Item 30", "state": "gone"})
    source = await assert_same_events(session, mock)
    await assert_replay_fails(source.replace('key="confirm_button"', '"Cancel"'), mock)


async def test_export_waits_for_pending_wait(session, mock):
    await open_route(session, "controls")
    await session.run("tap", {"target": "Later"})
    _, source = await asyncio.gather(session.run("wait_for_element", {"target": "Late"}), export_source(session))
    await assert_replay_fails(source, mock, drop_taps)


@pytest.mark.parametrize("expected_text", ["Count: 0", "Count: 1"])
async def test_wait_concurrent_with_tap_is_exported_where_it_passed(session, mock, expected_text):
    await open_route(session, "controls")
    wait = session.run("wait_for_element", {"target": "counter_text", "equals": expected_text})
    await asyncio.gather(wait, session.run("tap", {"target": "Increment", "hold": 300}))
    assert expected_text in await assert_same_events(session, mock)


async def test_export_warns_only_without_assertion(session):
    await open_route(session, "controls")
    assert (await export_source(session)).startswith("# WARNING")
    await session.run("wait_for_element", {"target": "Increment"})
    assert "WARNING" not in await export_source(session)


async def test_second_row_after_scroll_is_found(session, mock):
    await open_route(session, "home")
    await session.run("scroll", {"distance": 1000})
    await session.run("tap", {"target": "Item 20"})
    await session.run("go_back", {})
    await session.run("tap", {"target": "Item 29"})
    await assert_same_events(session, mock)


async def test_point_on_disabled_button_replays(session, mock):
    x, y = (await (await open_route(session, "controls")).locator("disabled_button").find()).bounds.center
    await session.run("tap", {"x": x, "y": y})
    await assert_same_events(session, mock)


async def test_point_away_from_center_of_control_stays_point(session):
    x, y = (await (await open_route(session, "controls")).locator("Increment").find()).bounds.center
    await session.run("tap", {"x": int(x) + 30, "y": int(y)})
    assert f".tap_at({int(x) + 30}, {int(y)})" in await export_source(session)


@pytest.mark.parametrize("request_count", [2, 3], ids=["in flight", "settling"])
async def test_cancelled_tap_is_exported_and_traced(mock, tmp_path, request_count):
    async with Session(mock.url, trace=tmp_path / "trace.jsonl") as session:
        await open_route(session, "controls")
        assert await run_and_cancel(session, "tap", {"target": "Increment"}, request_count=request_count)
        await session.run("wait_for_element", {"target": "counter_text", "equals": "Count: 1"})
        await assert_same_events(session, mock)
    entry = json.loads((tmp_path / "trace.jsonl").read_text().splitlines()[2])
    assert (entry["call"], entry["error"].partition(":")[0]) == ('app.locator("Increment").tap()', "cancelled")


async def test_tap_cancelled_before_delivery_is_not_exported(session, mock):
    await open_route(session, "controls")
    assert await run_and_cancel(session, "tap", {"target": "Disabled"}, request_count=2)
    assert ".tap(" not in await assert_same_events(session, mock)


async def test_failed_search_replays_its_scrolls(session, mock):
    await session.run("app_seed_items", {"count": 60})
    app = await open_route(session, "home")
    with pytest.raises(Refused):
        await session.run("scroll", {"until": "Missing", "direction": "down"})
    x, y = (await app.locator("Item 58").find()).bounds.center
    await session.run("tap", {"x": x - 30, "y": y})
    await session.run("wait_for_element", {"target": "detail_title", "equals": "Item 58"})
    assert "for _ in range(" in await assert_same_events(session, mock)
