"""JSON-RPC 2.0: parses a message, calls the bridge's methods and encodes the response."""

import re
import warnings
from functools import partial
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from bridge_server.protocol.elements import Model
from bridge_server.protocol.limits import MAX_BATCH_SIZE, MAX_JSON_DEPTH, MAX_JSON_ITEMS, MAX_MESSAGE_BYTES
from bridge_server.protocol.methods.base import Result
from bridge_server.protocol.refusals import Refusal, RefusalCode

from ..bridge.core import Bridge
from ..bridge.errors import InvalidParamsError

with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # It uses a deprecated resource API.
    import jsonrpcserver
    from jsonrpcserver.codes import ERROR_INVALID_PARAMS, ERROR_INVALID_REQUEST, ERROR_PARSE_ERROR

Json = dict[str, Any]
_JSON_ADAPTER: TypeAdapter[Any] = TypeAdapter(Any)
_TOOL_ARGUMENT_PARAMS = ("args", "params")
_ID_TYPES = (str, int, float, type(None))
_STRING_PATTERN = re.compile(r'"(?:[^"\\]++|\\.)*+"?')


class Dispatcher:
    """Passes jsonrpcserver one request at a time, because it reorders a batch and fails all of it for one entry."""

    def __init__(self, bridge: Bridge) -> None:
        self.bridge = bridge
        self.methods: dict[str, Any] = {name: partial(self._call_method, name) for name in bridge.registry.methods}

    async def dispatch_message(self, text: str) -> bytes | None:
        try:
            message = self.parse_message(text)
        except ValueError as error:
            return _encode_error(ERROR_PARSE_ERROR, f"Parse error: {error}")
        if not isinstance(message, list) or not message:
            return await self.dispatch_request(message, MAX_MESSAGE_BYTES)
        if len(message) > MAX_BATCH_SIZE:
            return _encode_error(
                ERROR_INVALID_REQUEST, f"Invalid request: a batch has at most {MAX_BATCH_SIZE} requests"
            )
        responses, remaining_bytes = [], MAX_MESSAGE_BYTES
        for item in message:
            if response := await self.dispatch_request(item, remaining_bytes):
                responses.append(response)
                remaining_bytes -= len(response) + 1
        return b"[%b]" % b",".join(responses) if responses else None

    def parse_message(self, text: str) -> object:
        # Count the items by their commas, before parsing allocates them. A list's first item has no comma.
        if len(text) > MAX_JSON_ITEMS and _STRING_PATTERN.sub("", text).count(",") >= MAX_JSON_ITEMS:
            raise ValueError(f"more than {MAX_JSON_ITEMS} items")
        message = from_json(text, allow_inf_nan=False)
        level = [message]
        for _ in range(MAX_JSON_DEPTH + 1):
            containers = [
                value.values() if isinstance(value, dict) else value
                for value in level
                if isinstance(value, dict | list)
            ]
            if not containers:
                return message
            level = [item for container in containers for item in container]
        raise ValueError(f"nested deeper than {MAX_JSON_DEPTH} levels")

    async def dispatch_request(self, request: object, remaining_bytes: int) -> bytes | None:
        if not isinstance(request, dict):
            return _encode_error(ERROR_INVALID_REQUEST, "Invalid request: it must be an object")
        if envelope_error := _find_envelope_error(request):
            request_id = request.get("id") if type(request.get("id")) in _ID_TYPES else None
            return _encode_error(ERROR_INVALID_REQUEST, f"Invalid request: {envelope_error}", request_id)
        # Pass the parameters as one argument, because jsonrpcserver rejects names that it does not know.
        call = request | {"params": [request.get("params")]}
        response = await jsonrpcserver.async_dispatch_to_serializable(
            "", self.methods, deserializer=lambda _: call, validator=lambda _: None
        )
        if response is None:
            return None
        encoded = encode_json(response)
        registered = self.bridge.registry.methods.get(request["method"])
        # An action's response is never replaced, because a refusal means that no input was delivered.
        if len(encoded) <= remaining_bytes or not registered or registered.method.is_action:
            return encoded
        refusal = Refusal(code=RefusalCode.TOO_LARGE, message="the response is over 16 MiB")
        return encode_json({"jsonrpc": "2.0", "id": request["id"], "result": Result(success=False, error=refusal)})

    async def _call_method(self, name: str, params: Json | list[Any] | None) -> jsonrpcserver.Result:
        try:
            return jsonrpcserver.Success(await self.bridge.call_method(name, self.parse_params(name, params)))
        except InvalidParamsError as error:
            return jsonrpcserver.Error(ERROR_INVALID_PARAMS, f"Invalid params: {error}")

    def parse_params(self, name: str, params: Json | list[Any] | None) -> Model:
        if isinstance(params, list) and params:
            raise InvalidParamsError("params must be an object, not an array")
        params_model: type[Model] = self.bridge.registry.methods[name].method.params
        try:
            return params_model.model_validate(_normalize_params(params or {}), strict=True)
        except ValidationError as error:
            # A union's last error is the most specific. The input is omitted, because it may be a password.
            last_errors = {detail["loc"][0]: detail for detail in error.errors()}.values()
            raise InvalidParamsError(
                "; ".join(f"{_format_location(detail['loc'])}: {detail['msg']}" for detail in last_errors)
            ) from None


def encode_json(message: object) -> bytes:
    """Serialize `message`, omitting the model fields that were never set."""
    return _JSON_ADAPTER.dump_json(message, exclude_unset=True)


def _encode_error(code: int, message: str, request_id: object = None) -> bytes:
    return encode_json({"jsonrpc": "2.0", "id": request_id, "error": {"code": code, "message": message}})


def _find_envelope_error(request: Json) -> str | None:
    if request.get("jsonrpc") != "2.0":
        return 'jsonrpc must be "2.0"'
    if not isinstance(request.get("method"), str):
        return "method must be a string"
    if type(request.get("id")) not in _ID_TYPES:
        return "id must be a number, a string or null"
    if not isinstance(request.get("params"), dict | list | None):
        return "params must be an object"
    return None


def _normalize_params(value: Any, keep_nulls: bool = False) -> Any:
    """Drop null parameters, and convert a float such as 5.0 to an integer (`rpc.lenient`).

    A null in a tool's arguments is kept, because the tool's schema determines its meaning.
    """
    if isinstance(value, dict):
        return {
            name: _normalize_params(item, keep_nulls or name in _TOOL_ARGUMENT_PARAMS)
            for name, item in value.items()
            if keep_nulls or item is not None
        }
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _format_location(location: tuple[int | str, ...]) -> str:
    return ".".join(str(part) for part in location if part not in ("str", "Selector"))
