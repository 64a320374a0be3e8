"""`enter_text` on a field that is empty afterwards."""

import pytest

from bridge_server.mock.ui.views import View
from tests.support.error_codes import raises_code


def consume_text(mock, on_text):
    field = mock.app.find_view("email_field")

    def clear_field():
        text, field.content = field.content, ""
        on_text(text)

    field.on_change = clear_field


async def test_field_that_turns_its_text_into_a_tag_succeeds(app, mock):
    status = mock.app.find_view("status_text")
    consume_text(
        mock,
        lambda text: status.children.append(View(role="button", label=text, frame=status.frame._replace(x=0, y=0))),
    )

    outcome = await app.locator("Email").enter_text("urgent")

    assert "urgent" in [element.name for element in outcome.diff.added]


async def test_field_that_shows_its_text_in_another_element_succeeds(app, mock):
    consume_text(mock, lambda text: mock.app.set_text("status_text", "•" * len(text)))

    await app.locator("Email").enter_text("4821")

    assert await app.locator("status_text").get_text() == "••••"


@pytest.mark.parametrize("focused_key", [None, "email_field", "password_field"])
async def test_field_that_discards_its_text_fails_wherever_the_focus_was(app, mock, focused_key):
    if focused_key:
        await app.locator(focused_key).tap()
    consume_text(mock, lambda _: None)

    with raises_code("input_dropped"):
        await app.locator("Email").enter_text("urgent")


async def test_field_in_a_scroller_that_discards_its_text_fails(controls, mock):
    mock.app.find_view((await controls.locator("Notes").find()).key).replace_range = lambda *_: None

    with raises_code("input_dropped"):
        await controls.locator("Notes").enter_text("urgent")
