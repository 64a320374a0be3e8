"""The `app` fixture. It is a separate plugin, which is not loaded if an earlier plugin defines that name."""

from __future__ import annotations

import inspect
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from ..driver.app import App

__tracebackhide__ = True


@pytest.fixture
def app(_bridge_app_guard: None, bridge_app: App) -> App:
    """An alias of `bridge_app` for `async def` tests. Any other fixture named `app` overrides it."""
    return bridge_app


@pytest.fixture
def _bridge_app_guard(request: pytest.FixtureRequest) -> None:
    """Fail, before any app is discovered or reset, a test that means another `app` or cannot use this one."""
    if not is_async_test(request.node):
        raise pytest.FixtureLookupError(
            "app",
            request,
            "fixture 'app' not found.\nThe project defines none for this test, and Mobile Bridge's `app` is only for "
            "`async def` tests that await each step.",
        )
    if request.config.pluginmanager.has_plugin("flask"):
        pytest.fail(
            "pytest-flask treats every fixture named `app` as a Flask application. To drive a mobile app, "
            "use the fixture `bridge_app` instead of `app`, or run pytest with `-p no:flask`.",
            pytrace=False,
        )


def is_async_test(item: pytest.Item) -> bool:
    """Return whether the test is a coroutine function, inside or outside its decorators."""
    function = getattr(item, "obj", None)
    return callable(function) and inspect.iscoroutinefunction(
        inspect.unwrap(function, stop=inspect.iscoroutinefunction)
    )
