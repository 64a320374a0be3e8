"""The public entry point for running commands by name, as a function-calling model does."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from ..driver.app import App
from . import COMMANDS
from .context import CommandContext
from .definitions import DefinitionFormat, build_tool_definition
from .reply import CommandReply


class Session:
    """Runs the MCP server's tools without MCP. Use it as an async context manager.

    It connects when a command first needs an app, so it can be created before the app starts.

    Args:
        app: The app's URL, port, name, id or device. Default: `MOBILE_BRIDGE_APP`, or the only running app.
        token: The app's token. Default: `MOBILE_BRIDGE_TOKEN`.
        trace: The trace file for the session's steps. If it exists, a numbered name next to it is used.
    """

    def __init__(self, app: str | None = None, token: str | None = None, *, trace: Path | None = None) -> None:
        self._context = CommandContext(COMMANDS, app, token, trace_path=trace)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Disconnect from the app, and stop the processes that `launch_app` started."""
        await self._context.close()

    async def app(self) -> App:
        """Return the selected app, and connect first if there is none.

        Raises:
            NoApp: No app or several apps match, or the token is wrong.
        """
        return await self._context.get_app()

    async def definitions(self, form: DefinitionFormat = "mcp") -> list[dict[str, Any]]:
        """Describe the commands as tools for function calling. `run` executes a model's call.

        Args:
            form: The API whose tool format is used: `mcp`, `openai` or `anthropic`.

        Returns:
            One definition for each built-in command, and for each of the app's tools if an app is reachable.
        """
        return [build_tool_definition(command, form) for command in await self._context.list_commands()]

    async def run(self, name: str, arguments: Mapping[str, object]) -> CommandReply:
        """Run a command. Concurrent calls run in order, but a command that only waits does not block later ones.

        Args:
            name: The tool's name, such as `tap` or `app_reset`.
            arguments: Its arguments by name. Strings are converted to the declared types.

        Returns:
            The reply, with secrets redacted. Its text ends with any notices about the app, such as a restart.

        Raises:
            BadRequest: `name` is unknown, or `arguments` are invalid.
            BridgeError: The command failed. `code` identifies the cause.
        """
        return await self._context.run_command(name, arguments)
