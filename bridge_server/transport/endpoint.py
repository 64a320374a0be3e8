"""The address of a bridge, and how a connection reaches it."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from http import HTTPStatus
from ipaddress import ip_address
from typing import Self

import aiohttp
from aiohttp.client_proto import ResponseHandler
from pydantic import ValidationError
from yarl import URL

from ..errors import BadRequest, NoApp, NotABridgeError, ProbeTimeoutError
from ..protocol.limits import HEALTH_PATH, SOCKET_PATH
from ..protocol.methods.handshake import Health
from .jsonrpc_client import NotificationHandler, RpcClient, create_http_session

#: Returns a socket that is already connected to the bridge, or raises `OSError`.
SocketFactory = Callable[[], Awaitable[socket.socket]]

TOKEN_HINT = "The app prints it to the Xcode console or logcat. Pass it as --token or MOBILE_BRIDGE_TOKEN."
_TUNNEL_HINT = "Tunnel to that machine with ssh -L."
_MAX_HEALTH_BYTES = 64 * 1024


@dataclass(frozen=True)
class Endpoint:
    #: The value of `--app` that selects it.
    address: str
    #: True when the connection does not cross a network.
    is_local: bool
    #: Set for a bridge on a device. Any other bridge is reached at `address`.
    open_socket: SocketFactory | None = None
    #: Returns a PNG of the device's screen, for an app that cannot capture its own.
    capture_screenshot: Callable[[], Awaitable[bytes]] | None = None

    @classmethod
    def from_url(cls, url: str) -> Self:
        return cls(url, is_loopback(URL(url).host or ""))

    async def fetch_health(self, timeout_seconds: float) -> Health:
        """Request the bridge's health.

        Raises:
            ProbeTimeoutError: The connection was accepted, and no response came within `timeout_seconds`.
            NotABridgeError: Another program responded.
            NoApp: Nothing is listening, or a remote bridge rejected the request.
        """
        try:
            async with (
                asyncio.timeout(timeout_seconds),
                create_http_session(self._create_connector()) as http,
                http.get(self._base_url + HEALTH_PATH) as response,
            ):
                if response.status == HTTPStatus.FORBIDDEN and not (self.is_local or self.open_socket):
                    message = f"{self.address} rejected the request: a bridge responds only on loopback"
                    raise NoApp(message, hint=_TUNNEL_HINT)
                response.raise_for_status()
                return Health.model_validate_json(await _read_bounded_body(response))
        except (aiohttp.ClientConnectorError, _NoRouteError):
            raise NoApp(f"nothing is listening at {self.address}") from None
        except TimeoutError:
            message = f"{self.address} did not respond within {timeout_seconds:g} s"
            raise ProbeTimeoutError(message, hint="Is the app suspended?") from None
        except (aiohttp.ClientError, ValidationError):
            raise NotABridgeError(f"the program at {self.address} is not a bridge") from None

    async def open_client(
        self, token: str | None = None, on_notification: NotificationHandler = lambda *_: None
    ) -> RpcClient:
        """Open the bridge's WebSocket. `token` is never sent over a network."""
        if token and not (token.isascii() and token.isprintable()):
            raise BadRequest("the token must consist of printable ASCII characters")
        headers = {"Authorization": f"Bearer {token}"} if token and self.is_local else None
        try:
            url = self._base_url + SOCKET_PATH
            return await RpcClient.open(url, on_notification, headers, self._create_connector())
        except aiohttp.WSServerHandshakeError as error:
            if error.status != HTTPStatus.UNAUTHORIZED:
                raise NoApp(f"the app at {self.address} refused a WebSocket with HTTP {error.status}") from None
            if not self.is_local:
                problem, hint = "requires a token, and a token is sent only to loopback", _TUNNEL_HINT
            else:
                problem, hint = "rejected this token" if token else "requires a token", TOKEN_HINT
            raise NoApp(f"the app at {self.address} {problem}", "token_required", hint=hint) from None
        except (aiohttp.ClientError, TimeoutError) as error:
            raise NoApp(f"cannot connect to {self.address}: {str(error) or 'it does not respond'}") from None

    @property
    def _base_url(self) -> str:
        return "http://localhost" if self.open_socket else self.address

    def _create_connector(self) -> aiohttp.BaseConnector | None:
        return _TunnelConnector(self.open_socket) if self.open_socket else None


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class _NoRouteError(aiohttp.ClientConnectionError):
    pass


class _TunnelConnector(aiohttp.BaseConnector):
    """Runs HTTP on a socket that a daemon has connected.

    This avoids a forwarded port, which any local process could use and which a crash of the host would leave open.
    """

    def __init__(self, open_socket: SocketFactory) -> None:
        super().__init__()
        self._open_socket = open_socket

    async def _create_connection(self, req: object, traces: object, timeout: object) -> ResponseHandler:
        try:
            connected_socket = await self._open_socket()
        except OSError as error:
            raise _NoRouteError(str(error)) from None
        return (await asyncio.get_running_loop().create_connection(self._factory, sock=connected_socket))[1]


async def _read_bounded_body(response: aiohttp.ClientResponse) -> bytes:
    try:
        return await response.content.readexactly(_MAX_HEALTH_BYTES)
    except asyncio.IncompleteReadError as error:
        return error.partial
