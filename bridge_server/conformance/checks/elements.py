"""Which elements the tree contains, and their fields."""

from typing import get_args

from bridge_server.protocol.elements import ROLES, Action
from bridge_server.protocol.methods.gestures import TAP
from bridge_server.protocol.methods.queries import FIND_ELEMENT, INSPECT
from bridge_server.protocol.refusals import RefusalCode

from ..assertions import assert_close, assert_empty, assert_equal, assert_not_none, assert_true
from ..check import Section
from ..protocol_context import ABSENT_KEY, ProtocolContext
from ..reference_context import ReferenceAppContext, filter_elements, find_descendants, require_element

ELEMENTS = Section("README.md#elements")

TOGGLE_ROLES = {"switch", "checkbox", "radio"}

# For each key: some fields of its element, and one action that it must have.
ExpectedElements = dict[str, tuple[dict[str, object], Action | None]]
LOGIN_ELEMENTS: ExpectedElements = {
    "email_field": ({"role": "field", "label": "Email", "text": None, "secure": False}, "enter_text"),
    "password_field": ({"role": "field", "label": "Password", "secure": True, "filled": False}, "enter_text"),
    "remember_switch": ({"role": "switch", "name": "Remember me", "checked": False}, "set_value"),
    "login_button": ({"role": "button", "text": "Log In", "label": None, "enabled": False}, "tap"),
    "status_text": ({"role": "text", "text": "Enter your details", "actions": ()}, None),
}
CONTROLS_ELEMENTS: ExpectedElements = {
    "controls_scroll": ({"role": "list", "can_scroll": ("down",)}, "scroll"),
    "counter_button": ({"role": "button", "text": "Increment", "enabled": True, "visible": True}, "tap"),
    "volume_slider": ({"role": "slider", "label": "Volume", "value": "50", "min": 0, "max": 100}, "set_value"),
    "by_text": ({"text": "apple", "label": "pear"}, "tap"),
    "carousel_a": ({"role": "list", "can_scroll": ("right",)}, "scroll"),
    "spinner": ({"role": "progress", "busy": True}, None),
    "clipped_button": ({"role": "button", "visible": False}, "tap"),
}


@ELEMENTS.add_protocol_check("element.shape")
async def check_element_shape(context: ProtocolContext) -> None:
    for element in await context.read_tree():
        assert_true(element.role in ROLES, f"{element.ref!r} to have a role of the specification")
        assert_true(
            set(element.actions) <= set(get_args(Action)), f"{element.ref!r} to have only actions of the specification"
        )
        assert_true(min(element.bounds.width, element.bounds.height) >= 0, f"{element.ref!r} to have no negative size")
        assert_true(
            element.checked is None or element.role in TOGGLE_ROLES,
            f"no `checked` on {element.ref!r}, which is not a toggle",
        )
        assert_true(
            (element.opaque is not None) == (element.role == "opaque"),
            f"`opaque` on {element.ref!r} if and only if that is its role",
        )


@ELEMENTS.add_behavior_check("element.shape", screen="login")
async def check_element_shape_behavior(app: ReferenceAppContext) -> None:
    await _expect_fields(app, LOGIN_ELEMENTS)
    await app.open_screen("controls")
    await _expect_fields(app, CONTROLS_ELEMENTS)


async def _expect_fields(app: ReferenceAppContext, expected: ExpectedElements) -> None:
    await check_element_shape(app)
    tree = await app.read_tree()
    for key, (fields, action) in expected.items():
        element = require_element(tree, key=key)
        assert_equal({name: getattr(element, name) for name in fields}, fields, key)
        assert_true(action is None or action in element.actions, f"{key} to have the action {action}")


@ELEMENTS.add_behavior_check("element.units", screen="home")
async def check_element_units(app: ReferenceAppContext) -> None:
    screen = await app.expect_success(INSPECT)
    row, rows = (
        require_element(screen.elements, text="Item 2").bounds,
        require_element(screen.elements, key="main_list").bounds,
    )
    assert_close(row.height, 56, "the height of a row", tolerance=1)
    assert_true(
        screen.width / 2 < rows.x + rows.width <= screen.width + 1, "main_list to end near the screen's right edge"
    )
    assert_true(
        screen.height / 2 < rows.y + rows.height <= screen.height + 1, "main_list to end near the screen's bottom"
    )
    assert_true(row.y >= rows.y + 55, "the second row to be positioned relative to the screen, not to its list")
    await app.open_screen("controls")
    assert_close((await app.get_bounds(text="A1")).width, 100, "the width of a card", tolerance=1)


@ELEMENTS.add_protocol_check("element.order")
async def check_element_order(context: ProtocolContext) -> None:
    earlier_refs: set[str | None] = {None}
    for element in await context.read_tree():
        assert_true(element.parent in earlier_refs, f"the parent of {element.ref!r} to come before it")
        earlier_refs.add(element.ref)


