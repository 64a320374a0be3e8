"""The screenshot, key, navigation, log and tool methods of an app that has one of flutter-skill's SDKs."""

import base64
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ...errors import BadRequest, RpcError
from ...protocol.methods import logs, navigation, tools
from ...protocol.methods.base import NoParams, Result
from ...protocol.methods.input import KEY_NAMES, PRESS_KEY, PressKeyParams
from ...protocol.methods.logs import AppError, GetErrorsResult, GetLogsResult, LogQueryParams
from ...protocol.methods.navigation import GetNavigationStackResult, GetRouteResult
from ...protocol.methods.queries import SCREENSHOT, ScreenshotParams, ScreenshotResult
from ...protocol.methods.tools import CallToolParams, CallToolResult, GetRegisteredToolsResult
from ...protocol.refusals import RefusalCode
from ...quoting import quote_string
from ...transport.endpoint import Endpoint
from ...transport.jsonrpc_client import parse_reply
from ..host_side.errors import RefusalError, refuse_on_no_answer
from ..host_side.method_group import MethodGroup, MethodRegistry
from .client import FlutterSkillClient, get_result_message
from .source import FlutterSkillSource


@dataclass
class ScreenshotMethods(MethodGroup):
    client: FlutterSkillClient
    endpoint: Endpoint

    def register_methods(self, registry: MethodRegistry) -> None:
        registry.add_method(SCREENSHOT, self._handle_screenshot)

    async def _handle_screenshot(self, _: ScreenshotParams) -> ScreenshotResult:
        """Use the SDK's image. The React Native SDK has none, so its device's screen is captured if possible."""
        match await self.client.send_request("screenshot"):
            case {"image": str(image)} | {"data": str(image)}:
                return ScreenshotResult(success=True, image=image)
            case {"_needs_native": True} if self.endpoint.capture_screenshot:
                with suppress(OSError):
                    png = await self.endpoint.capture_screenshot()
                    return ScreenshotResult(success=True, image=base64.b64encode(png).decode())
        hint = "Use the device's own screenshot command."
        raise RefusalError(RefusalCode.UNSUPPORTED, "this app's SDK returned no image", hint=hint)


@dataclass
class KeyMethods(MethodGroup):
    client: FlutterSkillClient

    def register_methods(self, registry: MethodRegistry) -> None:
        registry.add_method(PRESS_KEY, self._handle_press_key)

    async def _handle_press_key(self, params: PressKeyParams) -> Result:
        if len(params.key) != 1 and params.key not in KEY_NAMES:
            raise BadRequest(f"key must be one character, or one of {', '.join(KEY_NAMES)}")
        if (keys := self.client.dialect.supported_keys) and params.key not in keys:
            raise RefusalError(RefusalCode.UNSUPPORTED, f"this app's SDK supports only these keys: {', '.join(keys)}")
        await self.client.send_action("press_key", key=params.key)
        return Result(success=True)


@dataclass
class NavigationMethods(MethodGroup):
    client: FlutterSkillClient
    source: FlutterSkillSource

    def register_methods(self, registry: MethodRegistry) -> None:
        registry.add_method(navigation.GET_ROUTE, self._handle_get_route)
        registry.add_method(navigation.GET_NAVIGATION_STACK, self._handle_get_navigation_stack)
        registry.add_method(navigation.GO_BACK, self._handle_go_back)

    async def _handle_get_route(self, _: NoParams) -> GetRouteResult:
        return GetRouteResult(success=True, route=await self.client.read_route())

    async def _handle_get_navigation_stack(self, _: NoParams) -> GetNavigationStackResult:
        result = await self.client.send_request("get_navigation_stack")
        return parse_reply(GetNavigationStackResult, result | {"success": True})

    async def _handle_go_back(self, _: NoParams) -> Result:
        if self.client.dialect.needs_route_to_go_back:
            with refuse_on_no_answer():
                snapshot = await self.source.read_snapshot()
            if not snapshot.route:
                hint = "Call setNavigationRef in the app."
                raise RefusalError(RefusalCode.UNSUPPORTED, "the app's SDK has no navigator", hint=hint)
        await self.client.send_action("go_back")
        return Result(success=True)


@dataclass
class LogMethods(MethodGroup):
    client: FlutterSkillClient

    def register_methods(self, registry: MethodRegistry) -> None:
        registry.add_method(logs.GET_LOGS, self._handle_get_logs)
        registry.add_method(logs.GET_ERRORS, self._handle_get_errors)
        registry.add_method(logs.CLEAR_LOGS, self._handle_clear_logs)

    async def _handle_get_logs(self, params: LogQueryParams) -> GetLogsResult:
        lines = await self.client.read_logs()
        return GetLogsResult(success=True, logs=_select_lines(lines, params), next=len(lines))

    async def _handle_get_errors(self, params: LogQueryParams) -> GetErrorsResult:
        lines = await self.client.read_errors()
        errors = tuple(AppError(message=line) for line in _select_lines(lines, params))
        return GetErrorsResult(success=True, errors=errors, next=len(lines))

    async def _handle_clear_logs(self, _: NoParams) -> Result:
        await self.client.send_action("clear_logs")
        return Result(success=True)


@dataclass
class ToolMethods(MethodGroup):
    client: FlutterSkillClient

    def register_methods(self, registry: MethodRegistry) -> None:
        registry.add_method(tools.GET_REGISTERED_TOOLS, self._handle_get_registered_tools)
        registry.add_method(tools.CALL_TOOL, self._handle_call_tool)

    async def _handle_get_registered_tools(self, _: NoParams) -> GetRegisteredToolsResult:
        result = await self.client.send_optional_request("get_registered_tools")
        sdk_tools = parse_reply(GetRegisteredToolsResult, result | {"success": True}).tools
        app_tools = tuple(tool.model_copy(update={"params": _normalize_schema(tool.params)}) for tool in sdk_tools)
        return GetRegisteredToolsResult(success=True, tools=app_tools, count=len(app_tools))

    async def _handle_call_tool(self, params: CallToolParams) -> CallToolResult:
        if params.name not in {tool.name for tool in (await self._handle_get_registered_tools(NoParams())).tools}:
            raise RefusalError(RefusalCode.UNKNOWN_TOOL, f"the app has no tool {quote_string(params.name)}")
        try:
            # The React Native SDK reads the arguments from `params`, and the others from `args`.
            result = await self.client.send_request("call_tool", name=params.name, args=params.args, params=params.args)
        except RpcError as error:
            raise RefusalError(RefusalCode.TOOL_FAILED, error.message) from None
        if result.get("success") is not True:
            raise RefusalError(RefusalCode.TOOL_FAILED, get_result_message(result))
        return CallToolResult(success=True, result=result.get("result"))


def _select_lines(lines: list[str], params: LogQueryParams) -> tuple[str, ...]:
    start_index = 0 if params.limit is None else len(lines) - params.limit
    return tuple(lines[max(start_index, params.since) :])


def _normalize_schema(tool_params: dict[str, Any]) -> dict[str, Any]:
    """Return a JSON Schema. `tool_params` is either a schema, or maps each parameter's name to its schema or type."""
    if isinstance(tool_params.get("properties"), dict) or tool_params == {"type": "object"}:
        return tool_params
    properties = {name: value if isinstance(value, dict) else {"type": value} for name, value in tool_params.items()}
    return {"type": "object", "properties": properties}
