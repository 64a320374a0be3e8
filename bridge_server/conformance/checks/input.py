"""Entering text, setting values and pressing keys."""

from bridge_server.protocol.methods.input import ENTER_TEXT, PRESS_KEY, SET_VALUE
from bridge_server.protocol.refusals import RefusalCode

from ..assertions import assert_empty, assert_equal, assert_true
from ..check import Section
from ..reference_context import EMAIL, Event, ReferenceAppContext, filter_elements

INPUT = Section("methods.md#typing")


async def _expect_content(app: ReferenceAppContext, key: str, content: str) -> None:
    """Assert that the field `key` has `content`, and that the app's change listener received it."""
    await app.wait_for_idle()
    assert_equal((await app.find_element(key=key, role="field")).content, content, f"the content of {key}")
    events = [(event.type, event.target, event.value or "") for event in await app.read_new_events()]
    assert_equal(events[-1:], [("text", key, content)], "the app's last event")
    assert_empty([event for event in events if event[1] != key], "event from another element")


@INPUT.add_behavior_check("enter_text.replaces", screen="controls")
async def check_enter_text_replaces(app: ReferenceAppContext) -> None:
    for text in ("first", "é e\u0301 你好 שלום 👩‍👩‍👧", ' <b>"%s" \\n ', ""):
        result = await app.expect_success(ENTER_TEXT, key="notes_field", text=text)
        await _expect_content(app, "notes_field", text)
        assert_equal(result.value or "", text, "`value`")
        assert_equal(result.element and result.element.content, text, "the content of `element`")
    assert_equal(
        [element.key for element in filter_elements(await app.read_tree(), focused=True)],
        ["notes_field"],
        "the focused elements",
    )


@INPUT.add_behavior_check("enter_text.input-path", screen="controls")
async def check_enter_text_input_path(app: ReferenceAppContext) -> None:
    for text in ("123456", "abcdef"):
        result = await app.expect_success(ENTER_TEXT, key="code_field", text=text)
        await _expect_content(app, "code_field", text[:4])
        assert_equal(result.value, text[:4], "`value`, as read back,")


@INPUT.add_behavior_check("enter_text.target", screen="detail?n=3")
async def check_enter_text_target(app: ReferenceAppContext) -> None:
    await app.expect_refusal(RefusalCode.NO_FOCUS, ENTER_TEXT, text="nowhere")
    await app.expect_refusal(RefusalCode.UNSUPPORTED, ENTER_TEXT, key="detail_title", text="x")
    await app.open_screen("login")
    await app.expect_events()
    await app.expect_success(ENTER_TEXT, target="Email", text=EMAIL)
    await _expect_content(app, "email_field", EMAIL)
    await app.expect_success(ENTER_TEXT, text="Password")
    await _expect_content(app, "email_field", "Password")
    await app.expect_refusal(RefusalCode.NOT_FOUND, ENTER_TEXT, key="no_such_field", text="Email")
    await app.expect_events()


@INPUT.add_behavior_check("set_value.sets", screen="login")
async def check_set_value_sets(app: ReferenceAppContext) -> None:
    for value, state, is_change in ((True, True, True), ("true", True, False), ("false", False, True)):
        element = (await app.expect_success(SET_VALUE, key="remember_switch", value=value)).element
        await app.expect_events(*[Event("change", "remember_switch", str(state).lower())] * is_change)
        assert_equal(element and element.checked, state, "`checked` of `element`")

    await app.open_screen("controls")
    for number in (75, "20", 0, 100):
        element = (await app.expect_success(SET_VALUE, key="volume_slider", value=number)).element
        await app.wait_for_idle()
        assert_equal(
            (await app.read_new_events())[-1:], [Event("change", "volume_slider", str(number))], "the app's last event"
        )
        assert_equal(element and element.value, str(number), "`value` of `element`")
    await app.expect_success(SET_VALUE, key="volume_slider", value=100)
    await app.expect_events()


@INPUT.add_behavior_check("set_value.invalid", screen="controls")
async def check_set_value_invalid(app: ReferenceAppContext) -> None:
    for value in (101, -1, "loud", "NaN", True):
        await app.expect_refusal(RefusalCode.INVALID_VALUE, SET_VALUE, key="volume_slider", value=value)
    await app.expect_refusal(RefusalCode.UNSUPPORTED, SET_VALUE, key="counter_button", value=True)
    assert_equal((await app.find_element(key="volume_slider")).value, "50", "the slider's value")
    await app.open_screen("login")
    for value in ("maybe", 7):
        await app.expect_refusal(RefusalCode.INVALID_VALUE, SET_VALUE, key="remember_switch", value=value)
    await app.expect_events()


@INPUT.add_behavior_check("press_key.edits", screen="detail?n=3")
async def check_press_key_edits(app: ReferenceAppContext) -> None:
    for key in ("a", "space", "backspace", "enter"):
        await app.expect_refusal(RefusalCode.NO_FOCUS, PRESS_KEY, key=key)

    await app.open_screen("login")
    await app.expect_success(ENTER_TEXT, key="email_field", text="ab")
    for key, content in (("C", "abC"), ("space", "abC "), ("é", "abC é"), ("Backspace", "abC ")):
        await app.expect_success(PRESS_KEY, key=key)
        await _expect_content(app, "email_field", content)

    await app.fill_field("email_field", EMAIL)
    await app.expect_success(ENTER_TEXT, key="password_field", text="correct horse")
    await app.wait_for_idle()
    await app.read_new_events()
    await app.expect_success(PRESS_KEY, key="enter")
    await app.expect_events(Event("submit", "password_field"))
    await app.wait_for_element(key="welcome_text", text=f"Welcome, {EMAIL}")


@INPUT.add_behavior_check("press_key.escape", screen="controls")
async def check_press_key_escape(app: ReferenceAppContext) -> None:
    await app.expect_success(ENTER_TEXT, key="notes_field", text="kept")
    await _expect_content(app, "notes_field", "kept")
    for _ in range(2):  # The second time, no field has the focus.
        await app.expect_success(PRESS_KEY, key="escape")
        await app.expect_events()
        tree = await app.read_tree()
        assert_empty(
            [element.ref for element in tree if element.focused or element.role == "keyboard"],
            "focused field or keyboard",
        )
        assert_true(
            filter_elements(tree, key="notes_field", value="kept"), "the screen and the field's content to stay"
        )
