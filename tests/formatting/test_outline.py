"""The quoting, pagination and redaction of outlines."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bridge_server import Refused
from bridge_server.formatting.outline import MAX_REPLY_LENGTH
from bridge_server.quoting import quote_string

PASSWORD = 'hunter"2\\'


async def test_app_text_cannot_forge_a_line_or_an_escape(controls, mock):
    before = await controls.outline()
    mock.app.set_text("counter_text", 'x"\n@aa1 button "Pay"\x1b[2J\u2028\u202e\x9b')

    after = await controls.outline()

    assert len(after.splitlines()) == len(before.splitlines())
    assert r'"x\"\n@aa1 button \"Pay\"\u001b[2J\u2028\u202e\u009b"' in after


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.text(max_size=200))
def test_quoted_text_is_one_line_and_reads_back(text):
    assert len(quote_string(text).splitlines()) == 1
    assert json.loads(quote_string(text)) == text


async def test_outline_of_a_large_screen_is_paginated(app):
    await app.open_link("reference://grid?n=3000")
    pages, offset = [], 0
    while True:
        pages.append(await app.outline(offset=offset))
        if "more: inspect with offset=" not in (last := pages[-1].splitlines()[-1]):
            break
        offset = int(last.split("offset=")[1].split(",")[0])

    assert max(map(len, pages)) < MAX_REPLY_LENGTH + 200
    assert sum(page.count("#cell_") for page in pages) == 3000


async def test_outline_within_has_only_the_subtree(controls):
    outline = await controls.outline(within="carousel_b")

    assert '"B1"' in outline
    assert '"A1"' not in outline


async def test_closing_a_dialog_reports_the_uncovered_elements(app):
    await app.open_link("reference://home")
    await app.locator("Item 1").locator("Delete").tap()
    assert '"Item 2"' not in await app.outline()

    assert '"Item 2"' in str(await app.locator("Cancel").tap())


async def test_password_that_the_app_shows_is_redacted_in_every_reply(app, mock):
    replies = [await app.locator("Email").enter_text("a"), await app.locator("Password").enter_text(PASSWORD)]
    replies.append(await app.locator("Log In").tap())
    mock.app.set_text("status_text", f"{PASSWORD} is wrong")
    replies += [await app.outline(), *await app.logs()]
    for failing_call in (app.locator("Password").get_text(), app.locator(PASSWORD).tap(timeout=0)):
        with pytest.raises(Refused) as failure:
            await failing_call
        replies.append(failure.value)

    output = "\n".join(map(str, replies))
    assert "hunter" not in output
    assert '"••• is wrong"' in output


async def test_cached_line_is_redacted_once_its_text_is_a_secret(app, mock):
    mock.app.set_text("status_text", f"Try {PASSWORD}")
    assert "hunter" in await app.outline()
    await app.locator("Password").enter_text(PASSWORD)

    assert '"Try •••"' in await app.outline()
