"""Finds bridges on iPhones and iPads over USB, through usbmuxd."""

import asyncio
from functools import partial

from ..devices.daemon import DaemonError
from ..devices.usbmux_client import UsbmuxClient
from ..protocol.limits import PORTS
from ..quoting import format_identifier
from ..transport.endpoint import Endpoint
from .address import DeviceAddress
from .models import DiscoveryResult
from .probe import try_probe_endpoint


async def search_apps(result: DiscoveryResult, address: DeviceAddress | None = None) -> None:
    """Add the apps on every device, or only those at `address`, to `result`."""
    client = UsbmuxClient.from_environment()
    try:
        device_numbers = await client.list_devices()
    except DaemonError as error:
        next_step = "Restart it, or check USBMUXD_SOCKET_ADDRESS."
        result.add_problem(f"usbmuxd at {client.server} failed: {error}", next_step)
        return
    except OSError:
        result.add_note(f"usbmuxd is not running at {client.server}")
        return
    result.add_note(
        f"usbmuxd at {client.server} lists {', '.join(map(format_identifier, device_numbers)) or 'no device'} on USB"
    )
    app_filter = address.app if address else None
    ports = PORTS if not app_filter else [int(app_filter)] if app_filter.isdecimal() else []

    async def probe_port(udid: str, port: int) -> bool:
        open_socket = partial(client.open_socket, device_numbers[udid], port)
        endpoint = Endpoint(str(DeviceAddress("usb", udid, str(port))), client.server.is_local, open_socket)
        if app := await try_probe_endpoint(result, endpoint, device_id=udid):
            result.apps.append(app)
        return app is not None

    async def search_device(udid: str) -> None:
        if not any(await asyncio.gather(*(probe_port(udid, port) for port in ports))):
            result.add_problem(
                f"iOS device {format_identifier(udid)} is running no app with the SDK",
                "Unlock it, and bring a debug build that calls MobileBridge.start() to the foreground.",
            )

    await asyncio.gather(*(search_device(udid) for udid in device_numbers if not address or udid == address.device))
