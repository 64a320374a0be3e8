"""Connects to a VM Service or a Tooling Daemon. The path of its URL is an auth code, which no message may contain."""

import asyncio
import re
from http import HTTPStatus

import aiohttp
from yarl import URL

from ...errors import AuthCodeRequiredError, NoApp
from ...protocol.limits import REDACTION_MARK
from ...transport.endpoint import is_loopback
from ...transport.jsonrpc_client import (
    CLOSE_TIMEOUT_SECONDS,
    HEARTBEAT_SECONDS,
    OPEN_TIMEOUT_SECONDS,
    M,
    NotificationHandler,
    RpcClient,
    close_on_failure,
    parse_reply,
)

#: A widget tree or a screenshot may exceed the protocol's message limit.
_MAX_REPLY_BYTES = 64 * 1024 * 1024
_AUTH_CODE_PATTERN = re.compile(r"(:[0-9]+/|%3A[0-9]+%2F)[\w-]{11}(?:=|%3D)", re.IGNORECASE)


def build_auth_code_error(url: URL) -> AuthCodeRequiredError:
    return AuthCodeRequiredError(
        f"the Dart VM Service at {url.origin()} requires its auth code",
        hint="Use the whole URI that `flutter run` printed as the app's address: http://127.0.0.1:50001/CODE=/",
    )


def redact_auth_codes(text: str) -> str:
    return _AUTH_CODE_PATTERN.sub(rf"\1{REDACTION_MARK}", text)


def is_local(url: URL) -> bool:
    return is_loopback(url.host or "")


def get_base_url(uri: str | URL) -> URL:
    """Return `http://HOST:PORT/CODE=` for a service's URI, in any form that the Dart tools print.

    Raises:
        ValueError: `uri` is not an absolute URL.
    """
    url = URL(uri)
    url = URL(url.query.get("uri", url))  # A DevTools link has the URI in its query.
    auth_code = next((part for part in url.parts[1:2] if part not in ("ws", "devtools")), "")
    return url.origin().with_scheme("https" if url.scheme in ("https", "wss") else "http") / auth_code


async def open_service(url: URL, on_notification: NotificationHandler = lambda *_: None) -> tuple[RpcClient, URL]:
    """Return a connection to `url`, and the base URL after redirects.

    A VM that has a Dart Development Service (DDS) redirects its clients to that service.

    Raises:
        AuthCodeRequiredError: `url` has no auth code, or a wrong one.
        NoApp: No service responded, or it redirected to another host.
    """
    final_url = url

    async def reject_other_hosts(
        request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        nonlocal final_url
        if request.url.host != url.host and not (is_local(url) and is_local(request.url)):
            raise NoApp(f"{url.origin()} redirects to another host, which is not followed")
        final_url = request.url
        return await send(request)

    http = aiohttp.ClientSession(middlewares=[reject_other_hosts])
    close_timeout = aiohttp.ClientWSTimeout(ws_close=CLOSE_TIMEOUT_SECONDS)
    try:
        async with close_on_failure(http.close), asyncio.timeout(OPEN_TIMEOUT_SECONDS):
            socket = await http.ws_connect(
                url, heartbeat=HEARTBEAT_SECONDS, max_msg_size=_MAX_REPLY_BYTES, timeout=close_timeout
            )
    except (aiohttp.ClientError, TimeoutError) as error:  # The error's text contains the auth code.
        if isinstance(error, aiohttp.WSServerHandshakeError) and error.status == HTTPStatus.FORBIDDEN:
            raise build_auth_code_error(url) from None
        raise NoApp(f"no Dart VM Service responded at {url.origin()}") from None
    return RpcClient(http, socket, on_notification), get_base_url(final_url)


def parse_vm_reply(model: type[M], reply: object) -> M:
    return parse_reply(model, reply, "the Dart VM Service's response")
