"""Validates the size, origin, host and token of an HTTP request."""

import hmac
import re

from aiohttp import web

from bridge_server.protocol.limits import MAX_HEADER_BYTES

_LOOPBACK_HOST_PATTERN = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]+)?", re.IGNORECASE)


class RequestValidator:
    """Each method raises the HTTP error response for a request that fails its check."""

    def __init__(self, token: str | None) -> None:
        self.token = token

    def check_size(self, request: web.BaseRequest) -> None:
        # aiohttp limits the size of each header line, but not their total size.
        header_bytes = sum(len(name) + len(value) + len(": \r\n") for name, value in request.raw_headers)
        if len(f"{request.method} {request.raw_path} HTTP/1.1\r\n\r\n") + header_bytes > MAX_HEADER_BYTES:
            raise web.HTTPRequestHeaderFieldsTooLarge(text="The request head is over 16 KiB.")

    def check_origin(self, request: web.BaseRequest) -> None:
        if "Origin" in request.headers:
            raise web.HTTPForbidden(text="Web pages may not use the bridge.")

    def check_host(self, request: web.BaseRequest) -> None:
        if not _LOOPBACK_HOST_PATTERN.fullmatch(request.headers.get("Host", "")):
            raise web.HTTPForbidden(text="Host must be localhost, 127.0.0.1 or [::1].")

    def check_token(self, request: web.BaseRequest) -> None:
        if not self.token:
            return
        scheme, _, request_token = request.headers.get("Authorization", "").partition(" ")
        is_match = hmac.compare_digest(
            *(token.encode(errors="surrogateescape") for token in (request_token, self.token))
        )
        if scheme.lower() != "bearer" or not is_match:
            raise web.HTTPUnauthorized(text="Send Authorization: Bearer TOKEN.", headers={"WWW-Authenticate": "Bearer"})
