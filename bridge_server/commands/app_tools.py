"""Exposes the tools that an app has registered as commands named `app_<name>`."""

import hashlib
import re

from ..driver.app import App
from ..protocol.methods.tools import Tool
from ..quoting import escape_line, quote_string
from .command import APP_TOOL_PREFIX, Command
from .reply import CommandReply, build_action_reply
from .tool_schemas import normalize_input_schema

#: Clients join the server's name to a tool's and limit the length: `mobile-bridge` and the name to under 60 characters,
#: or `mcp__mobile-bridge__` and the name to 64.
MAX_NAME_LENGTH = 44
_MAX_DESCRIPTION_LENGTH = 1000
_DIGEST_LENGTH = 8
_UNSUPPORTED_CHARACTERS = re.compile(r"[^A-Za-z0-9_-]+")


async def build_app_commands(app: App) -> dict[str, Command]:
    """Return a command for each tool that `app` has registered, by command name."""
    commands = [_build_command(app, tool) for tool in await app.tools()]
    return {command.name: command for command in commands}


def get_command_name(tool_name: str) -> str:
    """Return a name that every MCP client accepts.

    A name that is too long or has other characters gets a digest of `tool_name` as its suffix. The result does not
    depend on the app's other tools, so a name never passes to another tool when one is unregistered.
    """
    name = APP_TOOL_PREFIX + tool_name
    if len(name) <= MAX_NAME_LENGTH and not _UNSUPPORTED_CHARACTERS.search(name):
        return name
    stem = _UNSUPPORTED_CHARACTERS.sub("_", name)[: MAX_NAME_LENGTH - _DIGEST_LENGTH - 1].rstrip("_")
    return f"{stem}_{hashlib.sha256(tool_name.encode(errors='surrogatepass')).hexdigest()[:_DIGEST_LENGTH]}"


def _build_command(app: App, tool: Tool) -> Command:
    async def call_tool(_context: object, /, **arguments: object) -> CommandReply:
        return build_action_reply(await app.call_tool(tool.name, **arguments))

    name = get_command_name(tool.name)
    description = escape_line(tool.description[:_MAX_DESCRIPTION_LENGTH])
    if name != APP_TOOL_PREFIX + tool.name:
        description = f"The app's tool {quote_string(tool.name)}. {description}".rstrip()
    return Command(name, description, [], call_tool, input_schema=normalize_input_schema(tool.params))
