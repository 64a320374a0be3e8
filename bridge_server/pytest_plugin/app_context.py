"""One test's use of an app: lease it, reset it, trace and verify the test, and release it."""

import hashlib
import re
from asyncio import AbstractEventLoop
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

import pytest

from ..driver.app import App, open_app
from ..driver.deadline import DEFAULT_TIMEOUT_MS
from ..driver.host_redactor import HostRedactor
from ..driver.step_secrets import collect_secrets
from ..driver.steps import Step
from ..environment import resolve_app_query
from ..errors import BadRequest, BridgeError, NoApp
from ..tracing.tracer import Tracer
from .crash_monitor import CrashMonitor
from .leases import acquire_lease, parse_app_queries
from .unawaited_calls import UnawaitedCallTracker

__tracebackhide__ = True


class AppTestContext:
    """A context manager that spans one test, from the set-up of `bridge_app` to its teardown."""

    app: App

    def __init__(self, item: pytest.Function, loop: AbstractEventLoop, redactor: HostRedactor) -> None:
        self.loop = loop
        self.tracer: Tracer | None = None
        #: Why the trace file could not be created.
        self.trace_error: str | None = None
        self.unawaited_calls = UnawaitedCallTracker()
        self._item = item
        self._redactor = redactor
        self._options = item.config.option
        self._crash_monitor: CrashMonitor | None = None
        self._has_failed = False
        self._is_open = False
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        try:
            self.loop.run_until_complete(self._connect_app())
        except BaseException as error:
            self._cleanup.close()
            if isinstance(error, BridgeError):
                is_selection_error = error.code in (NoApp.code, "several_apps")
                hint = "\nIn pytest, --bridge-app selects the app." if is_selection_error else ""
                raise pytest.fail.Exception(f"{error}{hint}", pytrace=False) from None
            raise
        self._cleanup.enter_context(self.unawaited_calls.track_calls())
        self._is_open = True
        return self

    def __exit__(self, *_: object) -> None:
        with self._cleanup:
            try:
                self.verify_test()  # Covers the teardown of the fixtures that use the app.
            except pytest.fail.Exception as error:
                self.record_failure(error)  # The report is made after the app is closed.
                raise
            finally:
                self._is_open = False

    def verify_test(self) -> None:
        """Fail the test if a call was not awaited, or if the app has crashed, exited or restarted."""
        self.unawaited_calls.check_fixture_values(self._item.funcargs.values())
        messages = self.unawaited_calls.drain_messages()
        if self._crash_monitor and (app_error := self.loop.run_until_complete(self._crash_monitor.find_error())):
            messages.append(app_error)
        if messages:
            pytest.fail("\n".join(messages), pytrace=False)

    def skip_app_check(self) -> None:
        """Stop checking the app, once the test has an outcome other than a pass. One fault is reported only once."""
        self._crash_monitor = None

    def record_failure(self, error: BaseException) -> str | None:
        """Keep the trace. Return the outline of the current screen, or None if the app is already closed."""
        self._has_failed = True
        self.skip_app_check()
        if not self._is_open:
            return None
        return self.loop.run_until_complete(self._capture_failure_outline(error))

    def discard_trace(self) -> None:
        """Delete the trace unless it is to be kept. Call this after the last report: until then a fixture can fail."""
        if self.tracer and not self._has_failed and self._options.bridge_trace != "on":
            with suppress(OSError):
                self.tracer.path.unlink()

    async def _connect_app(self) -> None:
        app_queries = parse_app_queries(self._options.bridge_app or [resolve_app_query() or ""])
        lease = await acquire_lease(app_queries, _get_worker_index(self._item.config))
        self._cleanup.callback(lease.release)

        timeout_ms = DEFAULT_TIMEOUT_MS if self._options.bridge_timeout is None else self._options.bridge_timeout
        self.app = app = await open_app(lease.app_query, timeout=timeout_ms)
        self._cleanup.callback(lambda: self.loop.run_until_complete(app.close()))
        if any(tool.name == "reset" for tool in await app.tools()):
            await app.call_tool("reset")

        app.handle.add_step_listener(self._collect_secrets)
        allow_restart = self._item.get_closest_marker("bridge_allow_restart") is not None
        self._crash_monitor = CrashMonitor(app, allow_restart=allow_restart)
        if self._options.bridge_trace != "off":
            await self._start_trace()

    async def _start_trace(self) -> None:
        path = _get_trace_path(self._item)
        try:
            _prepare_trace_path(path)
            has_screenshots = self._options.bridge_trace == "on"
            self.tracer = Tracer(
                path, title=self._item.nodeid, has_screenshots=has_screenshots, redactor=self._redactor
            )
        except (OSError, BadRequest) as error:  # The test can run without a trace.
            self.trace_error = f"No trace was written to {path}: {error}"
            return
        await self.tracer.skip_logs(self.app)
        self.tracer.listen_to(self.app)

    async def _collect_secrets(self, step: Step) -> None:
        collect_secrets(self._redactor, step, self.app.handle)

    async def _capture_failure_outline(self, error: BaseException) -> str:
        try:
            if self.tracer and not isinstance(error, BridgeError):
                await self.tracer.add_failure(self.app, f"{type(error).__name__}: {error}")
            _, outline = await self.app.handle.read_outline(timeout=0)
            return self._redactor.redact_output(outline)
        except BridgeError as read_error:
            return self._redactor.redact_output(f"The screen could not be read: {read_error}")


def _get_worker_index(config: pytest.Config) -> int | None:
    """Return the index of this pytest-xdist worker (0 for one with a custom id), or None outside pytest-xdist."""
    if not (worker_id := getattr(config, "workerinput", {}).get("workerid")):
        return None
    digits = worker_id.removeprefix("gw")
    return int(digits) if digits.isdecimal() else 0


def _get_trace_path(item: pytest.Function) -> Path:
    """The path is the same in every run. It omits the test's parameters, since one may be a password."""
    config = item.config
    option = config.option.bridge_trace_dir
    directory: Path = (
        config.invocation_params.dir / option.expanduser() if option else config.rootpath / "bridge-traces"
    )
    name = re.sub(r"\W", "_", item.originalname)[:60]
    return directory / f"{name}-{hashlib.sha256(ascii(item.nodeid).encode()).hexdigest()[:8]}.jsonl"


def _prepare_trace_path(path: Path) -> None:
    """Delete the previous run's trace, or create the directory and exclude it from Git."""
    path.unlink(missing_ok=True)
    with suppress(FileExistsError):
        path.parent.mkdir(parents=True)
        (path.parent / ".gitignore").write_text("*\n")
