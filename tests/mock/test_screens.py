"""The mock's UI toolkit and screens, tested through the protocol."""

import base64
import io

import pytest
from PIL import Image, ImageColor

from bridge_server.mock.ui import styles


async def sign_in(client, password):
    await client.enter_text(key="email_field", text="user@example.com")
    await client.enter_text(key="password_field", text=password)
    await client.tap(key="login_button")


async def take_screenshot(client, **params):
    result = await client.screenshot(**params)
    image = Image.open(io.BytesIO(base64.b64decode(result["image"])))
    assert image.size == (result["width"], result["height"])
    return image


async def test_the_correct_password_opens_home_and_is_redacted_in_the_log(client):
    await sign_in(client, "correct horse")
    assert (await client.wait_for_element(key="welcome_text"))["element"]["text"] == "Welcome, user@example.com"
    assert (await client.get_navigation_stack())["stack"] == ["home"]
    assert (await client.get_logs())["logs"] == ["[info] Sign-in attempt: user@example.com / •••"]


async def test_a_password_typed_key_by_key_is_redacted_but_its_first_letter_is_not(client):
    await client.enter_text(key="email_field", text="ann")
    await client.tap(key="password_field")
    for key in ("a", "b", "c", "enter"):
        await client.press_key(key=key)
    assert (await client.wait_for_element(text="Wrong password"))["found"]
    assert (await client.get_logs())["logs"] == ["[info] Sign-in attempt: ann / •••"]


async def test_a_password_that_the_app_filled_in_is_redacted_in_earlier_log_lines(client, mock):
    mock.app.find_view("password_field").content = "hunter2"
    mock.app.log_store.add_line("error", "autofilled hunter2")
    assert (await client.get_logs())["logs"] == ["[error] autofilled •••"]
    assert (await client.get_errors())["errors"][0]["message"] == "autofilled •••"


async def test_a_recycled_row_has_a_stale_ref_even_if_it_returns_between_snapshots(client, mock):
    await client.open_screen("home")
    row = await client.get_element("Item 1")
    for offset in (5000, 0):
        mock.app.find_view("main_list").scroll_to(offset)
    mock.app.display.thread.mark_changed()
    assert await client.get_refusal_code("tap", ref=row["ref"]) == "stale_ref"
    assert mock.app.events == []


async def test_deleting_a_row_moves_the_next_one_up_with_its_ref(client):
    await client.open_screen("home")
    third, fourth = await client.get_element("Item 3"), await client.get_element("Item 4")
    await client.tap(text="Delete", within="Item 3")
    await client.wait_for_idle()
    assert (await client.tap(text="Item 4"))["error"]["cover"]["text"] == "Delete Item 3?"
    await client.tap(key="confirm_button")
    assert (await client.get_element(fourth["ref"]))["bounds"] == third["bounds"]
    assert await client.get_refusal_code("get_text", ref=third["ref"]) == "stale_ref"


async def test_a_screen_that_was_left_has_new_refs_on_return(client):
    await client.open_screen("home")
    welcome = await client.get_element("welcome_text")
    await client.tap(text="Item 1")
    await client.go_back()
    assert await client.get_refusal_code("get_text", ref=welcome["ref"]) == "stale_ref"


async def test_the_longest_list_scrolls_to_its_last_row_with_only_visible_rows_in_the_tree(client):
    await client.call_tool(name="seed_items", args={"count": 100_000})
    await client.open_screen("home")
    assert (await client.scroll(distance=1e9))["at_end"]
    rows = [
        element["text"] for element in (await client.inspect(off_screen=True))["elements"] if element["role"] == "item"
    ]
    assert (len(rows), rows[-1]) == (13, "Item 100000")