@ELEMENTS.add_behavior_check("element.order", screen="home")
async def check_element_order_behavior(app: ReferenceAppContext) -> None:
    dialog = await app.open_dialog()
    await check_element_order(app)
    tree = await app.read_tree()
    rows = [element.text for element in filter_elements(tree, role="item")]
    assert_equal(rows[:5], [f"Item {n}" for n in range(1, 6)], "the first rows")
    refs = [element.ref for element in tree]
    assert_true(
        refs.index(dialog.ref) > refs.index(require_element(tree, text="Item 5").ref), "the dialog after the rows"
    )

    await app.open_screen("controls")
    keys = ["controls_scroll", "counter_button", "notes_field", "twin_a", "twin_b", "carousel_a", "clipped_button"]
    assert_equal(
        [element.key for element in await app.read_tree() if element.key in keys], keys, "the order of these keys"
    )


@ELEMENTS.add_behavior_check("element.windows", screen="home")
async def check_element_windows(app: ReferenceAppContext) -> None:
    dialog = await app.open_dialog()
    assert_equal(dialog.text, "Delete Item 3?", "the dialog's text")
    await _expect_modal(app, ("Cancel", "Delete"), covered_key="controls_button")
    await app.open_screen("controls")
    await app.open_menu()
    await _expect_modal(app, ("Rename", "Archive"), covered_key="counter_button")


async def _expect_modal(app: ReferenceAppContext, choices: tuple[str, ...], covered_key: str) -> None:
    elements = (await app.expect_success(INSPECT)).elements
    windows = [element for element in elements if element.role in ("dialog", "menu")]
    assert_equal(len(windows), 1, "the number of dialogs and menus")
    for text in choices:
        assert_true(
            not require_element(find_descendants(elements, windows[0]), text=text).covered,
            f"{text!r} not to be covered",
        )
    assert_true(require_element(elements, key=covered_key).covered, f"{covered_key} to be covered by the modal window")


@ELEMENTS.add_behavior_check("element.hidden", screen="controls")
async def check_element_hidden(app: ReferenceAppContext) -> None:
    await _expect_absent(app, "hidden_button", "late_text", "main_list", "email_field")
    await app.expect_refusal(RefusalCode.NOT_FOUND, TAP, text="Hidden")
    await app.open_screen("home")
    await app.expect_tap("Item 2", text="Item 2")
    await app.wait_for_route("detail")
    await _expect_absent(app, "main_list", "welcome_text", "counter_button")


async def _expect_absent(app: ReferenceAppContext, *keys: str) -> None:
    assert_empty(
        [element.key for element in await app.read_tree() if element.key in keys], "hidden element in the tree"
    )
    for key in keys:
        await app.expect_refusal(RefusalCode.NOT_FOUND, FIND_ELEMENT, key=key)


@ELEMENTS.add_behavior_check("element.wrappers", screen="controls", strength="SHOULD")
async def check_element_wrappers(app: ReferenceAppContext) -> None:
    groups = filter_elements(await app.read_tree(), role="group", key=None, name=None, actions=())
    assert_empty([element.ref for element in groups], "group that has no key, name or action")


@ELEMENTS.add_behavior_check("element.naming", screen="home")
async def check_element_naming(app: ReferenceAppContext) -> None:
    tree = await app.read_tree()
    content = find_descendants(tree, require_element(tree, role="item", text="Item 2"))
    button = require_element(content, role="button", text="Delete")
    duplicates = filter_elements(content, text="Item 2", key=None) + filter_elements(
        find_descendants(tree, button), text="Delete", key=None
    )
    assert_empty(
        [element.ref for element in duplicates], "descendant that repeats the text of the element that it names"
    )


@ELEMENTS.add_behavior_check("element.opaque", screen="controls")
async def check_element_opaque(app: ReferenceAppContext) -> None:
    region = require_element((await app.expect_success(INSPECT)).elements, key="opaque_region", role="opaque")
    opaque = assert_not_none(region.opaque, "opaque_region to have `opaque`")
    assert_true(opaque.toolkit and opaque.remedy, "a toolkit and a remedy")
    for refusal in (
        await app.expect_refusal(RefusalCode.NOT_FOUND, TAP, key=ABSENT_KEY),
        await app.expect_refusal(RefusalCode.OPAQUE, FIND_ELEMENT, key=ABSENT_KEY, within="opaque_region"),
    ):
        assert_true(filter_elements(refusal.opaque, ref=region.ref), "the region in `error.opaque`")
        assert_true(opaque.toolkit in refusal.message, "the message to name the toolkit")


@ELEMENTS.add_behavior_check("element.registered", screen="controls")
async def check_element_registered(app: ReferenceAppContext) -> None:
    painted = require_element(
        (await app.expect_success(INSPECT)).elements, key="painted_button", role="button", text="Painted"
    )
    for selector in ({"key": "painted_button"}, {"text": "painted"}, {"ref": painted.ref}):
        await app.expect_tap("painted_button", **selector)
    await app.open_menu()
    await app.expect_refusal(RefusalCode.COVERED, TAP, key="painted_button")
    await app.open_screen("home")
    await app.expect_refusal(RefusalCode.NOT_FOUND, TAP, key="painted_button")
    await app.expect_events()
