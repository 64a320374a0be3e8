"""Exposes the commands as MCP tools."""

import asyncio
import base64
import itertools
import logging
from collections import deque

import mcp_types as types
from mcp.server.session import ServerSession

from ..commands.definitions import build_tool_definition
from ..commands.reply import CommandReply
from ..errors import BridgeError
from ..progress import progress_listener
from .clients import RequestContext

logger = logging.getLogger(__name__)


async def list_tools(context: RequestContext, _params: object) -> types.ListToolsResult:
    async with context.lifespan_context.acquire_client(context) as client:
        commands = await client.list_commands(context.session)
    definitions = [build_tool_definition(command, "mcp") for command in commands]
    return types.ListToolsResult(tools=[types.Tool.model_validate(definition) for definition in definitions])


async def call_tool(context: RequestContext, params: types.CallToolRequestParams) -> types.CallToolResult:
    latest_message = deque([f"{params.name} is waiting"], maxlen=1)
    progress_listener.set(latest_message.append)
    progress_task = asyncio.create_task(_report_progress_each_second(context.session, latest_message))
    try:
        async with context.lifespan_context.acquire_client(context) as client:
            return _build_tool_result(await client.command_context.run_command(params.name, params.arguments or {}))
    except BridgeError as error:
        logger.info("%r failed with %s", params.name, error.code)
        return types.CallToolResult(content=[types.TextContent(text=str(error))], is_error=True)
    finally:
        progress_task.cancel()


async def _report_progress_each_second(mcp_session: ServerSession, latest_message: deque[str]) -> None:
    for elapsed_seconds in itertools.count(1):
        await asyncio.sleep(1)
        await mcp_session.report_progress(elapsed_seconds, message=latest_message[0])


def _build_tool_result(reply: CommandReply) -> types.CallToolResult:
    content: list[types.ContentBlock] = [types.TextContent(text=reply.text)]
    if image := reply.image:
        data = base64.b64encode(image.data).decode()
        content.append(types.ImageContent(data=data, mime_type=f"image/{image.format}"))
    return types.CallToolResult(content=content)
