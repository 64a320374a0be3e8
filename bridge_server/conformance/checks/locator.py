"""Which element a selector matches, verified by which element receives the tap."""

from bridge_server.protocol.limits import MAX_CANDIDATES
from bridge_server.protocol.methods.gestures import TAP
from bridge_server.protocol.methods.input import ENTER_TEXT
from bridge_server.protocol.methods.queries import FIND_ELEMENT
from bridge_server.protocol.refusals import RefusalCode

from ..assertions import assert_equal, assert_true
from ..check import Section
from ..protocol_context import ABSENT_KEY
from ..reference_context import Event, ReferenceAppContext, filter_elements

LOCATOR = Section("README.md#locating")


@LOCATOR.add_behavior_check("locate.order", screen="controls")
async def check_locate_order(app: ReferenceAppContext) -> None:
    await app.expect_tap("apple", target="apple")
    await app.expect_tap("apple", target="pear")
    await app.expect_tap("apple", testID="apple", text="apple", label="apple")
    await app.expect_tap("by_text", key=ABSENT_KEY, text="apple", label="apple")
    await app.expect_tap("by_label", key=ABSENT_KEY, text=ABSENT_KEY, label="apple")
    await app.expect_tap("by_text", accessibilityLabel="pear")
    await app.expect_tap("by_text", key=ABSENT_KEY, target="apple")
    await app.expect_tap("by_text", key="", text="apple")
    await app.expect_refusal(RefusalCode.NOT_FOUND, TAP, key="Increment")
    await app.expect_refusal(RefusalCode.NOT_FOUND, TAP, text="counter_button")


@LOCATOR.add_behavior_check("locate.folded", screen="controls")
async def check_locate_folded(app: ReferenceAppContext) -> None:
    for text in ("CAFÉ", "Cafe\u0301", "\u200eＣａｆé\ufe0f"):
        await app.expect_tap("cafe_button", text=text)
    await app.expect_tap("delete_account_button", target=" de\u00adlete\u00a0\n ACCOUNT ")
    await app.expect_tap("by_label", label="Apple")
    await app.expect_tap("by_text", target="APPLE")
    await app.expect_tap("by_label", text="PEAR", label="apple")
    await app.expect_refusal(RefusalCode.NOT_FOUND, TAP, key="COUNTER_BUTTON")
    await app.expect_refusal(RefusalCode.NOT_FOUND, TAP, text="Cafe")


@LOCATOR.add_behavior_check("locate.whole", screen="controls")
async def check_locate_whole(app: ReferenceAppContext) -> None:
    for target in ("Delete", "account", "Increment now", "counter_butto", "Incr.*", "Volum"):
        await app.expect_refusal(RefusalCode.NOT_FOUND, TAP, target=target)
    await app.expect_events()


@LOCATOR.add_behavior_check("locate.narrow", screen="controls")
async def check_locate_narrow(app: ReferenceAppContext) -> None:
    await app.expect_tap("twin_b", text="Twin", index=1)
    await app.expect_tap("twin_a", text="Twin", index=0)
    await app.expect_refusal(RefusalCode.NOT_FOUND, TAP, text="Twin", index=2)
    await app.expect_refusal(RefusalCode.NOT_FOUND, TAP, text="Increment", role="field")
    assert_equal((await app.find_element(key="search", role="group")).role, "group", "the role")
    assert_equal((await app.find_element(role="slider")).key, "volume_slider", "the only slider")
    await app.expect_tap("B1", text="B1", within="controls_scroll")
    for within in ("carousel_a", "B1", ABSENT_KEY):
        await app.expect_refusal(RefusalCode.NOT_FOUND, TAP, text="B1", within=within)

    for row, scope in (("Item 4", "Item 4"), ("Item 2", {"role": "item", "index": 1, "within": "main_list"})):
        await app.open_screen("home")
        await app.expect_success(TAP, text="Delete", within=scope)
        await app.wait_for_idle()
        assert_equal([event.value for event in await app.read_new_events()], [row], "the rows whose Delete was tapped")


@LOCATOR.add_behavior_check("locate.ambiguous", screen="controls")
async def check_locate_ambiguous(app: ReferenceAppContext) -> None:
    duplicates = (await app.expect_refusal(RefusalCode.AMBIGUOUS, TAP, text="Twin")).candidates
    assert_equal([candidate.key for candidate in duplicates], ["twin_a", "twin_b"], "the candidates")
    await app.expect_events()
    await app.expect_success(ENTER_TEXT, key="search", text="shoes")
    await app.wait_for_idle()
    assert_true(
        Event("text", "search", "shoes") in await app.read_new_events(), "the field, and not its group, to get the text"
    )

    await app.open_screen("home")
    buttons = filter_elements(await app.read_tree(), text="Delete", role="button", visible=True)
    candidates = (await app.expect_refusal(RefusalCode.AMBIGUOUS, FIND_ELEMENT, text="Delete")).candidates
    assert_equal(
        [candidate.ref for candidate in candidates],
        [button.ref for button in buttons[:MAX_CANDIDATES]],
        "the candidates",
    )
    await app.open_dialog()
    await app.expect_tap("confirm_button", text="Delete")
