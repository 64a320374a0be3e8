"""Serves the reference app on loopback."""

import asyncio
import errno
import logging
import os
import signal
import sys
from collections.abc import Coroutine, Iterable
from typing import Self

from aiohttp import web
from aiohttp.http import HttpProcessingError

from bridge_server.protocol.elements import Model
from bridge_server.protocol.limits import HEALTH_PATH, MAX_CONNECTIONS, MAX_HEADER_BYTES, PORTS, SOCKET_PATH
from bridge_server.protocol.methods.logs import AppError

from .bridge.core import METHOD_GROUPS, Bridge, build_context
from .bridge.method_group import MethodGroup
from .reference.app import ReferenceApp
from .transport.connection import RpcConnection
from .transport.dispatcher import Dispatcher, encode_json
from .transport.request_validator import RequestValidator

_HOST = "127.0.0.1"
_REQUEST_TIMEOUT_SECONDS = 5

_logger = logging.getLogger(__name__)
# Malformed HTTP is a client error and gets status 400, so its traceback is not logged.
_logger.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError)))


class MockServer:
    """The reference app and its bridge, served while the async context manager is open.

    A crash of the app closes the server, but does not end the process.

    Args:
        port: The TCP port. 0 selects any free port, and None the first free port in 18118-18128.
        token: The bearer token that a WebSocket handshake must carry. None requires no token.
        app_name: The `app_name` in the health response.
        app_id: The `app_id` in the health response.
        extra_groups: Method groups to register after the built-in ones.

    Raises:
        ValueError: Two groups register the same method.
        OSError: On entry, if the server cannot listen on `port`.
    """

    def __init__(
        self,
        port: int | None = 0,
        token: str | None = None,
        app_name: str = "Reference",
        app_id: str = "mobilebridge.reference",
        extra_groups: Iterable[type[MethodGroup]] = (),
    ) -> None:
        self.connections: set[RpcConnection] = set()
        self.port = port or 0
        self._candidate_ports = PORTS if port is None else [port]
        self._tasks: set[asyncio.Task[None]] = set()
        self._last_notification: asyncio.Task[None] | None = None
        self._close_requested = asyncio.Event()
        self.app = app = ReferenceApp()
        self.bridge = Bridge(
            build_context(app.display, app.log_store, app.tool_registry, app.open_link),
            (*METHOD_GROUPS, *extra_groups),
            self._queue_notification,
            app_name=app_name,
            app_id=app_id,
            token_required=bool(token),
        )
        self.dispatcher = Dispatcher(self.bridge)
        self.request_validator = RequestValidator(token)
        app.display.thread.crash_listeners.append(lambda _: self.close())

    @property
    def url(self) -> str:
        return f"http://{_HOST}:{self.port}"

    @property
    def crash(self) -> AppError | None:
        """The uncaught exception that ended the app, if any."""
        return self.app.log_store.crash

    async def __aenter__(self) -> Self:
        server = web.Server(
            self._handle_request,
            logger=_logger,
            access_log=None,
            keepalive_timeout=_REQUEST_TIMEOUT_SECONDS,
            max_line_size=MAX_HEADER_BYTES,
            max_field_size=MAX_HEADER_BYTES,
        )
        runner = web.ServerRunner(server, shutdown_timeout=1)
        await runner.setup()
        await self._start_listening(runner)
        self._server_task = asyncio.create_task(self._serve_until_closed(runner))
        return self

    async def __aexit__(self, *_: object) -> None:
        self.close()
        await self.wait_closed()

    def close(self) -> None:
        """Start the shutdown. Await `wait_closed` for its end."""
        self._close_requested.set()

    async def wait_closed(self) -> None:
        """Return once the app has been closed or has crashed, and its port is free."""
        await asyncio.shield(self._server_task)

    def drop_connections(self) -> None:
        """Close every WebSocket without a close frame, as happens when an app's process ends."""
        for connection in self.connections:
            connection.transport.close()

    def start_task(self, coroutine: Coroutine[object, None, None]) -> asyncio.Task[None]:
        """Run `coroutine` in the background.

        Returns:
            Its task, which is cancelled when the server closes.
        """
        task = asyncio.create_task(coroutine)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _handle_request(self, request: web.BaseRequest) -> web.StreamResponse:
        self.request_validator.check_size(request)
        self.request_validator.check_origin(request)
        self.request_validator.check_host(request)
        if request.path not in (HEALTH_PATH, SOCKET_PATH):
            raise web.HTTPNotFound
        if request.method != "GET":
            raise web.HTTPMethodNotAllowed(request.method, ["GET"])
        return await (self._handle_health(request) if request.path == HEALTH_PATH else self._handle_websocket(request))

    async def _handle_health(self, _: web.BaseRequest) -> web.StreamResponse:
        return web.Response(body=encode_json(self.bridge.health), content_type="application/json")

    async def _handle_websocket(self, request: web.BaseRequest) -> web.StreamResponse:
        self.request_validator.check_token(request)
        open_count = sum(not connection.socket.closed for connection in self.connections)
        if open_count >= MAX_CONNECTIONS or self._close_requested.is_set():
            raise web.HTTPServiceUnavailable(text=f"The bridge serves at most {MAX_CONNECTIONS} hosts.")
        connection = RpcConnection(request, self.dispatcher, self.start_task)
        self.connections.add(connection)
        try:
            return await connection.serve_messages()
        finally:
            self.connections.remove(connection)

    def _queue_notification(self, method: str, params: Model) -> None:
        if self.connections:
            self._last_notification = self.start_task(self._send_notification(method, params))

    async def _send_notification(self, method: str, params: Model) -> None:
        message = encode_json({"jsonrpc": "2.0", "method": method, "params": params})
        await asyncio.gather(*(connection.send_message(message) for connection in self.connections))

    async def _start_listening(self, runner: web.ServerRunner) -> None:
        for port in self._candidate_ports:
            try:
                await web.TCPSite(runner, _HOST, port).start()
            except OSError as error:
                if error.errno != errno.EADDRINUSE or port == self._candidate_ports[-1]:
                    await runner.cleanup()
                    raise
            else:
                self.port = runner.addresses[0][1]
                return

    async def _serve_until_closed(self, runner: web.ServerRunner) -> None:
        try:
            await self._close_requested.wait()
            if self.crash and self._last_notification:
                await self._last_notification  # Hosts must receive `crash` before their connections close.
        finally:
            # Stop listening first. Otherwise a host that reconnects immediately would find the app still running.
            for site in runner.sites:
                await site.stop()
            self.drop_connections()
            await runner.cleanup()
            self.app.display.thread.cancel_posted_tasks()
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)


def run(port: int | None = None, token: str | None = None) -> int:
    """Print the mock's URL, and serve until SIGINT, SIGTERM or a crash of the app.

    Args:
        port: As for `MockServer`.
        token: As for `MockServer`.

    Returns:
        The exit code: 1 if the app crashed or the server could not listen, otherwise 0.
    """
    return asyncio.run(_serve_mock(port, token))


async def _serve_mock(port: int | None, token: str | None) -> int:
    mock = MockServer(port, token)
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(signal_number, mock.close)
    try:
        async with mock:
            print(mock.url, flush=True)
            await mock.wait_closed()
    except (OSError, OverflowError) as error:
        address = f"any port from {PORTS[0]} to {PORTS[-1]}" if port is None else f"port {port}"
        reason = os.strerror(error.errno or 0).lower() if isinstance(error, OSError) else "a port is 0 to 65535"
        print(f"Cannot listen on {address}: {reason}. Choose another with --port (0 for any).", file=sys.stderr)
        return 1
    if mock.crash:
        print(f"The app crashed: {mock.crash.message}", file=sys.stderr)
    return 1 if mock.crash else 0
