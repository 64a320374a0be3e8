"""The backend for a bridge that implements `protocol/` itself: the Swift and Kotlin SDKs, and the mock."""

from typing import Self

from ..errors import BadRequest, RpcError
from ..protocol.limits import PROTOCOL_VERSION
from ..protocol.methods.base import Method, P, R
from ..protocol.methods.handshake import INITIALIZE, InitializeParams
from ..transport.endpoint import Endpoint
from ..transport.jsonrpc_client import OPEN_TIMEOUT_SECONDS, RpcClient, close_on_failure, parse_reply
from .base import Backend


class NativeBackend(Backend):
    _rpc: RpcClient

    @classmethod
    async def open(cls, endpoint: Endpoint, token: str | None) -> Self:
        """Connect to `endpoint` and call `initialize`."""
        backend = cls()
        backend._rpc = await endpoint.open_client(token, backend.notifications.dispatch)
        async with close_on_failure(backend.close):
            params = InitializeParams(protocol_version=PROTOCOL_VERSION, client="mobile-bridge")
            backend.health = await backend.call(INITIALIZE, params, OPEN_TIMEOUT_SECONDS)
        return backend

    @property
    def is_closed(self) -> bool:
        return self._rpc.closed

    async def call(self, method: Method[P, R], params: P, timeout_seconds: float) -> R:
        result = await self.send_raw_request(method.name, params.model_dump(exclude_defaults=True), timeout_seconds)
        return parse_reply(method.result, result, f"the app's response to {method.name}")

    async def send_raw_request(self, method: str, params: object, timeout_seconds: float) -> object:
        try:
            return await self._rpc.call(method, params, timeout_seconds)
        except RpcError as error:
            if error.code == BadRequest.code:
                # The prefix is JSON-RPC's standard name for the error, which the code already states.
                raise BadRequest(error.message.removeprefix("Invalid params: ")) from None
            raise

    async def close(self) -> None:
        await self._rpc.close()
