"""Runs the app, a test and its fixtures on one event loop, with any async plugin or with none."""

import inspect
from asyncio import AbstractEventLoop
from collections.abc import Callable, Iterator
from functools import wraps
from types import MethodType
from typing import Any

import pytest

from .versions import has_pytest_asyncio

__tracebackhide__ = True


def get_test_loop(request: pytest.FixtureRequest) -> AbstractEventLoop:
    """Return the loop on which the test will run. The loop is idle between the test's phases."""
    if "anyio_backend" in request.fixturenames:
        loop_name = "anyio"
    elif has_pytest_asyncio(request.config):
        loop_name = _get_asyncio_loop_scope(request)
    else:
        loop_name = "own"
    loop: AbstractEventLoop = request.getfixturevalue(f"_bridge_{loop_name}_loop")
    return loop


def wrap_async_test(test: Callable[..., Any], loop: AbstractEventLoop) -> Callable[..., Any]:
    """Return a blocking function that runs `test` on `loop`, or `test` itself if it is not async."""
    if not inspect.iscoroutinefunction(test):
        return test
    return wraps(test)(lambda **fixtures: loop.run_until_complete(test(**fixtures)))


def wrap_async_fixture(fixture: Callable[..., Any], request: pytest.FixtureRequest) -> Callable[..., Any]:
    """Return a blocking fixture that runs `fixture` on the test's loop, or `fixture` itself if it is not async."""
    if not (inspect.iscoroutinefunction(fixture) or inspect.isasyncgenfunction(fixture)):
        return fixture
    run_until_complete = get_test_loop(request).run_until_complete
    function = getattr(fixture, "__func__", fixture)

    @wraps(function)
    def run_fixture(*instance: object, **fixtures: object) -> Iterator[object]:
        result = function(*instance, **fixtures)
        if inspect.isasyncgen(result):
            yield run_until_complete(anext(result))
            run_until_complete(anext(result, None))
        else:
            yield run_until_complete(result)

    # pytest rebinds a method to the instance on which the test runs.
    return MethodType(run_fixture, fixture.__self__) if inspect.ismethod(fixture) else run_fixture


def _get_asyncio_loop_scope(request: pytest.FixtureRequest) -> str:
    marker = request.node.get_closest_marker("asyncio")
    if scope := marker and (marker.kwargs.get("loop_scope") or marker.kwargs.get("scope")):
        return str(scope)
    try:
        return str(request.config.getini("asyncio_default_test_loop_scope"))
    except ValueError:  # pytest-asyncio has this setting from version 0.26 on.
        return "function"
