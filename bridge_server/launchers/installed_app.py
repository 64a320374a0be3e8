"""Starts an app that is installed on an Android device or an iOS simulator, and waits for its bridge."""

import asyncio
from collections.abc import Sequence
from time import monotonic

from ..devices.android import AndroidDevice
from ..devices.device import Device
from ..devices.ios_simulator import list_booted_simulators
from ..discovery import adb, ports
from ..discovery.models import DiscoveryResult
from ..errors import LaunchFailed, NoApp
from ..progress import report_progress
from ..protocol.locator import normalize_text
from ..quoting import quote_string
from .child_process import LaunchResult

#: Measured from the start of the app's process.
BRIDGE_TIMEOUT_SECONDS = 20.0
_DEVICE_LIST_TIMEOUT_SECONDS = 30
_POLL_INTERVAL_SECONDS = 0.1


async def launch_installed_app(app_id: str, device_query: str | None) -> LaunchResult:
    try:
        device = await _select_device(app_id, device_query)
        report_progress(f"Starting {app_id} on {device}")
        await device.stop_app(app_id)
        earlier_addresses = await _find_bridge_addresses(app_id, device)
        await device.start_app(app_id, ports.find_free_configured_port())
        report_progress("Waiting for its bridge")
        addresses = await _wait_for_new_addresses(app_id, device, earlier_addresses)
    except OSError as error:
        raise LaunchFailed(f"cannot reach the device: {str(error) or 'it does not respond'}") from None
    if len(addresses) > 1:
        message = f"several apps started at the same time: {', '.join(sorted(addresses))}"
        raise NoApp(message, "several_apps", hint="Connect to one by its address.")
    return LaunchResult(addresses.pop())


async def _select_device(app_id: str, device_query: str | None) -> Device:
    """Return the only device that matches `device_query` and has the app installed."""
    result = DiscoveryResult()
    async with asyncio.timeout(_DEVICE_LIST_TIMEOUT_SECONDS):
        running = await _list_devices(result)
        matching = [device for device in running if not device_query or _has_name(device, device_query)]
        with_app = [device for device in matching if await device.is_app_installed(app_id)]
    if len(with_app) == 1:
        return with_app[0]
    if with_app:
        message = f"{app_id} is installed on several devices:\n{_join_lines(with_app)}"
        raise NoApp(message, "several_apps", hint="Select one with device.")
    if matching:
        message = f"{app_id} is not installed on:\n{_join_lines(matching)}"
    elif device_query and running:
        message = f"no running device is called {quote_string(device_query)}. Running:\n{_join_lines(running)}"
    else:
        message = "no Android device or iOS simulator is running"
    raise LaunchFailed(_join_lines([message, *result.problems]))


async def _list_devices(result: DiscoveryResult) -> list[Device]:
    devices: list[Device] = [*await adb.list_ready_devices(result)]
    try:
        devices += await list_booted_simulators()
    except LaunchFailed:
        result.add_problem("`xcrun simctl list` failed", "For simulators, install Xcode and run xcode-select.")
    return devices


def _has_name(device: Device, name: str) -> bool:
    return normalize_text(name) in (normalize_text(device.device_id), normalize_text(device.name or ""))


async def _wait_for_new_addresses(app_id: str, device: Device, earlier_addresses: set[str]) -> set[str]:
    deadline = monotonic() + BRIDGE_TIMEOUT_SECONDS
    while not (addresses := await _find_bridge_addresses(app_id, device) - earlier_addresses):
        if exit_reason := await device.get_exit_reason(app_id):
            raise LaunchFailed(f"{app_id} exited before its bridge responded. {exit_reason}")
        if monotonic() > deadline:
            raise LaunchFailed(
                f"{app_id} is running, but no bridge responded within {BRIDGE_TIMEOUT_SECONDS:g} s",
                hint="Check that it is a debug build that embeds the SDK, or run `mobile-bridge doctor`.",
            )
        await asyncio.sleep(_POLL_INTERVAL_SECONDS)
    return addresses


async def _find_bridge_addresses(app_id: str, device: Device) -> set[str]:
    """Return the bridges that could belong to the app. flutter-skill's SDKs report neither an app id nor a device."""
    result = DiscoveryResult()
    await (adb.search_device(result, device) if isinstance(device, AndroidDevice) else ports.search_apps(result))
    return {
        app.address
        for app in result.apps
        if app.health.app_id in (None, app_id) and (not app.device or app.device.device_id == device.device_id)
    }


def _join_lines(values: Sequence[object]) -> str:
    return "\n".join(map(str, values))
