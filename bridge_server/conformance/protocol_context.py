"""What a protocol check receives: connections to the bridge, and requests whose responses are parsed strictly."""

import asyncio
import base64
import contextlib
import json
import os
import socket
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, Self, TypeVar

from pydantic import ValidationError

from bridge_server.protocol.elements import Element
from bridge_server.protocol.limits import HEALTH_PATH, REDACTION_MARK, SOCKET_PATH
from bridge_server.protocol.methods.base import Method, Result
from bridge_server.protocol.methods.queries import INSPECT
from bridge_server.protocol.refusals import Refusal, RefusalCode

from .assertions import (
    CheckFailedError,
    CheckSkippedError,
    NoResponseError,
    assert_equal,
    assert_not_none,
    assert_true,
    sanitize_text,
)
from .bridge import Bridge
from .raw_connection import HttpResponse, RawConnection
from .rpc_client import Json, RpcClient, expect_error, get_refusal_code

T = TypeVar("T")
R = TypeVar("R", bound=Result)
Headers = Mapping[str, str | None]

ABSENT_KEY = "no_such_element_7f3a"
POLL_INTERVAL_SECONDS = 0.02


class ProtocolContext:
    """One check's access to a bridge. As a context manager, it closes every connection that it opened."""

    def __init__(self, bridge: Bridge, transcript: list[str]) -> None:
        self.bridge = bridge
        self.transcript = transcript
        self.timeout_seconds = bridge.timeout_seconds
        self._connections: list[RawConnection] = []
        self._clients: list[RpcClient] = []
        self._client: RpcClient | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for client in self._clients:
            client.connection.send_close_frame()
        for connection in self._connections:
            connection.close()

    def has_method(self, method: Method[Any, Any]) -> bool:
        return self.bridge.has_capability(method.name)

    def filter_supported(self, *methods: Method[Any, Any]) -> list[Method[Any, Any]]:
        return [method for method in methods if self.has_method(method)]

    def require_methods(self, *methods: Method[Any, Any]) -> None:
        """Skip the check unless the bridge has all of `methods`."""
        if missing_names := [method.name for method in methods if not self.has_method(method)]:
            raise CheckSkippedError(f"the bridge does not offer {' or '.join(missing_names)}")

    async def wait_until(self, read: Callable[[], Awaitable[T]], predicate: Callable[[T], object], expected: str) -> T:
        """Call `read` until `predicate` accepts its result. Only the last call stays in the transcript."""
        deadline, transcript_length = time.monotonic() + self.timeout_seconds, len(self.transcript)
        while not predicate(value := await read()):
            if time.monotonic() > deadline:
                raise NoResponseError(f"{expected} within {self.timeout_seconds:g} s")
            await asyncio.sleep(POLL_INTERVAL_SECONDS)
            del self.transcript[transcript_length:]
        return value

    async def send_http_get(self, path: str = HEALTH_PATH, headers: Headers | None = None) -> HttpResponse:
        """Send a GET request. A header whose value is None is omitted."""
        connection = await self._send_head(path, {"Connection": "close", **(headers or {})})
        with contextlib.closing(connection):
            return await connection.read_response()

    async def fetch_health(self) -> Json:
        response = await self.send_http_get()
        assert_equal(response.status, 200, "the status of the health response")
        try:
            health = json.loads(response.body)
        except ValueError:
            health = None
        assert_true(isinstance(health, dict), "the health response to be a JSON object")
        return dict(health)

    async def request_upgrade(self, headers: Headers | None = None) -> tuple[HttpResponse, RpcClient]:
        """Send a WebSocket handshake. The client is usable only if the status is 101."""
        default_headers = {
            "Upgrade": "websocket",
            "Connection": "Upgrade",
            "Sec-WebSocket-Version": "13",
            "Sec-WebSocket-Key": base64.b64encode(os.urandom(16)).decode(),
            "Authorization": self.bridge.token and f"Bearer {self.bridge.token}",
        }
        connection = await self._send_head(SOCKET_PATH, {**default_headers, **(headers or {})})
        response, client = await connection.read_response(), RpcClient(connection)
        if response.status == 101:
            self._clients.append(client)
        else:
            connection.close()
        return response, client

    async def expect_upgrade(self, headers: Headers | None = None) -> tuple[HttpResponse, RpcClient]:
        """Assert that a handshake succeeds. Retry on 503, because the bridge may still count just-closed sockets."""
        expected = "a free WebSocket slot (are other hosts connected?)"
        response, client = await self.wait_until(
            lambda: self.request_upgrade(headers), lambda upgrade: upgrade[0].status != 503, expected
        )
        assert_equal(response.status, 101, "the status of the handshake")
        return response, client

    async def open_client(self) -> RpcClient:
        return (await self.expect_upgrade())[1]

    async def send_request(self, method: str, /, **params: object) -> Json:
        """Return the whole response. Retry on `busy` and `moving`, which depend on load and have no effect."""
        client = self._client = self._client or await self.open_client()
        return await self.wait_until(
            lambda: client.send_request(method, **params),
            lambda response: get_refusal_code(response) not in (RefusalCode.BUSY, RefusalCode.MOVING),
            f"{method} to be neither busy nor moving",
        )

    async def call_raw(self, method: Method[Any, Any], /, **params: object) -> Json:
        """Return the unparsed result. Skip the check if the bridge does not have `method`."""
        self.require_methods(method)
        return get_result(await self.send_request(method.name, **params))

    async def call_method(self, method: Method[Any, R], /, **params: object) -> R:
        return parse_result(method, await self.call_raw(method, **params))

    async def expect_success(self, method: Method[Any, R], /, **params: object) -> R:
        result = await self.call_method(method, **params)
        if not result.success or result.error:
            raise CheckFailedError(
                f"{method.name} to succeed", sanitize_text(result.error.code) if result.error else None
            )
        return result

    async def expect_refusal(self, code: RefusalCode, method: Method[Any, Any], /, **params: object) -> Refusal:
        result: Result = await self.call_method(method, **params)
        assert_true(not result.success, f"{method.name} to be refused with {code}")
        refusal = assert_not_none(result.error, "a refusal to have an error")
        assert_equal(refusal.code, code.value, "the refusal's code")
        assert_true(refusal.message, "the refusal to have a message")
        return refusal

    async def expect_invalid_param(self, name: str, method: Method[Any, Any], /, **params: object) -> None:
        """Assert -32602 with the parameter `name` in its message, if the bridge has `method`."""
        if self.has_method(method):
            response = await self.send_request(method.name, **params)
            assert_true(name in expect_error(response, -32602, response["id"]), f"the message to name `{name}`")

    async def read_tree(self) -> tuple[Element, ...]:
        return (await self.expect_success(INSPECT, off_screen=True)).elements

    async def _send_head(self, path: str, headers: Headers) -> RawConnection:
        bridge = self.bridge
        try:
            connected_socket = await asyncio.to_thread(
                socket.create_connection, (bridge.host, bridge.port), self.timeout_seconds
            )
        except OSError as error:
            raise NoResponseError(f"a connection to {bridge.authority}", error.strerror or str(error)) from None
        connection = RawConnection(connected_socket, self.transcript, self.timeout_seconds)
        self._connections.append(connection)
        fields = {"Host": bridge.authority, **headers}
        lines = [f"GET {path} HTTP/1.1", *(f"{name}: {value}" for name, value in fields.items() if value is not None)]
        description = " | ".join(lines)
        await connection.write_bytes(
            "\r\n".join([*lines, "", ""]).encode(), description.replace(bridge.token or REDACTION_MARK, REDACTION_MARK)
        )
        return connection


def get_result(response: Json) -> Json:
    if not isinstance(result := response.get("result"), dict):
        raise CheckFailedError("a result object")
    return result


def parse_result(method: Method[Any, R], result: Json) -> R:
    """Parse a result without coercion: `1.5` is not an integer, and `"true"` is not a boolean."""
    try:
        return method.result.model_validate_json(json.dumps(result), strict=True)
    except ValidationError as error:
        first_error = error.errors()[0]
        location = ".".join(map(str, first_error["loc"]))
        raise CheckFailedError(
            f"a well-formed result of {method.name}", sanitize_text(f"`{location}`: {first_error['msg']}")
        ) from None
