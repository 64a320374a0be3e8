"""The MCP server, for any transport."""

import logging
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

import mcp_types as types
from mcp.server.lowlevel import NotificationOptions, Server
from mcp.server.models import InitializationOptions
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler

from .. import __version__
from ..commands import COMMANDS
from ..commands.context import CommandContext
from ..commands.custom import build_custom_command
from ..commands.definitions import INSTRUCTIONS
from ..environment import resolve_token
from ..errors import BadRequest
from . import prompts, resources, tools
from .clients import ClientRegistry
from .stdio import serve_stdio

ToolFunction = TypeVar("ToolFunction", bound=Callable[..., Awaitable[object]])


class BridgeServer(Server[ClientRegistry]):
    """An `mcp` SDK server. Pass it to `mcp.Client`, or call `serve_stdio`."""

    def __init__(
        self, app: str | None = None, *, token: str | None = None, trace: str | PathLike[str] | None = None
    ) -> None:
        #: The token that is sent to an app that requires one.
        self.app_token = resolve_token(token)
        #: False for a transport that any local user can reach, which would bypass an app's token or auth code.
        self.are_clients_trusted = True
        self._commands = dict(COMMANDS)
        trace_path = Path(trace) if trace else None
        if trace_path and not os.access(trace_path.parent, os.W_OK):
            raise BadRequest(f"cannot write a trace in the directory {trace_path.parent}")
        bus = InMemorySubscriptionBus()

        def create_context(is_one_shot: bool) -> CommandContext:
            return CommandContext(
                self._commands,
                app,
                token,
                is_one_shot=is_one_shot,
                is_client_trusted=self.are_clients_trusted,
                trace_path=None if is_one_shot else trace_path,
            )

        @asynccontextmanager
        async def manage_clients(_: object) -> AsyncIterator[ClientRegistry]:
            clients = ClientRegistry(create_context, bus)
            try:
                yield clients
            finally:
                await clients.close()

        super().__init__(
            "mobile-bridge",
            version=__version__,
            instructions=INSTRUCTIONS,
            lifespan=manage_clients,
            on_list_tools=tools.list_tools,
            on_call_tool=tools.call_tool,
            on_list_resources=resources.list_resources,
            on_list_resource_templates=resources.list_templates,
            on_read_resource=resources.read_resource,
            on_completion=resources.complete_argument,
            on_list_prompts=prompts.list_prompts,
            on_get_prompt=prompts.get_prompt,
            on_subscriptions_listen=ListenHandler(bus),
        )
        self.add_request_handler("logging/setLevel", types.SetLevelRequestParams, _set_log_level)

    def tool(self, function: ToolFunction) -> ToolFunction:
        """Register a function as a tool. Use it as a decorator.

        Args:
            function: An `async def name(app: App, ...)`. Its signature and docstring describe the tool, and its
                result, as a string, is the reply.

        Returns:
            `function`, unchanged.

        Raises:
            pydantic.PydanticUserError: A parameter's type has no JSON Schema.
        """
        command = build_custom_command(function)
        self._commands[command.name] = command
        return function

    def create_initialization_options(
        self, notification_options: NotificationOptions | None = None, *args: Any, **kwargs: Any
    ) -> InitializationOptions:
        options = notification_options or NotificationOptions(tools_changed=True)
        return super().create_initialization_options(options, *args, **kwargs)

    async def serve_stdio(self) -> None:
        """Serve on stdin and stdout until stdin closes.

        Raises:
            BadRequest: stdin or stdout is already closed.
        """
        await serve_stdio(self)


async def _set_log_level(_: object, params: types.SetLevelRequestParams) -> types.EmptyResult:
    """Set the level of the log on stderr, as `--log-level` does."""
    python_level = {"notice": "info", "alert": "critical", "emergency": "critical"}.get(params.level, params.level)
    logging.getLogger("bridge_server").setLevel(python_level.upper())
    return types.EmptyResult()


def create_server(
    app: str | None = None, *, token: str | None = None, trace: str | PathLike[str] | None = None
) -> BridgeServer:
    """Create the MCP server that `mobile-bridge serve` runs.

    Args:
        app: The app's URL, port, name, id or device. Default: `MOBILE_BRIDGE_APP`, or the only running app.
        token: The app's token. Default: `MOBILE_BRIDGE_TOKEN`.
        trace: The trace file for a client's steps. If it exists, a numbered name next to it is used.

    Returns:
        The server. It connects to an app when a request first needs one.

    Raises:
        BadRequest: The directory of `trace` is not writable.
    """
    return BridgeServer(app, token=token, trace=trace)
