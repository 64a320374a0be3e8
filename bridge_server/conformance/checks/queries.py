"""The methods that read the screen."""

import base64
import io

from PIL import Image

from bridge_server.protocol.elements import Bounds
from bridge_server.protocol.methods import METHODS
from bridge_server.protocol.methods.gestures import SWIPE, TAP
from bridge_server.protocol.methods.handshake import INITIALIZE
from bridge_server.protocol.methods.input import ENTER_TEXT
from bridge_server.protocol.methods.navigation import GET_NAVIGATION_STACK, GET_ROUTE
from bridge_server.protocol.methods.queries import FIND_ELEMENT, GET_TEXT, INSPECT, INSPECT_INTERACTIVE, SCREENSHOT
from bridge_server.protocol.methods.scrolling import SCROLL
from bridge_server.protocol.methods.tools import CALL_TOOL
from bridge_server.protocol.methods.waits import WAIT_FOR_ELEMENT
from bridge_server.protocol.refusals import RefusalCode

from ..assertions import CheckFailedError, assert_close, assert_empty, assert_equal, assert_not_none, assert_true
from ..blocked_ui import observe_blocked_ui
from ..check import FLUTTER_SKILL, Section
from ..protocol_context import ABSENT_KEY, ProtocolContext
from ..reference_context import ReferenceAppContext, filter_elements, require_element
from ..rpc_client import Json, get_error_code

REQUIRED_METHODS = Section("methods.md#methods")
QUERIES = Section("methods.md#reading")

_REQUIRED_METHODS = (
    *(INITIALIZE, SCREENSHOT, INSPECT, TAP, ENTER_TEXT),
    *(SWIPE, SCROLL, FIND_ELEMENT, GET_TEXT, WAIT_FOR_ELEMENT),
)


@REQUIRED_METHODS.add_protocol_check("methods.required", required_by=FLUTTER_SKILL)
async def check_methods_required(context: ProtocolContext) -> None:
    assert_empty(
        [method.name for method in _REQUIRED_METHODS if not context.has_method(method)],
        "required method missing from `capabilities`",
    )
    for method in _REQUIRED_METHODS:
        if not method.is_action:
            assert_equal(
                get_error_code(await context.send_request(method.name, key=ABSENT_KEY, timeout=0)),
                None,
                f"the error of {method.name}",
            )


@QUERIES.add_protocol_check("initialize.identity")
async def check_initialize_identity(context: ProtocolContext) -> None:
    await context.expect_success(INSPECT)
    health, result = (
        await context.fetch_health(),
        await context.call_raw(INITIALIZE, protocol_version="1.0", client="conformance"),
    )
    for name, value in (health | {"success": True}).items():
        assert_equal(result.get(name), value, repr(name))


@QUERIES.add_behavior_check("initialize.identity", screen="controls")
async def check_initialize_identity_behavior(app: ReferenceAppContext) -> None:
    assert_true(
        INITIALIZE.name not in (await observe_blocked_ui(app)).blocked_requests,
        "initialize to work while the UI thread is blocked",
    )


@QUERIES.add_protocol_check("inspect.screen")
async def check_inspect_screen(context: ProtocolContext) -> None:
    screen = await context.expect_success(INSPECT)
    assert_true(screen.width > 0 and screen.height > 0, "the screen's `width` and `height`")
    assert_empty(
        [element.ref for element in filter_elements(screen.elements, visible=False)], "element that is not visible"
    )


@QUERIES.add_behavior_check("inspect.screen", screen="controls")
async def check_inspect_screen_behavior(app: ReferenceAppContext) -> None:
    screen, tree = await app.expect_success(INSPECT), await app.read_tree()
    require_element(screen.elements, key="counter_text", text="Count: 0")
    require_element(tree, key="clipped_button", visible=False)
    assert_equal(
        [element.ref for element in screen.elements],
        [element.ref for element in filter_elements(tree, visible=True)],
        "the visible elements",
    )


@QUERIES.add_behavior_check("inspect.revision", screen="controls")
async def check_inspect_revision(app: ReferenceAppContext) -> None:
    before = await app.expect_success(INSPECT)
    repeated = await app.expect_success(INSPECT, since=assert_not_none(before.revision, "a `revision`"))
    assert_true(
        repeated.elements or (repeated.unchanged and repeated.revision == before.revision), "`elements` or `unchanged`"
    )
    require_element(
        (await app.expect_success(INSPECT, since=before.revision, off_screen=True)).elements, key="clipped_button"
    )

    changes: list[tuple[str, Json]] = [
        (TAP.name, {"key": "counter_button"}),
        (SCROLL.name, {"key": "carousel_a", "direction": "right", "distance": 5}),
        (ENTER_TEXT.name, {"key": "notes_field", "text": "one"}),
        (ENTER_TEXT.name, {"key": "notes_field", "text": "two"}),
    ]
    for method, params in changes:
        await app.expect_success(METHODS[method], **params)
        await app.wait_for_idle()
        after = await app.expect_success(INSPECT, since=before.revision)
        assert_true(after.revision != before.revision, f"a new `revision` after {method}")
        assert_true(after.elements and not after.unchanged, f"`elements` after {method}")
        before = after


