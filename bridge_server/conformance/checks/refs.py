"""A ref identifies one element until it becomes stale, and is never reused."""

from bridge_server.protocol.elements import Element
from bridge_server.protocol.methods.gestures import TAP
from bridge_server.protocol.methods.queries import FIND_ELEMENT
from bridge_server.protocol.methods.scrolling import SCROLL
from bridge_server.protocol.refusals import RefusalCode
from bridge_server.protocol.selector import REF_PATTERN

from ..assertions import assert_empty, assert_equal, assert_true
from ..check import Section
from ..protocol_context import ProtocolContext
from ..reference_context import EMAIL, ReferenceAppContext, find_descendants, require_element

REFS = Section("README.md#refs")


@REFS.add_protocol_check("ref.format")
async def check_ref_format(context: ProtocolContext) -> None:
    refs = [element.ref for element in await context.read_tree()]
    assert_empty([ref for ref in refs if not REF_PATTERN.fullmatch(ref)], "ref of another form than @kq12")
    assert_true(len({ref[:3] for ref in refs}) <= 1, "the same two letters in every ref")
    assert_true(len(set(refs)) == len(refs), "no two elements with one ref")


@REFS.add_behavior_check("ref.format", screen="login")
async def check_ref_format_behavior(app: ReferenceAppContext) -> None:
    identities: dict[str, object] = {}
    stale_refs = set[str]()
    for link in ("home", "detail?n=1", "login", "home", "login"):
        await app.open_screen(link)
        tree = await app.read_tree()
        for element in tree:
            identity = (element.role, element.key, element.text, element.label)
            assert_equal(identity, identities.setdefault(element.ref, identity), f"the identity of {element.ref!r}")
        refs = {element.ref for element in tree}
        assert_empty(refs & stale_refs, "stale ref to be reused")
        stale_refs = set(identities) - refs


@REFS.add_behavior_check("ref.stable", screen="login")
async def check_ref_stable(app: ReferenceAppContext) -> None:
    before = await app.read_tree()
    await app.fill_field("email_field", EMAIL)
    await app.fill_field("password_field", "not-yet-sent-4c1")
    await app.expect_success(TAP, key="remember_switch")
    await _expect_same_refs(app, before, "email_field", "password_field", "remember_switch", "login_button")

    await app.open_screen("controls")
    before = await app.read_tree()
    await app.expect_success(SCROLL, key="controls_scroll", distance=20)
    await _expect_same_refs(app, before, "controls_scroll", "twin_a", "twin_b", "painted_button")
    await app.read_new_events()
    await app.expect_tap("twin_b", target=require_element(before, key="twin_b").ref)


async def _expect_same_refs(app: ReferenceAppContext, before: tuple[Element, ...], *keys: str) -> None:
    await app.wait_for_idle()
    with ProtocolContext(app.bridge, app.transcript) as other_client:
        for reader in (app, other_client):
            after = await reader.read_tree()
            for key in keys:
                assert_equal(
                    require_element(after, key=key).ref,
                    require_element(before, key=key).ref,
                    f"the ref of {key}, for any client,",
                )


@REFS.add_behavior_check("ref.dies", screen="controls")
async def check_ref_dies(app: ReferenceAppContext) -> None:
    count, button = await app.find_element(key="counter_text"), await app.find_element(key="counter_button")
    await app.expect_tap("counter_button")
    await app.wait_for_element(text="Count: 1")
    await app.expect_refusal(RefusalCode.STALE_REF, FIND_ELEMENT, ref=count.ref)
    await app.expect_refusal(RefusalCode.STALE_REF, TAP, ref=f"{button.ref[:3]}999999999", key="counter_button")

    await app.open_screen("home")
    await app.expect_refusal(RefusalCode.STALE_REF, TAP, ref=button.ref)
    tree = await app.read_tree()
    row = require_element(tree, role="item", text="Item 2")
    delete = require_element(find_descendants(tree, row), text="Delete")
    for direction in ("down", "up"):  # The row is reused for other data, and then "Item 2" comes back.
        await app.expect_success(SCROLL, key="main_list", direction=direction, distance=3000)
        await app.wait_for_idle()
        for element in (delete, row):
            await app.expect_refusal(RefusalCode.STALE_REF, TAP, ref=element.ref)

    await app.open_screen("controls")
    await app.expect_refusal(RefusalCode.STALE_REF, TAP, target=button.ref)
    await app.expect_events()
