import os
import signal
import socket

import pytest

from bridge_server import connect
from bridge_server.commands.session import Session
from bridge_server.mock import MockServer
from tests.support.dart_sandbox import DartSandbox
from tests.support.reference_apps import BUILDS, NoToolchainError, launch_reference_app

# A run in the background ignores Ctrl-C, and so would the processes that the tests send it to.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def _probe_only_our_own_port():
    """Keeps discovery, here and in subprocesses, away from whatever else runs on this machine."""
    with socket.socket() as closed, pytest.MonkeyPatch.context() as patch:
        closed.bind(("127.0.0.1", 0))
        patch.setenv("MOBILE_BRIDGE_PORTS", str(closed.getsockname()[1]))
        patch.setenv("ADB_SERVER_SOCKET", f"tcp:127.0.0.1:{closed.getsockname()[1]}")
        patch.setenv("USBMUXD_SOCKET_ADDRESS", f"127.0.0.1:{closed.getsockname()[1]}")
        patch.delenv("MOBILE_BRIDGE_APP", raising=False)
        patch.delenv("MOBILE_BRIDGE_TOKEN", raising=False)
        yield


@pytest.fixture(scope="session", params=BUILDS.values())
def reference_url(request):
    """Each build of the reference app in turn."""
    with launch_reference_app(request.param) as url:
        yield url


@pytest.fixture
async def mock():
    async with MockServer(port=0) as mock:
        yield mock


@pytest.fixture
async def app(mock):
    async with connect(mock.url) as app:
        yield app


@pytest.fixture
async def controls(app):
    """The app, on its `controls` screen."""
    await app.open_link("reference://controls")
    return app


@pytest.fixture
async def session(mock):
    async with Session(mock.url) as session:
        yield session


@pytest.fixture
def dart_sandbox(tmp_path):
    with DartSandbox(tmp_path) as sandbox:
        yield sandbox


@pytest.fixture(scope="module")
def shared_dart_sandbox(tmp_path_factory):
    with DartSandbox(tmp_path_factory.mktemp("dart")) as sandbox:
        yield sandbox


@pytest.fixture
def entered_dart_sandbox(shared_dart_sandbox):
    """Runs the test in the sandbox's network namespace. It must pass full URIs, so that no process is scanned."""
    with shared_dart_sandbox.entered():
        yield shared_dart_sandbox


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """A missing toolchain skips a test and says what it needs. In CI no test may be skipped."""
    report = yield
    if call.excinfo and call.excinfo.errisinstance(NoToolchainError):
        report.outcome, report.longrepr = "skipped", (str(item.path), 0, str(call.excinfo.value))
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report