@QUERIES.add_behavior_check("inspect.changes", screen="home")
async def check_inspect_changes(app: ReferenceAppContext) -> None:
    changes: list[tuple[str, Json]] = [
        (SCROLL.name, {"key": "main_list", "direction": "down", "distance": 100}),
        (CALL_TOOL.name, {"name": "seed_items", "args": {"count": 2}}),
    ]
    for method, params in changes:
        before = await app.expect_success(INSPECT)
        await app.expect_success(METHODS[method], **params)
        await app.wait_for_idle()
        delta = await app.expect_success(INSPECT, since=before.revision, changes_only=True)
        full_snapshot = await app.expect_success(INSPECT)
        assert_empty(
            sorted(set(delta.order) - {element.ref for element in (*before.elements, *delta.elements)}),
            "unknown ref in `order`",
        )
        if delta.revision == full_snapshot.revision:  # A slow device may have been finishing an animation.
            assert_true(
                delta.merge_delta(before).elements == full_snapshot.elements,
                "the changes to add up to the full snapshot",
            )


def _expect_legacy_fields(elements: list[Json]) -> None:
    for element in elements:
        assert_equal(element.get("type"), element["role"], "`type`")
        for name in ("clickable", "visible", "enabled"):
            assert_true(isinstance(element.get(name), bool), f"the boolean `{name}` on every element")
        assert_true(isinstance(element.get("actions"), list), "the list `actions` on every element")
        bounds = element["bounds"]
        assert_equal((bounds.get("w"), bounds.get("h")), (bounds["width"], bounds["height"]), "`w` and `h`")


@QUERIES.add_protocol_check("inspect.legacy")
async def check_inspect_legacy(context: ProtocolContext) -> None:
    await context.expect_success(INSPECT, includePositions=True)
    _expect_legacy_fields((await context.call_raw(INSPECT, includePositions=True)).get("elements", []))


@QUERIES.add_behavior_check("inspect.legacy", screen="login")
async def check_inspect_legacy_behavior(app: ReferenceAppContext) -> None:
    elements = (await app.call_raw(INSPECT, includePositions=True))["elements"]
    _expect_legacy_fields(elements)
    states = {element.get("key"): (element["clickable"], element["enabled"]) for element in elements}
    assert_equal(states.get("remember_switch"), (True, True), "`clickable` and `enabled` of remember_switch")
    assert_equal(states.get("status_text"), (False, True), "`clickable` and `enabled` of status_text")


@QUERIES.add_protocol_check("inspect_interactive.list")
async def check_inspect_interactive_list(context: ProtocolContext) -> None:
    elements = (await context.expect_success(INSPECT_INTERACTIVE)).elements
    assert_empty(
        [element.ref for element in elements if not (element.actions and element.visible)],
        "element that is inert or not visible",
    )
    _expect_legacy_fields((await context.call_raw(INSPECT_INTERACTIVE)).get("elements", []))


@QUERIES.add_behavior_check("inspect_interactive.list", screen="controls")
async def check_inspect_interactive_list_behavior(app: ReferenceAppContext) -> None:
    expected_refs = [element.ref for element in await app.read_tree() if element.actions and element.visible]
    assert_equal(
        [element.ref for element in (await app.expect_success(INSPECT_INTERACTIVE)).elements],
        expected_refs,
        "the elements",
    )


