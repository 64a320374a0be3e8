"""The methods that list and call the app's tools, and the `tools_changed` notification."""

from typing import cast

from pydantic import JsonValue
from pydantic_core import to_jsonable_python

from bridge_server.protocol.methods import tools
from bridge_server.protocol.methods.base import NoParams
from bridge_server.protocol.methods.tools import CallToolParams, CallToolResult, GetRegisteredToolsResult
from bridge_server.protocol.refusals import RefusalCode

from .errors import build_refusal
from .method_group import MethodGroup, MethodRegistry


class ToolMethods(MethodGroup):
    def register_methods(self, registry: MethodRegistry) -> None:
        registry.add_method(tools.GET_REGISTERED_TOOLS, self._get_registered_tools)
        registry.add_method(tools.CALL_TOOL, self._call_tool)
        notify_tools_changed = registry.add_notification(tools.TOOLS_CHANGED)
        self.context.tool_registry.on_change = lambda: notify_tools_changed(NoParams())

    async def _get_registered_tools(self, _: NoParams) -> GetRegisteredToolsResult:
        definitions = tuple(registered.tool for registered in self.context.tool_registry.tools.values())
        return GetRegisteredToolsResult(success=True, tools=definitions, count=len(definitions))

    async def _call_tool(self, params: CallToolParams) -> CallToolResult:
        await self.screen_reader.wait_for_ui_thread()
        tools_by_name = self.context.tool_registry.tools
        registered = tools_by_name.get(params.name)
        if not registered:
            message = f"the app has no such tool; it has {', '.join(tools_by_name)}"
            raise build_refusal(RefusalCode.UNKNOWN_TOOL, message)
        arguments = registered.validate_arguments(params.args)
        try:
            result = to_jsonable_python(registered.handler(**arguments))
        except Exception as error:
            raise build_refusal(RefusalCode.TOOL_FAILED, self.context.log_store.format_error(error)) from error
        finally:
            self.display.thread.mark_changed()
        redacted = self.context.log_store.redactor.redact_json(result)
        return CallToolResult(success=True, result=cast(JsonValue, redacted))
