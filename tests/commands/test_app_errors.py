"""Replies report or count every error that the app logs."""

import re

import pytest

from bridge_server import Refused
from bridge_server.protocol.limits import MAX_ERRORS

LARGE_STEPS = [{"tool": "open_link", "url": "reference://grid?n=500"}, {"tool": "inspect"}, {"tool": "inspect"}]
ERROR_STEPS = [{"tool": "open_link", "url": "reference://controls"}, {"tool": "tap", "target": "error_button"}]


def log_errors(mock, error_count):
    for number in range(error_count):
        mock.app.log_store.add_line("error", f"failure {number}")


@pytest.mark.parametrize("error_count", [3, 7, MAX_ERRORS + 20])
async def test_reply_counts_omitted_errors(mock, controls, error_count):
    log_errors(mock, error_count)

    outcome = await controls.locator("Increment").tap()

    assert re.findall(r"^app error: failure (\d+)", outcome.text, re.M) == [str(error_count - n) for n in (3, 2, 1)]
    assert sum(map(int, re.findall(r"^… (\d+) earlier app errors", outcome.text, re.M))) == error_count - 3
    assert len(outcome.errors) == min(error_count, MAX_ERRORS)
    assert not (await controls.locator("Increment").tap()).errors


async def test_shortened_batch_keeps_errors_and_their_count(mock, session):
    await session.run("inspect", {})
    log_errors(mock, 7)

    text = (await session.run("batch", {"steps": [*ERROR_STEPS, *LARGE_STEPS]})).text

    assert text.count("\napp error: ") == 4
    assert "… 4 earlier app errors" in text
    assert len(text) < 20_500


async def test_failed_batch_keeps_errors_of_shortened_steps(session):
    with pytest.raises(Refused) as caught:
        await session.run("batch", {"steps": [*ERROR_STEPS, *LARGE_STEPS, {"tool": "tap", "key": "no", "timeout": 0}]})

    assert caught.value.code == "not_found"
    assert str(caught.value).count("\napp error: ") == 1
