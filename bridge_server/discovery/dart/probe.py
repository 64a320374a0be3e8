"""Checks whether an address is a VM Service, and identifies its app."""

import asyncio
import socket
from collections.abc import Iterable
from contextlib import suppress
from http import HTTPStatus

import aiohttp
from yarl import URL

from ...backends.base import Backend
from ...backends.dart.service import build_auth_code_error, get_base_url, is_local
from ...errors import AuthCodeRequiredError, BridgeError, ProbeTimeoutError
from ...transport.jsonrpc_client import create_http_session
from ..models import Diagnostic, DiscoveredApp

PROBE_TIMEOUT_SECONDS = 2.0
_CONNECT_TIMEOUT_SECONDS = 0.02
_MAX_BODY_BYTES = 1024
_SUSPENDED_HINT = "Is the app suspended?"


class VmServiceProber:
    def __init__(self, timeout_seconds: float = PROBE_TIMEOUT_SECONDS) -> None:
        self._timeout_seconds = timeout_seconds
        #: Why a service could not be used, keyed by its origin.
        self.problems: dict[URL, Diagnostic] = {}

    async def probe_urls(self, base_urls: Iterable[URL]) -> dict[URL, DiscoveredApp]:
        """Return each app once, keyed by the first URL that leads to it: a VM and its DDS are one app."""
        base_urls = [url for url in dict.fromkeys(base_urls) if url.name or url.origin() not in self.problems]
        apps_by_address: dict[str, tuple[URL, DiscoveredApp]] = {}
        for url, app in zip(base_urls, await asyncio.gather(*map(self._probe_url, base_urls)), strict=True):
            if app:
                apps_by_address.setdefault(app.address, (url, app))
        return dict(apps_by_address.values())

    async def _probe_url(self, base_url: URL) -> DiscoveredApp | None:
        origin = base_url.origin()
        try:
            if base_url.name or await is_vm_service(base_url, self._timeout_seconds):
                async with asyncio.timeout(self._timeout_seconds):
                    return await _describe_app(base_url)
        except AuthCodeRequiredError as error:
            self.problems[origin] = Diagnostic(error.message, error.hint)
        except TimeoutError:
            text = f"the Dart VM Service at {origin} did not respond within {self._timeout_seconds:g} s"
            self.problems[origin] = Diagnostic(text, _SUSPENDED_HINT)
        except BridgeError:
            pass
        return None


async def is_vm_service(base_url: URL, timeout_seconds: float) -> bool:
    """Request the service's version. The path `ws` is never requested: a plain GET there stops a VM listening.

    Raises:
        AuthCodeRequiredError: It is a VM Service, and `base_url` lacks its auth code.
        ProbeTimeoutError: Nothing responded within `timeout_seconds`.
    """
    try:
        async with (
            asyncio.timeout(timeout_seconds),
            create_http_session() as http,
            http.get(base_url / "getVersion") as response,
        ):
            body = await response.content.read(_MAX_BODY_BYTES)
    except TimeoutError:
        message = f"{base_url.origin()} did not respond within {timeout_seconds:g} s"
        raise ProbeTimeoutError(message, hint=_SUSPENDED_HINT) from None
    except aiohttp.ClientError:
        return False
    if response.status == HTTPStatus.FORBIDDEN and b"authentication code" in body:
        raise build_auth_code_error(base_url)
    return response.ok and b'"Version"' in body


def parse_local_base_url(uri: str) -> URL | None:
    """Return the base URL of `uri` if it is on loopback. An address from another program is followed only there."""
    with suppress(ValueError):
        return base_url if is_local(base_url := get_base_url(uri)) else None
    return None


def find_open_ports(ports: Iterable[int]) -> list[int]:
    """Return those of `ports` that accept a connection on loopback. It blocks, but loopback responds at once."""
    open_ports = []
    for port in ports:
        with socket.socket() as client:
            client.settimeout(_CONNECT_TIMEOUT_SECONDS)
            # A socket whose ephemeral port equals the destination port connects to itself.
            if client.connect_ex(("127.0.0.1", port)) == 0 and client.getsockname()[1] != port:
                open_ports.append(port)
    return open_ports


async def _describe_app(base_url: URL) -> DiscoveredApp:
    from ...backends.dart.vm_client import VmServiceClient  # Most searches find no Dart app, so it is imported late.

    async def open_backend(_token: str | None) -> Backend:
        from ...backends.dart.backend import open_dart_backend

        return await open_dart_backend(vm.url)

    vm = await VmServiceClient.open(base_url)
    try:
        return DiscoveredApp(await vm.fetch_health(), str(vm.url.origin()), open_backend)
    finally:
        await vm.close()