@QUERIES.add_behavior_check("find_element.result", screen="controls")
async def check_find_element_result(app: ReferenceAppContext) -> None:
    cases: list[tuple[Json, str, int]] = [
        ({"text": "Increment"}, "counter_button", 1),
        ({"text": "Disabled"}, "disabled_button", 1),
        ({"text": "Clipped"}, "clipped_button", 0),
        ({"text": "Twin", "index": 1}, "twin_b", 1),
        ({"key": "search"}, "search", 1),
        ({"text": "Twin"}, RefusalCode.AMBIGUOUS.value, 2),
        ({"key": ABSENT_KEY}, RefusalCode.NOT_FOUND.value, 0),
    ]
    for selector, expected, count in cases:
        result = await app.call_raw(FIND_ELEMENT, **selector)
        actual = result.get("element", {}).get("key") if result.get("success") else get_error_code(result)
        assert_equal(actual, expected, "the match's key, or the refusal,")
        assert_equal((result.get("count"), result.get("found")), (count, count > 0), "`count` and `found`")
    assert_true((await app.find_element(key="covered_button")).covered, "covered_button to be `covered`")
    assert_true(
        not (await app.find_element(key="sliver_button")).covered, "sliver_button, which can be touched, not `covered`"
    )
    assert_equal((await app.find_element(key="search", action="enter_text")).role, "field", "the match's role")
    await app.expect_events()


@QUERIES.add_behavior_check("get_text.result", screen="controls")
async def check_get_text_result(app: ReferenceAppContext) -> None:
    await app.fill_field("code_field", "ab")
    texts = {"code_field": "ab", "notes_field": "", "by_text": "apple", "volume_slider": "50", "overlay": "Overlay"}
    for key, text in (texts | {"counter_text": "Count: 0", "clipped_button": "Clipped"}).items():
        assert_equal((await app.expect_success(GET_TEXT, key=key)).text, text, f"the text of {key}")
    await app.open_screen("login")
    assert_equal((await app.expect_success(GET_TEXT, key="password_field")).text, None, "the text of a secure field")


async def _take_screenshot(context: ProtocolContext, **params: object) -> Image.Image:
    screenshot = await context.expect_success(SCREENSHOT, **params)
    try:
        image = Image.open(io.BytesIO(base64.b64decode(screenshot.image, validate=True)), formats=["PNG", "JPEG"])
        image.load()
    except (OSError, ValueError):
        raise CheckFailedError("`image` to be a PNG or JPEG in base64") from None
    assert_equal(screenshot.format, (image.format or "").lower(), "`format`")
    assert_equal((screenshot.width, screenshot.height), image.size, "`width` and `height`")
    return image


@QUERIES.add_protocol_check("screenshot.image")
async def check_screenshot_image(context: ProtocolContext) -> None:
    screen = await context.expect_success(INSPECT)
    cases: list[tuple[Json, float]] = [
        ({}, 1),
        ({"scale": 0.5, "maxWidth": 10_000}, 0.5),
        ({"scale": 1.5}, 1.5),
        ({"scale": 2, "maxWidth": screen.width // 3}, screen.width // 3 / screen.width),
    ]
    for params, scale in cases:
        image = await _take_screenshot(context, **params)
        assert_close(image.width, screen.width * scale, "the image's width")
        assert_close(image.height, screen.height * scale, "the image's height")


@QUERIES.add_behavior_check("screenshot.live", screen="controls")
async def check_screenshot_live(app: ReferenceAppContext) -> None:
    before = await _take_screenshot(app)
    await app.expect_tap("counter_button")
    await _expect_change(app, before, (await app.wait_for_element(text="Count: 1")).bounds, "the new count")

    await app.open_screen("home")
    before = await _take_screenshot(app)
    await app.open_dialog()
    await _expect_change(app, before, await app.get_bounds(key="confirm_button"), "the dialog")


async def _expect_change(app: ReferenceAppContext, before: Image.Image, area: Bounds, subject: str) -> None:
    box = (area.x, area.y, area.x + area.width, area.y + area.height)
    old_pixels = before.crop(box).tobytes()
    await app.wait_until(
        lambda: _take_screenshot(app),
        lambda image: image.crop(box).tobytes() != old_pixels,
        f"a screenshot with {subject}",
    )


@QUERIES.add_behavior_check("route.stack", screen="detail?n=3")
async def check_route_stack(app: ReferenceAppContext) -> None:
    await _expect_stack(app, "home", "detail")
    await app.open_screen("login")
    await _expect_stack(app, "login")
    await app.open_screen("home")
    await app.open_dialog()
    await _expect_stack(app, "home")
    await app.expect_tap("Cancel", text="Cancel")
    await app.expect_tap("controls_button")
    await app.wait_for_route("controls")
    await _expect_stack(app, "home", "controls")


async def _expect_stack(app: ReferenceAppContext, *routes: str) -> None:
    stack = await app.expect_success(GET_NAVIGATION_STACK)
    assert_equal((stack.stack, stack.length), (routes, len(routes)), "`stack` and `length`")
    if app.has_method(GET_ROUTE):
        assert_equal((await app.expect_success(GET_ROUTE)).route, routes[-1], "the route")
