"""MCP prompts for common tasks."""

from dataclasses import dataclass

import mcp_types as types
from mcp import MCPError

from ..commands.argument_errors import build_unknown_name_error
from .clients import RequestContext


@dataclass(frozen=True)
class _PromptTemplate:
    description: str
    argument_name: str
    argument_description: str
    #: The text that precedes the argument's value.
    instructions: str
    default_value: str | None = None


_TEMPLATES = {
    "explore": _PromptTemplate(
        "Explore the app and report its screens and defects",
        "focus",
        "The part of the app to explore",
        "Explore the running app. Start with inspect; each action's reply shows what changed. Ask before anything that "
        "pays, sends or deletes. Report the screens, how to navigate to each, any app errors, and controls that have "
        "no label or no effect. Focus on:",
        default_value="the whole app",
    ),
    "reproduce_bug": _PromptTemplate(
        "Reproduce a bug report in the running app",
        "report",
        "The incorrect behaviour, and any known steps",
        "Reproduce this bug in the running app, in as few steps as you can. Call get_logs when it occurs. Then assert "
        "the expected behaviour with wait_for_element, and call export_test directly after that wait fails, so that "
        "the test ends in the failing assertion. If the bug does not occur, report that. The report:",
    ),
    "write_test": _PromptTemplate(
        "Perform a flow in the app and export it as a pytest test",
        "flow",
        "What the test should do and check",
        "Write a test for the running app. Call app_reset first if that tool exists. Perform the flow, and check each "
        "result with wait_for_element. Then call export_test, save its source, and run it with pytest. The flow:",
    ),
}


async def list_prompts(_context: RequestContext, _params: object) -> types.ListPromptsResult:
    return types.ListPromptsResult(prompts=[_build_prompt(name, template) for name, template in _TEMPLATES.items()])


async def get_prompt(_context: RequestContext, params: types.GetPromptRequestParams) -> types.GetPromptResult:
    if not (template := _TEMPLATES.get(params.name)):
        raise MCPError(types.INVALID_PARAMS, build_unknown_name_error("prompt", params.name, _TEMPLATES).description)
    if not (value := (params.arguments or {}).get(template.argument_name, "").strip() or template.default_value):
        raise MCPError(types.INVALID_PARAMS, f"{template.argument_name} is required")
    message = types.PromptMessage(role="user", content=types.TextContent(text=f"{template.instructions}\n\n{value}"))
    return types.GetPromptResult(description=template.description, messages=[message])


def _build_prompt(name: str, template: _PromptTemplate) -> types.Prompt:
    argument = types.PromptArgument(
        name=template.argument_name, description=template.argument_description, required=not template.default_value
    )
    return types.Prompt(name=name, description=template.description, arguments=[argument])