async def test_the_keyboard_covers_the_bottom_of_the_screen_until_escape(client):
    await client.open_screen("controls")
    await client.tap(key="notes_field")
    assert (await client.tap(key="log_button"))["error"]["cover"]["role"] == "keyboard"
    await client.tap_at(x=24, y=612)
    assert (await client.get_text(key="notes_field"))["text"] == "q"
    await client.press_key(key="Escape")
    await client.tap(key="log_button")
    assert (await client.get_logs())["logs"] == ["[info] Hello from the reference app"]


async def test_keys_edit_at_the_caret_and_tab_focuses_the_next_field(client):
    await client.open_screen("controls")
    await client.enter_text(key="notes_field", text="a你c")
    for key in ("left", "backspace", "B", "home", "delete", "end", "space", "tab", *"123456"):
        assert (await client.press_key(key=key))["success"]
    assert (await client.get_text(key="notes_field"))["text"] == "Bc "
    assert (await client.get_text(key="code_field"))["text"] == "1234"


async def test_a_swipe_goes_to_the_scroller_on_its_axis_and_taps_nothing(client, mock):
    await client.open_screen("controls")
    await client.swipe(text="A3", direction="left", distance=120)
    await client.swipe(text="B2", direction="up", distance=50)
    offsets = [mock.app.find_view(key).offset for key in ("carousel_a", "carousel_b", "controls_scroll")]
    assert offsets == [120, 0, 50]
    assert mock.app.events == []


async def test_a_swipe_drags_the_slider(client):
    await client.open_screen("controls")
    await client.swipe(key="volume_slider", direction="right", distance=500)
    assert (await client.get_text(key="volume_slider"))["text"] == "100"


async def test_a_partly_covered_button_is_tapped_and_a_fully_covered_one_is_refused(client, mock):
    await client.open_screen("controls")
    await client.tap(key="sliver_button")
    assert (await client.tap(key="covered_button"))["error"]["cover"]["key"] == "overlay"
    assert mock.app.events == [{"type": "tap", "target": "sliver_button"}]


async def test_a_touch_outside_a_menu_only_closes_it(client, mock):
    await client.open_screen("controls")
    await client.tap(key="menu_button")
    await client.tap_at(x=60, y=110)
    assert not (await client.find_element(role="menu"))["found"]
    assert mock.app.events == [{"type": "tap", "target": "menu_button"}]


@pytest.mark.parametrize("count", [1, 7, 500, 19_990])
async def test_no_cell_of_the_grid_is_covered(client, count):
    await client.open_screen(f"grid?n={count}")
    # With an index, every candidate is hit-tested, and a covered one would shift the indices of the others.
    await client.tap(role="button", index=count)
    assert (await client.get_text(key="grid_text"))["text"] == f"Tapped: {count}"


async def test_a_revision_matches_only_its_own_kind_of_snapshot(client):
    await client.open_screen("controls")
    revision = (await client.inspect())["revision"]
    await client.tap(key="twin_a")
    assert (await client.inspect(since=revision))["unchanged"]
    assert "elements" in await client.inspect(since=revision, off_screen=True)
    await client.tap(key="counter_button")
    assert "elements" in await client.inspect(since=revision)


async def test_a_screenshot_shows_the_state(client):
    button = (40, 425)
    assert (await take_screenshot(client)).getpixel(button) == ImageColor.getrgb(styles.DISABLED.fill)
    await client.enter_text(key="email_field", text="é\n你好" * 1000)
    await client.enter_text(key="password_field", text="secret")
    first = await take_screenshot(client)
    assert first.getpixel(button) == ImageColor.getrgb(styles.ACCENT)
    await client.enter_text(key="password_field", text="WWWWWW")
    assert (await take_screenshot(client)).tobytes() == first.tobytes()


@pytest.mark.parametrize(
    ("params", "size"), [({"scale": 2}, (780, 1688)), ({"maxWidth": 195}, (195, 422)), ({"scale": 1e-9}, (1, 1))]
)
async def test_a_screenshot_has_the_requested_size(client, params, size):
    await client.open_screen("controls")
    assert (await take_screenshot(client, **params)).size == size
