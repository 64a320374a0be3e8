"""Sends requests to one of flutter-skill's SDKs, and interprets their responses."""

from typing import Any

from ...errors import BadReply, NoAnswer, RpcError
from ...protocol.limits import MAX_TIMEOUT_MS
from ...protocol.refusals import RefusalCode
from ...transport.jsonrpc_client import RpcClient, parse_reply
from ..host_side.errors import RefusalError
from .dialects import AT_ROOT_PREFIX, NO_OP_PREFIXES, NO_WINDOW_PREFIXES, Dialect
from .messages import SdkElement


class FlutterSkillClient:
    def __init__(self, rpc: RpcClient, dialect: Dialect) -> None:
        self._rpc = rpc
        self.dialect = dialect

    @property
    def is_closed(self) -> bool:
        return self._rpc.closed

    async def close(self) -> None:
        await self._rpc.close()

    async def send_raw_request(self, method: str, params: object, timeout_seconds: float) -> object:
        return await self._rpc.call(method, params, timeout_seconds)

    async def send_request(self, method: str, **params: object) -> dict[str, Any]:
        """Return the result of `method`. The caller, `HostSideBackend.call`, applies the timeout."""
        # The Android SDK would read a null as the string "null".
        non_null_params = {name: value for name, value in params.items() if value is not None}
        result = await self._rpc.call(method, non_null_params, MAX_TIMEOUT_MS / 1000)
        return result if isinstance(result, dict) else {}

    async def send_optional_request(self, method: str, **params: object) -> dict[str, Any]:
        """Like `send_request`, but return an empty result if the SDK does not implement `method`."""
        try:
            return await self.send_request(method, **params)
        except RpcError as error:
            # The Electron SDK uses its generic error code for an unknown method.
            if error.code == RefusalCode.UNSUPPORTED or error.message.startswith("Unknown method"):
                return {}
            raise

    async def send_action(self, method: str, **params: object) -> None:
        """Send an action. It succeeds if the SDK acknowledges it, unless the response is a known no-op.

        Raises:
            RefusalError: The SDK reported a failure or a no-op.
            NoAnswer: The response does not show whether the action was executed.
        """
        result = await self.send_request(method, **params)
        message = get_result_message(result)
        if not isinstance(result.get("success"), bool):
            raise NoAnswer(f"the app's response to {method} has no success field")
        if message.startswith(AT_ROOT_PREFIX):
            raise RefusalError(RefusalCode.AT_ROOT, "there is no screen to go back to")
        if message.startswith(NO_OP_PREFIXES):
            raise RefusalError(RefusalCode.UNSUPPORTED, f"the app has registered no {method} handler for this target")
        if result["success"]:
            return
        if message.startswith(NO_WINDOW_PREFIXES):
            raise RefusalError(RefusalCode.INACTIVE, message)
        # The driver retries `not_found`, which is the only failure that is certain to have run no app code.
        is_not_found = message.startswith("Element") and message.endswith("not found")
        raise RefusalError(RefusalCode.NOT_FOUND if is_not_found else "failed", f"the app refused {method}: {message}")

    async def find_element(self, selector: dict[str, str]) -> SdkElement | None:
        """Return the element that the SDK itself resolves `selector` to."""
        match await self.send_request("find_element", **selector):
            case {"found": True} as result:
                return parse_reply(SdkElement, result.get("element") or {})
            case {"found": False}:
                return None
        raise BadReply("the app's response to find_element has no found field")

    async def read_route(self) -> str | None:
        match await self.send_optional_request("get_route"):
            case {"route": str(route)} | {"name": str(route)}:
                return route
        return None

    async def read_logs(self) -> list[str]:
        return await self._read_string_list("get_logs", "logs")

    async def read_errors(self) -> list[str]:
        return await self._read_string_list("get_errors", "errors")

    async def _read_string_list(self, method: str, field_name: str) -> list[str]:
        if not isinstance(values := (await self.send_request(method)).get(field_name), list):
            raise BadReply(f"the app's response to {method} has no {field_name} list")
        return list(map(str, values))


def get_result_message(result: dict[str, Any]) -> str:
    return str(result.get("message") or result.get("error") or "no reason was reported")
