"""A JSON-RPC 2.0 client on a WebSocket, with concurrent calls, timeouts and a heartbeat."""

import asyncio
import itertools
import json
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from typing import Any, Self, TypeVar

import aiohttp
from pydantic import ValidationError

from ..errors import BadReply, BadRequest, NoAnswer, RpcError, format_validation_error
from ..protocol.elements import Model
from ..protocol.limits import MAX_MESSAGE_BYTES
from ..quoting import escape_line

M = TypeVar("M", bound=Model)
NotificationHandler = Callable[[str, Any], None]

HEARTBEAT_SECONDS = 10.0
OPEN_TIMEOUT_SECONDS = 5.0
CLOSE_TIMEOUT_SECONDS = 0.5

log = logging.getLogger(__name__)


async def _reject_redirects(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
    response = await send(request)
    if 300 <= response.status < 400:
        response.close()
        raise aiohttp.ClientError("it responded with a redirect, which is not followed")
    return response


def create_http_session(connector: aiohttp.BaseConnector | None = None) -> aiohttp.ClientSession:
    """Return a session that follows no redirects, so it contacts only the addresses that it is given."""
    return aiohttp.ClientSession(connector=connector, middlewares=[_reject_redirects])


@asynccontextmanager
async def close_on_failure(close: Callable[[], Awaitable[None]]) -> AsyncIterator[None]:
    """Call `close` if the block raises or is cancelled."""
    try:
        yield
    except BaseException:
        await close()
        raise


def parse_reply(model: type[M], reply: object, description: str = "the app's response") -> M:
    try:
        return model.model_validate(reply)
    except ValidationError as error:
        raise BadReply(f"{description} is malformed: {format_validation_error(error)}") from None


def _build_rpc_error(error: object) -> RpcError:
    fields = error if isinstance(error, dict) else {"message": error}
    return RpcError(escape_line(str(fields.get("message"))), fields.get("code"), fields.get("data"))


def _encode_request(request: object) -> bytes:
    """Reject a request that the app could not parse: its error would have no id, and would look like a timeout."""
    try:
        data = json.dumps(request, ensure_ascii=False, allow_nan=False).encode()
    except UnicodeEncodeError:
        raise BadRequest("an argument is not valid Unicode", hint="Check that the input is encoded as UTF-8.") from None
    except ValueError:
        raise BadRequest("an argument is infinite or NaN, which JSON cannot represent") from None
    if len(data) > MAX_MESSAGE_BYTES:
        raise BadRequest(f"the request is over the limit of {MAX_MESSAGE_BYTES >> 20} MiB")
    return data


class RpcClient:
    """One connection. It does not reconnect once it is `closed`."""

    def __init__(
        self, http: aiohttp.ClientSession, socket: aiohttp.ClientWebSocketResponse, on_notification: NotificationHandler
    ) -> None:
        self._http = http
        self._socket = socket
        self._on_notification = on_notification
        self._request_ids = itertools.count(1)
        self._pending: dict[int, asyncio.Future[dict[str, Any] | None]] = {}
        #: Why this side closed the connection, as a suffix for the error message.
        self._close_reason = ""
        self._reader = asyncio.create_task(self._read_messages())

    @classmethod
    async def open(
        cls,
        url: str,
        on_notification: NotificationHandler = lambda *_: None,
        headers: Mapping[str, str] | None = None,
        connector: aiohttp.BaseConnector | None = None,
    ) -> Self:
        """Connect to `url`. Raises `aiohttp.ClientError` or `TimeoutError` if there is no WebSocket."""
        http = create_http_session(connector)
        async with close_on_failure(http.close), asyncio.timeout(OPEN_TIMEOUT_SECONDS):
            socket = await http.ws_connect(
                url,
                headers=headers,
                heartbeat=HEARTBEAT_SECONDS,
                max_msg_size=MAX_MESSAGE_BYTES + 1,
                timeout=aiohttp.ClientWSTimeout(ws_close=CLOSE_TIMEOUT_SECONDS),
            )
        return cls(http, socket, on_notification)

    @property
    def closed(self) -> bool:
        return self._reader.done()

    async def call(self, method: str, params: object, timeout_seconds: float) -> Any:
        """Send a request and return its result. After `NoAnswer`, the request may or may not have been executed."""
        request_id = next(self._request_ids)
        request = _encode_request({"jsonrpc": "2.0", "id": request_id, "method": method, "params": params})
        log.debug("→ %s", method)  # The parameters are not logged: they may contain a password.
        self._pending[request_id] = asyncio.get_running_loop().create_future()
        try:
            async with asyncio.timeout(timeout_seconds):
                await self._socket.send_frame(request, aiohttp.WSMsgType.TEXT)
                reply = None if self.closed else await self._pending[request_id]
        except TimeoutError:
            raise NoAnswer(f"the app did not answer {method} within {timeout_seconds:.3g} s") from None
        except (aiohttp.ClientError, ConnectionError):
            await self.close()
            reply = None
        finally:
            del self._pending[request_id]
        if reply is None:
            raise NoAnswer(f"the connection was lost during {method}{self._close_reason}")
        if reply.get("error") is not None:
            raise _build_rpc_error(reply["error"])
        return reply.get("result")

    async def close(self) -> None:
        self._reader.cancel()
        await asyncio.wait([self._reader])
        await self._socket.close()
        await self._http.close()

    async def _read_messages(self) -> None:
        try:
            async for message in self._socket:
                if message.type is aiohttp.WSMsgType.TEXT:
                    self._handle_message(message.data)
                elif getattr(message.data, "code", None) == aiohttp.WSCloseCode.MESSAGE_TOO_BIG:
                    self._close_reason = f": the app sent a message over the limit of {MAX_MESSAGE_BYTES >> 20} MiB"
        finally:
            for future in self._pending.values():
                if not future.done():
                    future.set_result(None)

    def _handle_message(self, text: str) -> None:
        try:
            match json.loads(text):
                case {"method": str(method)} as notification:
                    self._on_notification(method, notification.get("params"))
                case {"id": int(request_id)} as reply:
                    if (future := self._pending.get(request_id)) and not future.done():
                        future.set_result(reply)
                case {"id": None, "error": _} as reply if len(self._pending) == 1:
                    self._handle_message(json.dumps(reply | {"id": next(iter(self._pending))}))
        except (ValueError, RecursionError):
            log.warning("Ignored a malformed message from the app")
