"""Finds bridges on Android devices and emulators, through the adb server."""

import asyncio
import re
import shutil
from collections import Counter
from dataclasses import replace
from functools import partial

from ..devices.adb_client import AdbClient
from ..devices.android import AndroidDevice
from ..devices.daemon import DaemonError
from ..protocol.limits import PORTS
from ..quoting import format_identifier, quote_string
from ..transport.endpoint import Endpoint
from .address import DeviceAddress
from .models import DiscoveryResult
from .probe import try_probe_endpoint

_MAX_SOCKET_COUNT = 100
_SOCKET = re.compile(r" @(?P<name>mobile-bridge\.(?P<app>[\w.]{1,255})\.(?P<pid>[0-9]+))\s*$", re.ASCII | re.MULTILINE)
# adb can list one device under two serials. The boot id identifies the device.
_LIST_SOCKETS_COMMAND = "cat /proc/sys/kernel/random/boot_id /proc/net/unix"
_BOOT_ID = re.compile(r"[0-9a-f-]{36}")
_NEXT_STEP_BY_STATE = {
    "unauthorized": 'Unlock it and accept "Allow USB debugging?".',
    "no permissions": "Add a udev rule for it, and join the group plugdev.",
    "offline": "Wait for it to start, or run `adb reconnect offline`.",
}


async def search_apps(result: DiscoveryResult, address: DeviceAddress | None = None) -> None:
    """Add the apps on every device, or only those at `address`, to `result`."""
    serial, app_filter = (address.device, address.app) if address else (None, None)
    devices = await list_ready_devices(result, serial)
    await asyncio.gather(*(search_device(result, device, app_filter) for device in devices))


async def list_ready_devices(result: DiscoveryResult, serial: str | None = None) -> list[AndroidDevice]:
    """Return the usable devices, and add a problem to `result` for each of the others."""
    client = AdbClient.from_environment()
    try:
        transports = await client.list_transports()
    except DaemonError as error:
        result.add_problem(f"The adb server at {client.server} failed: {error}", "Check ADB_SERVER_SOCKET.")
        return []
    except OSError:
        if serial or shutil.which("adb") or not client.server.is_local:
            result.add_problem(f"No adb server is running at {client.server}", "For Android, run `adb start-server`.")
        else:
            result.add_note(f"No adb server is running at {client.server}")
        return []
    serials = ", ".join(format_identifier(transport.serial) for transport in transports)
    result.add_note(f"The adb server at {client.server} lists {serials or 'no device'}")
    transports = [transport for transport in transports if serial in (None, transport.serial)]
    for transport in transports:
        if not transport.is_ready:
            next_step = _NEXT_STEP_BY_STATE.get(transport.state, "Start Android on it.")
            result.add_problem(f"{transport} is in the state {quote_string(transport.state)}", next_step)
    return [AndroidDevice.from_transport(transport) for transport in transports if transport.is_ready]


async def search_device(result: DiscoveryResult, device: AndroidDevice, app_filter: str | None = None) -> None:
    """Add the apps on `device` to `result`. `app_filter` is an app id or a port."""
    transport = device.transport
    try:
        output, forwards = await transport.run_shell(_LIST_SOCKETS_COMMAND), await transport.list_forwards()
    except OSError as error:
        result.add_problem(f"{transport} cannot be read: {error}", "Reconnect the device.")
        return
    boot_id = match[0] if (match := _BOOT_ID.match(output)) else transport.serial

    async def probe_service(name: str, service: str) -> bool:
        endpoint = Endpoint(
            address=str(DeviceAddress("adb", transport.serial, name)),
            is_local=transport.server.is_local,
            open_socket=partial(transport.open_socket, service),
            capture_screenshot=partial(transport.run_command, "screencap -p"),
        )
        if app := await try_probe_endpoint(result, endpoint, device=device):
            forwarded_urls = [f"http://127.0.0.1:{port}" for port, target in forwards.items() if target == service]
            result.apps.append(replace(app, aliases=frozenset([*forwarded_urls, f"{boot_id} {service}"])))
        return app is not None

    probes = (probe_service(name, service) for name, service in _list_services(output, app_filter).items())
    if not any(await asyncio.gather(*probes)) and not app_filter:
        result.add_problem(
            f"{transport} is running no app with the SDK",
            "Add the SDK to the app as a debugImplementation dependency, and start the debug build.",
        )


def _list_services(socket_table: str, app_filter: str | None) -> dict[str, str]:
    """Return the adb services to probe, keyed by the last part of their address.

    They are our SDK's sockets in `socket_table`, and the TCP ports that flutter-skill's SDK uses.
    """
    if app_filter and app_filter.isdecimal():
        return {app_filter: f"tcp:{app_filter}"}
    sockets = list({match["name"]: match for match in _SOCKET.finditer(socket_table)}.values())[:_MAX_SOCKET_COUNT]
    instance_counts = Counter(match["app"] for match in sockets)  # An app runs once per user, as in a work profile.
    services = {}
    for match in sockets:
        app_id, qualified_id = match["app"], f"{match['app']}.{match['pid']}"
        if app_filter in (None, app_id, qualified_id):
            services[app_id if instance_counts[app_id] == 1 else qualified_id] = f"localabstract:{match['name']}"
    return services if app_filter else services | {str(port): f"tcp:{port}" for port in PORTS}
