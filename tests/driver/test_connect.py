"""Leaving a `connect` block."""

import pytest

from bridge_server import AppCrashed, connect


def raise_delayed_error():
    raise RuntimeError("Delayed failure")


async def test_crash_after_last_call_is_raised_on_exit(mock):
    with pytest.raises(AppCrashed, match=r"(?s)Delayed failure.*raise_delayed_error"):  # noqa: PT012
        async with connect(mock.url) as app:
            await app.locator("Remember me").tap()
            mock.app.display.thread.post_task(0.15, raise_delayed_error)
            await mock.wait_closed()


async def test_crash_that_a_call_raised_is_not_raised_again_on_exit(mock):
    async with connect(mock.url) as app:
        await app.open_link("reference://controls")
        with pytest.raises(AppCrashed):
            await app.locator("Crash").tap()
