"""Finds bridges on loopback ports: simulators, headless apps and the mock."""

import asyncio
import os
import re
import socket
from contextlib import suppress

from ..errors import BadRequest
from ..protocol.limits import PORTS
from ..transport.endpoint import Endpoint
from .models import DiscoveryResult
from .probe import try_probe_endpoint

MAX_PORT_COUNT = 100


def get_configured_ports() -> list[int]:
    """Return the ports that `MOBILE_BRIDGE_PORTS` lists in place of 18118-18128, as in `9000,9010-9019`."""
    ports: list[int] = []
    for part in re.sub(r"\s*-\s*", "-", os.environ.get("MOBILE_BRIDGE_PORTS", "")).replace(",", " ").split():
        span = re.fullmatch(r"([0-9]{1,5})(?:-([0-9]{1,5}))?", part)
        if not span or not 0 < int(span[1]) <= int(span[2] or span[1]) < 65536:
            raise BadRequest(f"MOBILE_BRIDGE_PORTS contains {part!r}, which is not a port or a range of ports")
        ports += range(int(span[1]), int(span[2] or span[1]) + 1)
        if len(ports) > MAX_PORT_COUNT:
            raise BadRequest(f"MOBILE_BRIDGE_PORTS lists more than {MAX_PORT_COUNT} ports")
    return list(dict.fromkeys(ports))


def find_free_configured_port() -> int | None:
    """Return a port on which discovery will find a new app.

    The result is None if no ports are configured, so the SDK's default works, and 0 if all of them are in use.
    """
    configured_ports = get_configured_ports()
    for port in configured_ports:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    return 0 if configured_ports else None


async def search_apps(result: DiscoveryResult) -> None:
    async def probe_port(port: int) -> None:
        if app := await try_probe_endpoint(result, Endpoint.from_url(f"http://127.0.0.1:{port}")):
            result.apps.append(app)

    if configured_ports := get_configured_ports():
        port_list = ", ".join(map(str, configured_ports))
        result.add_note(f"Tried {port_list}, and nothing else, as MOBILE_BRIDGE_PORTS is set")
    else:
        result.add_note(f"Tried {PORTS[0]}-{PORTS[-1]}")
    await asyncio.gather(*map(probe_port, configured_ports or PORTS))
