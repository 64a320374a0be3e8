"""The hooks that run an app test. Each one leaves any other test unchanged."""

import inspect
from collections.abc import AsyncIterator, Generator, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import pytest

from .versions import find_version_error

if TYPE_CHECKING:
    from ..driver.host_redactor import HostRedactor
    from .app_context import AppTestContext

__tracebackhide__ = True

_CONTEXT_KEY: "pytest.StashKey[AppTestContext]" = pytest.StashKey()
#: Secrets are kept for the whole run, because a later test may print one too.
_REDACTOR_KEY: "pytest.StashKey[HostRedactor]" = pytest.StashKey()


@contextmanager
def open_app_context(request: pytest.FixtureRequest) -> "Iterator[AppTestContext]":
    """Connect the requesting test to an app, and enable the hooks for that test."""
    from ..driver.host_redactor import HostRedactor
    from .app_context import AppTestContext
    from .app_fixture import is_async_test
    from .event_loops import get_test_loop

    item = request.node
    if not is_async_test(item) and "bridge_app" in inspect.signature(item.obj).parameters:
        _fail_synchronous_test(item)
    redactor = request.config.stash.setdefault(_REDACTOR_KEY, HostRedactor())
    with AppTestContext(item, get_test_loop(request), redactor) as context:
        item.stash[_CONTEXT_KEY] = context
        yield context


@pytest.fixture
def _bridge_own_loop() -> Iterator[object]:
    import asyncio

    with asyncio.Runner() as runner:
        yield runner.get_loop()


@pytest.fixture
async def _bridge_anyio_loop(anyio_backend: object) -> AsyncIterator[object]:
    import asyncio

    yield asyncio.get_running_loop()  # noqa: PT022  anyio keeps its loop only for a fixture that yields.


@pytest.hookimpl(wrapper=True, trylast=True)
def pytest_fixture_setup(
    fixturedef: pytest.FixtureDef[Any], request: pytest.FixtureRequest
) -> Generator[None, object, object]:
    """Run an app test's async fixture, unless another plugin has already wrapped it."""
    if fixturedef.scope != "function" or "bridge_app" not in request.fixturenames or find_version_error(request.config):
        return (yield)
    from .event_loops import wrap_async_fixture

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fixturedef, "func", wrap_async_fixture(fixturedef.func, request))
        return (yield)


@pytest.hookimpl(wrapper=True, trylast=True)
def pytest_pyfunc_call(pyfuncitem: pytest.Function) -> Generator[None, object, object]:
    """Run an async app test, unless another plugin has already wrapped it."""
    if not (context := pyfuncitem.stash.get(_CONTEXT_KEY, None)) or "anyio_backend" in pyfuncitem.fixturenames:
        return (yield)
    from .app_fixture import is_async_test
    from .event_loops import wrap_async_test

    arguments = map(pyfuncitem.funcargs.get, inspect.signature(pyfuncitem.obj).parameters)
    if not is_async_test(pyfuncitem) and any(argument is context.app for argument in arguments):
        _fail_synchronous_test(pyfuncitem)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pyfuncitem, "obj", wrap_async_test(pyfuncitem.obj, context.loop))
        return (yield)


@pytest.hookimpl(wrapper=True, trylast=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    """Fail an app test that returned normally if it omitted an `await`, or if the app crashed or restarted."""
    yield
    if context := item.stash.get(_CONTEXT_KEY, None):
        context.verify_test()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    if _REDACTOR_KEY not in item.config.stash:
        return (yield)
    from .reports import add_failure_sections, redact_report, remove_library_frames

    remove_library_frames(item, call)
    report = yield
    redact_report(report, item.config.stash[_REDACTOR_KEY])
    if context := item.stash.get(_CONTEXT_KEY, None):
        if report.failed and call.excinfo:
            add_failure_sections(report, call.excinfo.value, context)
        elif call.excinfo:  # An expected failure or a skip.
            context.skip_app_check()
        if call.when == "teardown":
            context.discard_trace()
            del item.stash[_CONTEXT_KEY]
    return report


def _fail_synchronous_test(item: pytest.Function) -> None:
    """A plain function awaits no action, so the test would pass without touching the app."""
    pytest.fail(f"{item.originalname} uses the app, so it has to be `async def` and await each step", pytrace=False)
