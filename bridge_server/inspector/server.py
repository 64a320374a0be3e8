"""Serves the inspector on loopback, to requests that carry its token and come from no other origin."""

import hmac
import re
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import ValidationError

from ..commands.session import Session
from ..errors import BadRequest, BridgeError, format_validation_error
from ..tracing.html_page import build_page
from .handlers import REQUEST_TYPES

_HOST = "127.0.0.1"
_LOOPBACK_HOST_PATTERN = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]+)?", re.IGNORECASE)
_PAGE_HEADERS = {
    "Content-Security-Policy": "frame-ancestors 'none'",  # Prevents clickjacking.
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",  # The page's URL contains the token.
}


@asynccontextmanager
async def serve_inspector(
    session: Session, port: int = 0, open_browser: Callable[[str], object] | None = None
) -> AsyncIterator[str]:
    """Serve the inspector, and yield the page's URL, which contains a random token. The app need not be running.

    Args:
        session: Runs the page's commands.
        port: The port to listen on, or 0 for any.
        open_browser: Called with a single-use URL that redirects to the page. Other users can read a browser's command
            line, so the token itself is not passed to it.
    """
    routes = _Routes(session)
    application = web.Application(middlewares=[_reject_other_origins])
    application.add_routes(
        [
            web.get("/", routes.serve_page),
            web.get("/open", routes.redirect_to_page, allow_head=False),
            web.post("/{request_type}", routes.handle_request),
        ]
    )
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, _HOST, port).start()
        except OSError as error:
            raise BridgeError(f"cannot listen on port {port}: {error.strerror}") from None
        origin = f"http://{_HOST}:{runner.addresses[0][1]}"
        if open_browser:
            routes.single_use_token = secrets.token_urlsafe()
            open_browser(f"{origin}/open?token={routes.single_use_token}")
        yield origin + routes.page_path
    finally:
        await runner.cleanup()


class _Routes:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._page = build_page("Inspector", Path(__file__).parent / "web/inspector", allow_same_origin_requests=True)
        self._token = secrets.token_urlsafe()
        self.page_path = f"/?token={self._token}"
        self.single_use_token: str | None = None

    async def serve_page(self, request: web.Request) -> web.Response:
        _require_token(request.query.get("token", ""), self._token)
        return web.Response(text=self._page, content_type="text/html", headers=_PAGE_HEADERS)

    async def redirect_to_page(self, request: web.Request) -> web.Response:
        _require_token(request.query.get("token", ""), self.single_use_token)
        self.single_use_token = None
        raise web.HTTPFound(self.page_path, headers=_PAGE_HEADERS)

    async def handle_request(self, request: web.Request) -> web.Response:
        _require_token(request.headers.get("Authorization", "").removeprefix("Bearer "), self._token)
        if not (request_type := REQUEST_TYPES.get(request.match_info["request_type"])):
            raise web.HTTPNotFound
        if request.content_type != "application/json":
            raise web.HTTPUnsupportedMediaType(text="Content-Type must be application/json.")
        try:
            parsed_request = request_type.model_validate_json(await request.read())
            return web.json_response(await parsed_request.build_response(self._session))
        except ValidationError as error:
            return _build_error_response(BadRequest(format_validation_error(error)), status=400)
        except BridgeError as error:
            return _build_error_response(error, status=200)


def _require_token(actual: str, expected: str | None) -> None:
    if not (expected and actual.isascii() and hmac.compare_digest(actual, expected)):
        message = "The token is missing or invalid. Open the URL that `mobile-bridge inspector` printed."
        raise web.HTTPUnauthorized(text=message, headers={"WWW-Authenticate": "Bearer"})


def _build_error_response(error: BridgeError, status: int) -> web.Response:
    return web.json_response({"error": str(error), "code": error.code}, status=status)


@web.middleware
async def _reject_other_origins(request: web.Request, handler: Handler) -> web.StreamResponse:
    host = request.headers.get("Host", "")
    if not _LOOPBACK_HOST_PATTERN.fullmatch(host):
        raise web.HTTPForbidden(text="Host must be localhost, 127.0.0.1 or [::1].")
    if request.headers.get("Origin") not in (None, f"http://{host}"):
        raise web.HTTPForbidden(text="Origin must be the inspector's own.")
    return await handler(request)
