"""The tools that the app registers."""

from collections.abc import Mapping, Sequence
from functools import partial

from ...formatting.summary import summarize_tool_call
from ...protocol.methods.base import NoParams
from ...protocol.methods.tools import CALL_TOOL, GET_REGISTERED_TOOLS, CallToolParams, Tool
from ..handle import AppHandle
from ..outcome import Outcome
from ..params_builder import build_params


async def list_tools(handle: AppHandle) -> Sequence[Tool]:
    if GET_REGISTERED_TOOLS.name not in handle.backend.health.capabilities:
        return ()
    return (await handle.send_query(GET_REGISTERED_TOOLS, NoParams())).tools


async def call_tool(handle: AppHandle, name: str, arguments: Mapping[str, object]) -> Outcome:
    params = build_params(CallToolParams, name=name, args=arguments)
    return await handle.run_screen_action(CALL_TOOL, params, partial(summarize_tool_call, name))
