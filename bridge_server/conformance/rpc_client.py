"""JSON-RPC on one WebSocket. Messages are read only on demand, so a check can assert their order of arrival."""

import itertools
import json
from typing import Any

from .assertions import CheckFailedError, NoResponseError, assert_equal, assert_true, sanitize_text
from .raw_connection import Opcode, RawConnection, build_frame

Json = dict[str, Any]


def build_notification(method: str, /, **params: object) -> Json:
    return {"jsonrpc": "2.0", "method": method, "params": params}


def build_request(request_id: object, method: str, /, **params: object) -> Json:
    return build_notification(method, **params) | {"id": request_id}


def get_error_code(response: object) -> object:
    """Return the code of a JSON-RPC error response, or None for any other response."""
    error = response.get("error") if isinstance(response, dict) else None
    return error.get("code") if isinstance(error, dict) else None


def get_refusal_code(response: Json) -> object:
    return get_error_code(response.get("result"))


def expect_error(response: Any, code: int, request_id: object) -> str:
    """Assert that `response` is a well-formed JSON-RPC error with `code` and `request_id`. Return its message."""
    assert_equal(get_error_code(response), code, "the error's code")
    assert_true(
        response.get("jsonrpc") == "2.0" and "result" not in response, 'an error with "jsonrpc": "2.0" and no result'
    )
    assert_equal(response.get("id", "absent"), request_id, "the error's id")
    message = response["error"].get("message")
    assert_true(isinstance(message, str) and message, "the error to have a message")
    return str(message)


class RpcClient:
    """An open WebSocket. `unmatched_responses` holds the responses that arrived while another was awaited."""

    def __init__(self, connection: RawConnection) -> None:
        self.connection = connection
        self.unmatched_responses: list[Any] = []
        self._notifications: list[Json] = []
        self._ids = itertools.count(1)

    async def send_message(self, message: object) -> None:
        """Send a string unchanged, and any other value as JSON."""
        text = message if isinstance(message, str) else json.dumps(message, ensure_ascii=False)
        await self.connection.write_bytes(build_frame(Opcode.TEXT, text.encode()), text)

    async def receive_message(self) -> Any:
        """Return the next message that is not a notification: parsed JSON, or the string `pong`."""
        while _is_notification(message := await self._read_message()):
            self._notifications.append(message)
        return message

    async def exchange_message(self, message: object) -> Any:
        await self.send_message(message)
        return await self.receive_message()

    async def start_request(self, method: str, /, **params: object) -> int:
        request_id = next(self._ids)
        await self.send_message(build_request(request_id, method, **params))
        return request_id

    async def receive_response(self, request_id: int) -> Json:
        while True:
            for message in self.unmatched_responses:
                if isinstance(message, dict) and message.get("id") == request_id:
                    self.unmatched_responses.remove(message)
                    return message
            self.unmatched_responses.append(await self.receive_message())

    async def send_request(self, method: str, /, **params: object) -> Json:
        """Send one request, without retrying, and return the whole response."""
        return await self.receive_response(await self.start_request(method, **params))

    async def receive_notification(self, method: str) -> Json:
        """Return the next notification for `method`."""
        while True:
            message = self._notifications.pop(0) if self._notifications else await self._read_message()
            if _is_notification(message) and message["method"] == method:
                assert_equal(message.get("jsonrpc"), "2.0", "the notification's jsonrpc")
                return dict(message)

    async def receive_control_frame(self, opcode: Opcode) -> bytes:
        """Return the payload of the next control frame, which must have `opcode`."""
        while True:
            actual_opcode, payload = await self.connection.read_message()
            if actual_opcode == opcode:
                return payload
            if actual_opcode != Opcode.TEXT or not _is_notification(_parse_message(payload)):
                raise CheckFailedError(f"a {opcode.name.lower()} frame")

    async def _read_message(self) -> Any:
        actual_opcode, payload = await self.connection.read_message()
        if actual_opcode == Opcode.CLOSE:
            raise NoResponseError("a response", "a close frame")
        assert_true(actual_opcode == Opcode.TEXT, "a text message")
        return _parse_message(payload)


def _parse_message(payload: bytes) -> Any:
    try:
        return "pong" if payload == b"pong" else json.loads(payload.decode())
    except ValueError:
        raise CheckFailedError("JSON in UTF-8", sanitize_text(repr(payload), 100)) from None


def _is_notification(message: object) -> bool:
    return isinstance(message, dict) and "method" in message and "id" not in message
