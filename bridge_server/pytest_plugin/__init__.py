"""The pytest plugin's entry point.

pytest loads it in every project in which the package is installed, whatever the version of pytest. It therefore uses
only long-standing pytest APIs, and the driver is imported only for a test that uses an app.
"""

from __future__ import annotations

import inspect
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from .versions import find_version_error, has_pytest_asyncio

if TYPE_CHECKING:
    from ..driver.app import App

__tracebackhide__ = True

#: The attribute in which `pytest.fixture` stores its arguments: from pytest 8.4 on, and before it.
_FIXTURE_MARKER_ATTRIBUTES = ("_fixture_function_marker", "_pytestfixturefunction")

pytest_plugins = [] if find_version_error() else [f"{__name__}.hooks"]


def pytest_addoption(parser: pytest.Parser, pluginmanager: pytest.PytestPluginManager) -> None:
    add_option = parser.getgroup("mobile-bridge", "Mobile Bridge").addoption
    add_option(
        "--bridge-app",
        action="append",
        default=[],
        metavar="APP",
        help="The app's URL, port, name, id or device. Repeat it for pytest-xdist. Default: MOBILE_BRIDGE_APP.",
    )
    add_option("--bridge-timeout", type=float, metavar="MS", help="Timeout of actions and assertions. Default: 5000.")
    add_option(
        "--bridge-trace",
        choices=("failures", "on", "off"),
        default="failures",
        help="failures (the default) keeps the traces of failed tests. on keeps all, with a screenshot of each step.",
    )
    add_option(
        "--bridge-trace-dir", type=Path, metavar="DIR", help="Trace directory. Default: bridge-traces in the rootdir."
    )

    # Of two fixtures with one name, the one that is registered later wins. pytest calls this hook as it registers this
    # plugin, so only an earlier plugin's `app` could be overridden.
    if not any(_has_fixture(plugin, "app") for plugin in pluginmanager.get_plugins()):
        pluginmanager.import_plugin(f"{__name__}.app_fixture")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "bridge_allow_restart: the test stops or restarts the mobile app on purpose.")
    if has_pytest_asyncio(config) and not find_version_error(config):
        config.pluginmanager.import_plugin(f"{__name__}.asyncio_fixtures")


@pytest.fixture
def bridge_app(request: pytest.FixtureRequest) -> Iterator[App]:
    """The running app, leased to this test, after a call of its `reset` tool if it has one."""
    if error_message := find_version_error(request.config):
        pytest.fail(error_message, pytrace=False)
    from .hooks import open_app_context

    with open_app_context(request) as context:
        yield context.app


def _has_fixture(plugin: object, name: str) -> bool:
    """Attributes are read statically, because a proxy such as `flask.request` raises on any access."""
    for attribute_name in dir(plugin):
        value = inspect.getattr_static(plugin, attribute_name, None)
        if not callable(value):
            continue
        for marker_attribute in _FIXTURE_MARKER_ATTRIBUTES:
            marker = inspect.getattr_static(value, marker_attribute, None)
            if marker is not None and (getattr(marker, "name", None) or attribute_name) == name:
                return True
    return False
