"""The tools that the app has registered."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from pydantic import JsonValue

from bridge_server.protocol.methods.tools import Tool

from .errors import InvalidParamsError

_PYTHON_TYPES = {"string": (str,), "integer": (int,), "number": (int, float), "boolean": (bool,)}


class RegisteredTool(NamedTuple):
    tool: Tool
    handler: Callable[..., object]

    def validate_arguments(self, arguments: Mapping[str, JsonValue]) -> dict[str, JsonValue]:
        """Return the `arguments` that the tool's schema declares, or raise `InvalidParamsError`."""
        schema: dict[str, Any] = self.tool.params
        valid_arguments = {}
        for name, value in arguments.items():
            if (property_schema := schema.get("properties", {}).get(name)) is None:
                continue
            type_name = property_schema.get("type")
            if isinstance(type_name, str) and type_name in _PYTHON_TYPES:
                if value is None:  # A scalar type does not allow null, so null means that the argument is absent.
                    continue
                if type(value) not in _PYTHON_TYPES[type_name]:
                    raise InvalidParamsError(f"args.{name}: Input should be a valid {type_name}")
            valid_arguments[name] = value
        for name in schema.get("required", ()):
            if name not in valid_arguments:
                raise InvalidParamsError(f"args.{name}: Field required")
        return valid_arguments


class ToolRegistry:
    def __init__(self) -> None:
        self.tools: dict[str, RegisteredTool] = {}
        self.on_change: Callable[[], object] = lambda: None

    def register_tool(
        self, name: str, description: str, handler: Callable[..., object], params: Mapping[str, Any] | None = None
    ) -> None:
        """Add or replace a tool. `params` is a JSON Schema for an object, whose fields `handler` gets by name."""
        schema = {"type": "object", "properties": {}} if params is None else dict(params)
        self.tools[name] = RegisteredTool(Tool(name=name, description=description, params=schema), handler)
        self.on_change()

    def remove_tool(self, name: str) -> None:
        if self.tools.pop(name, None):
            self.on_change()
