"""Runs the discovery strategies concurrently, and selects the app that a query names.

An app query is a URL, a port, an app's name or id, a platform, or a device's name or id. None matches every app.
"""

import asyncio
from dataclasses import dataclass, replace
from importlib import import_module

from yarl import URL

from ..errors import NoApp, NotABridgeError
from ..protocol.limits import HEALTH_PATH, SOCKET_PATH
from ..quoting import quote_string
from ..transport.endpoint import Endpoint
from .address import DeviceAddress, parse_address
from .models import DiscoveredApp, DiscoveryResult, deduplicate_apps
from .ports import get_configured_ports
from .probe import probe_endpoint

#: The probe timeout for an address that the user gave.
ADDRESS_TIMEOUT_SECONDS = 5.0
START_APP_HINT = "Start a debug build that embeds the SDK, or try `mobile-bridge mock`."


@dataclass(frozen=True)
class Strategy:
    title: str
    #: A module with `async def search_apps(result: DiscoveryResult) -> None`. It is imported only when it runs.
    module_name: str
    timeout_seconds: float

    async def search_apps(self, *address: DeviceAddress) -> DiscoveryResult:
        result = DiscoveryResult()
        module = import_module(self.module_name, __package__)
        try:
            async with asyncio.timeout(self.timeout_seconds):
                await module.search_apps(result, *address)
        except TimeoutError:
            result.add_problem(
                f"{self.title}: timed out after {self.timeout_seconds:g} s", "Select the app by its address."
            )
        return result


LOOPBACK_STRATEGY = Strategy("Loopback ports", ".ports", 2)
#: Keyed by the scheme of their addresses.
DEVICE_STRATEGIES = {"adb": Strategy("Android devices", ".adb", 3), "usb": Strategy("iOS devices", ".usbmux", 3)}
STRATEGIES = [LOOPBACK_STRATEGY, *DEVICE_STRATEGIES.values(), Strategy("Dart VM Services", ".dart", 15)]


async def run_strategies() -> dict[Strategy, DiscoveryResult]:
    strategies = [LOOPBACK_STRATEGY] if get_configured_ports() else STRATEGIES
    results = await asyncio.gather(*(strategy.search_apps() for strategy in strategies))
    return dict(zip(strategies, results, strict=True))


async def discover_apps(app_query: str | None) -> DiscoveryResult:
    """Return every route to every app that `app_query` might name. For an address, nothing else is probed.

    Raises:
        NoApp: `app_query` is an address at which no app is running.
    """
    match parse_address((app_query or "").strip()):
        case URL() as url:
            return DiscoveryResult(await _find_apps_at_url(url))
        case DeviceAddress() as address:
            result = await DEVICE_STRATEGIES[address.scheme].search_apps(address)
            if not result.apps:
                details = map(str, result.problems or result.diagnostics)
                raise NoApp("\n".join([f"no app is running at {address}", *details]))
            return result
    combined = DiscoveryResult()
    for result in (await run_strategies()).values():
        combined.apps += result.apps
        combined.diagnostics += result.diagnostics
    return combined


def filter_apps(result: DiscoveryResult, app_query: str | None) -> list[DiscoveredApp]:
    """Return the apps of `result` that `app_query` names, each once."""
    name = (app_query or "").strip()
    return deduplicate_apps(app for app in result.apps if not name or parse_address(name) or app.has_name(name))


async def list_running_apps(app_query: str | None = None) -> list[DiscoveredApp]:
    return filter_apps(await discover_apps(app_query), app_query)


async def find_app(app_query: str | None) -> DiscoveredApp:
    return select_app(await discover_apps(app_query), app_query)


def select_app(result: DiscoveryResult, app_query: str | None) -> DiscoveredApp:
    """Return the only app that `app_query` names, or the only preferred one among several.

    Raises:
        NoApp: No app matches (`no_app`), or several do (`several_apps`).
    """
    match filter_apps(result, app_query):
        case [app]:
            return replace(app, preference_reason=None)
        case []:
            raise build_no_app_error(result, app_query)
        case apps if len(preferred := [app for app in apps if app.preference_reason]) == 1:
            return preferred[0]
        case apps:
            raise NoApp(
                f"{len(apps)} apps are running:\n{format_app_list(apps)}",
                "several_apps",
                hint="Select one by its address, with connect or --app.",
            )


def build_no_app_error(result: DiscoveryResult, app_query: str | None) -> NoApp:
    """Return the error for an `app_query` that matches no app of `result`."""
    problems = "".join(f"\n{problem}" for problem in result.problems)
    if app_query and result.apps:
        running = format_app_list(deduplicate_apps(result.apps))
        return NoApp(f"no running app is called {quote_string(app_query)}. Running:\n{running}{problems}")
    return NoApp(f"no app is running{problems}", hint=START_APP_HINT)


def format_app_list(apps: list[DiscoveredApp]) -> str:
    return "\n".join(map(str, apps))


async def _find_apps_at_url(url: URL) -> list[DiscoveredApp]:
    """Return the bridge at `url`, or else the apps of a Dart VM Service or Tooling Daemon there."""
    failure = NoApp(f"there is no app at that path on {url.origin()}")  # The path may be an auth code.
    if url.path.rstrip("/") in ("", HEALTH_PATH, SOCKET_PATH):
        try:
            return [await probe_endpoint(Endpoint.from_url(str(url.origin())), ADDRESS_TIMEOUT_SECONDS)]
        except NotABridgeError as error:
            failure = error
    from .dart import find_apps_at_url  # Rarely needed, so it is imported late.

    if not (apps := await find_apps_at_url(url, ADDRESS_TIMEOUT_SECONDS)):
        raise failure
    return apps
