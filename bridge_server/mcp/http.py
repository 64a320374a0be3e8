"""Serves MCP over Streamable HTTP.

Any local user can reach loopback, so an app that requires a token is served only to clients that send a bearer token.
Another address also requires a list of allowed hosts.
"""

import hmac
import os
import socket
from collections.abc import Callable, Sequence

import uvicorn
from mcp.server.transport_security import TransportSecuritySettings
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from ..errors import BadRequest, BridgeError
from ..transport.endpoint import is_loopback
from .server import BridgeServer

TOKEN_VARIABLE = "MOBILE_BRIDGE_HTTP_TOKEN"
_LOOPBACK_HOSTS = ("127.0.0.1", "localhost", "[::1]")
_MIN_TOKEN_LENGTH = 16


async def serve_http(
    server: BridgeServer,
    host: str,
    port: int,
    allowed_hosts: Sequence[str],
    on_ready: Callable[[str], None],
) -> None:
    """Serve until SIGINT or SIGTERM. `on_ready` receives the URL.

    Raises:
        BadRequest: The bearer token is too short, or `host` is not loopback and lacks a token or `allowed_hosts`.
        BridgeError: The port cannot be bound.
    """
    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    if not is_loopback(host) and not (token and allowed_hosts):
        hint = f"Set {TOKEN_VARIABLE} and pass --allow-host."
        raise BadRequest(f"{host} is not a loopback address, so it requires a token and an allowed host", hint=hint)
    if token and len(token) < _MIN_TOKEN_LENGTH:
        raise BadRequest(f"{TOKEN_VARIABLE} must have at least {_MIN_TOKEN_LENGTH} characters")

    token_name = f"the value of {TOKEN_VARIABLE}" if token else "the app's token"
    token = token or server.app_token or ""
    server.are_clients_trusted = bool(token)

    hosts = [pattern for name in (*_LOOPBACK_HOSTS, *allowed_hosts) for pattern in (name, f"{name}:*")]
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise BridgeError(f"cannot listen on {host} port {port}: {error.strerror}") from None
    with listener:
        address = f"{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        # The server has no page, so allowing only its own origin rejects every browser request.
        security_settings = TransportSecuritySettings(allowed_hosts=hosts, allowed_origins=[f"http://{address}"])
        application: ASGIApp = server.streamable_http_app(transport_security=security_settings)
        if token:
            application = _require_bearer_token(application, token, token_name)
        on_ready(f"http://{address}/mcp")
        config = uvicorn.Config(application, log_config=None, access_log=False, timeout_graceful_shutdown=1)
        await uvicorn.Server(config).serve([listener])


def _require_bearer_token(application: ASGIApp, token: str, token_name: str) -> ASGIApp:
    message = f"Send the header Authorization: Bearer TOKEN, where TOKEN is {token_name}."

    async def handle_request(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            authorization = Headers(scope=scope).get("authorization", "")
            if not hmac.compare_digest(authorization.encode(), f"Bearer {token}".encode()):
                return await PlainTextResponse(message, 401, {"WWW-Authenticate": "Bearer"})(scope, receive, send)
        return await application(scope, receive, send)

    return handle_request
