"""Back navigation and deep links."""

from bridge_server.protocol.methods.navigation import GO_BACK, OPEN_LINK
from bridge_server.protocol.methods.queries import INSPECT
from bridge_server.protocol.refusals import RefusalCode

from ..assertions import assert_empty, assert_equal
from ..check import Section
from ..reference_context import ReferenceAppContext, build_tap_events, require_element

NAVIGATION = Section("methods.md#navigating")


async def _expect_screen(app: ReferenceAppContext, route: str) -> None:
    await app.expect_events()
    screen = await app.expect_success(INSPECT)
    assert_equal((screen.route, screen.active), (route, True), "`route` and `active`")
    assert_empty([element.role for element in screen.elements if element.role in ("dialog", "menu")], "dialog or menu")


@NAVIGATION.add_behavior_check("go_back.pops", screen="controls")
async def check_go_back_pops(app: ReferenceAppContext) -> None:
    await app.open_menu()
    for route in ("controls", "home"):
        await app.expect_success(GO_BACK)
        await _expect_screen(app, route)
    await app.open_dialog()
    await app.expect_success(GO_BACK)
    await app.wait_for_idle()
    if events := await app.read_new_events():  # An iOS alert can be dismissed only with its Cancel button.
        assert_equal(events, build_tap_events("Cancel"), "the app's events")
    await _expect_screen(app, "home")
    require_element(await app.read_tree(), text="Item 3")


@NAVIGATION.add_behavior_check("go_back.root", screen="login")
async def check_go_back_root(app: ReferenceAppContext) -> None:
    for route in ("login", "home"):
        await app.open_screen(route)
        await app.expect_refusal(RefusalCode.AT_ROOT, GO_BACK)
        await _expect_screen(app, route)


@NAVIGATION.add_behavior_check("open_link.opens", screen="login")
async def check_open_link_opens(app: ReferenceAppContext) -> None:
    await app.open_screen("detail?n=42")
    await app.wait_for_element(key="detail_title", text="Item 42")
    await app.expect_refusal(RefusalCode.NOT_FOUND, OPEN_LINK, url="unheard-of-scheme://home")
    await _expect_screen(app, "detail")
