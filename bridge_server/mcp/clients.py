"""Keeps a separate command context for each MCP client, and notifies a client when its tool list changes."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from mcp.server.context import ServerRequestContext
from mcp.server.session import ServerSession
from mcp.server.subscriptions import SubscriptionBus, ToolsListChanged

from ..commands.command import Command
from ..commands.context import CommandContext

#: An HTTP client may leave without closing its session, and an app accepts only 32 connections. So an idle client's
#: connection to the app is closed until its next request.
_IDLE_TIMEOUT_SECONDS = 30.0
_MAX_CLIENT_COUNT = 1000


class ClientState:
    """What the server keeps for one MCP client."""

    def __init__(self, command_context: CommandContext, bus: SubscriptionBus) -> None:
        self.command_context = command_context
        self.active_request_count = 0
        self._bus = bus
        #: The MCP session of the latest `tools/list` request, and the signatures that it received.
        self._subscribed_session: ServerSession | None = None
        self._listed_signatures: list[object] = []
        self._commands_changed = asyncio.Event()
        self._notifier_task = asyncio.create_task(self._notify_tool_changes())
        self._idle_task: asyncio.Task[None] | None = None
        command_context.on_commands_changed = self._commands_changed.set

    async def list_commands(self, mcp_session: ServerSession) -> list[Command]:
        """Return the commands, and notify `mcp_session` whenever they differ from this result."""
        commands = await self.command_context.list_commands()
        self._subscribed_session, self._listed_signatures = mcp_session, _get_signatures(commands)
        return commands

    def restart_idle_timer(self) -> None:
        if self._idle_task:
            self._idle_task.cancel()
        self._idle_task = asyncio.create_task(self._release_connection_when_idle())

    async def close(self) -> None:
        tasks = [task for task in (self._notifier_task, self._idle_task) if task]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        await self.command_context.close()

    async def _release_connection_when_idle(self) -> None:
        await asyncio.sleep(_IDLE_TIMEOUT_SECONDS)
        if not self.active_request_count:
            await self.command_context.release_connection()

    async def _notify_tool_changes(self) -> None:
        while await self._commands_changed.wait():
            self._commands_changed.clear()
            if not self._subscribed_session:
                continue
            if self._listed_signatures != _get_signatures(await self.command_context.list_commands()):
                await self._bus.publish(ToolsListChanged())  # For MCP 2026-07-28 and later, where clients subscribe.
                await self._subscribed_session.send_tool_list_changed()


class ClientRegistry:
    """The state of each client. `create_context` receives whether the context serves only one request."""

    def __init__(self, create_context: Callable[[bool], CommandContext], bus: SubscriptionBus) -> None:
        self._create_context = create_context
        self._bus = bus
        #: By client id, the least recently used first.
        self._clients: dict[str, ClientState] = {}

    async def close(self) -> None:
        while self._clients:
            await self._clients.popitem()[1].close()

    @asynccontextmanager
    async def acquire_client(self, context: ServerRequestContext[Any, Any]) -> AsyncIterator[ClientState]:
        """Yield the state of the request's sender. An unidentified sender gets one for this request only."""
        client_id = _get_client_id(context)
        client = self._clients.pop(client_id, None) if client_id else None
        client = client or ClientState(self._create_context(client_id is None), self._bus)
        if client_id:
            self._clients[client_id] = client
        client.active_request_count += 1
        try:
            if len(self._clients) > _MAX_CLIENT_COUNT:
                await self._clients.pop(next(iter(self._clients))).close()
            yield client
        finally:
            client.active_request_count -= 1
            if client_id is None:
                await asyncio.shield(client.close())
            elif context.request:
                client.restart_idle_timer()


RequestContext = ServerRequestContext[ClientRegistry]


def _get_client_id(context: ServerRequestContext[Any, Any]) -> str | None:
    """MCP 2026-07-28 and later have no HTTP sessions, so a client identifies itself with `?client=` in its URL."""
    if not (request := context.request):
        return "local"  # stdio and in-process transports have one client.
    if client_name := request.query_params.get("client"):
        return f"client {client_name}"
    session_id = request.headers.get("mcp-session-id")
    return f"session {session_id}" if session_id else None


def _get_signatures(commands: list[Command]) -> list[object]:
    return [(command.name, command.description, command.parameters, command.input_schema) for command in commands]
