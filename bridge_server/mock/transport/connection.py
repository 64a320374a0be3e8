"""The WebSocket of one host."""

import asyncio
from collections.abc import Callable, Coroutine

from aiohttp import WSCloseCode, WSMsgType, web

from bridge_server.protocol.limits import MAX_MESSAGE_BYTES

from .dispatcher import Dispatcher
from .mask_validator import MaskValidator

TaskStarter = Callable[[Coroutine[object, None, None]], object]

_MAX_IN_FLIGHT_REQUEST_COUNT = 1_024
_WRITE_TIMEOUT_SECONDS = 10


class RpcConnection:
    def __init__(self, request: web.BaseRequest, dispatcher: Dispatcher, start_task: TaskStarter) -> None:
        assert request.transport
        self.request, self.transport, self.dispatcher, self._start_task = (
            request,
            request.transport,
            dispatcher,
            start_task,
        )
        # aiohttp rejects a message whose size equals `max_msg_size`.
        self.socket = web.WebSocketResponse(compress=False, max_msg_size=MAX_MESSAGE_BYTES + 1, timeout=1)
        self._request_slots = asyncio.Semaphore(_MAX_IN_FLIGHT_REQUEST_COUNT)

    async def serve_messages(self) -> web.WebSocketResponse:
        if self.socket.can_prepare(self.request):
            self.transport.set_protocol(MaskValidator(self.request.protocol))
        await self.socket.prepare(self.request)
        async for message in self.socket:
            if message.type is WSMsgType.TEXT:
                await self._handle_message(message.data)
            elif message.type is WSMsgType.BINARY:
                await self.socket.close(code=WSCloseCode.UNSUPPORTED_DATA, message=b"Messages are text.")
        return self.socket

    async def _handle_message(self, text: str) -> None:
        if text == "ping":
            await self.send_message(b"pong")
        else:
            await self._request_slots.acquire()
            # The task outlives the connection, so that a gesture in progress still releases its pointer.
            self._start_task(self._respond_to(text))

    async def _respond_to(self, text: str) -> None:
        try:
            if response := await self.dispatcher.dispatch_message(text):
                await self.send_message(response)
        finally:
            self._request_slots.release()

    async def send_message(self, text: bytes) -> None:
        """Send `text`. Abort the connection if the host has disconnected or does not read."""
        if not self.socket.prepared or self.socket.closed:
            return
        try:
            async with asyncio.timeout(_WRITE_TIMEOUT_SECONDS):
                await self.socket.send_frame(text, WSMsgType.TEXT)
        except (ConnectionError, TimeoutError):
            self.transport.abort()
