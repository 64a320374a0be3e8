"""Methods that list and call the tools that the app registers."""

from pydantic import AliasChoices, Field, JsonValue

from ..elements import Model
from .base import Method, MethodGroup, MethodKind, NoParams, Notification, Result


class Tool(Model):
    """A tool that the app has registered."""

    name: str
    description: str = ""
    params: dict[str, JsonValue] = Field(default_factory=dict, description="A JSON Schema for an object.")


class GetRegisteredToolsResult(Result):
    tools: tuple[Tool, ...] = ()
    count: int = 0


class CallToolParams(Model):
    name: str
    args: dict[str, JsonValue] = Field(default_factory=dict, validation_alias=AliasChoices("args", "params"))


class CallToolResult(Result):
    result: JsonValue = None


GET_REGISTERED_TOOLS = Method("get_registered_tools", NoParams, GetRegisteredToolsResult, MethodKind.QUERY)
CALL_TOOL = Method("call_tool", CallToolParams, CallToolResult, MethodKind.ACTION)
TOOLS_CHANGED = Notification("tools_changed", NoParams)

GROUP = MethodGroup((GET_REGISTERED_TOOLS, CALL_TOOL), (TOOLS_CHANGED,))
