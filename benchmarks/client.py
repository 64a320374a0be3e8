"""An MCP client on stdio with so little overhead that the measured time is the server's."""

import asyncio
import itertools
import json
import os
import tempfile
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

_INITIALIZE_PARAMS = {
    "protocolVersion": "2025-11-25",
    "capabilities": {},
    "clientInfo": {"name": "benchmark", "version": "0"},
}


class McpClient:
    def __init__(self, process: Process) -> None:
        self.process = process
        self._ids = itertools.count(1)

    async def send_request(self, method: str, params: object) -> Any:
        assert self.process.stdout
        request_id = next(self._ids)
        self.send_message(id=request_id, method=method, params=params)
        while (reply := json.loads(await self.process.stdout.readline())).get("id") != request_id:
            pass
        if "error" in reply:
            raise RuntimeError(f"{method} failed: {reply['error']}")
        return reply["result"]

    def send_message(self, **message: object) -> None:
        assert self.process.stdin
        self.process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")

    async def call_tool(self, tool: str, /, *, fails: bool = False, **arguments: object) -> str:
        result = await self.send_request("tools/call", {"name": tool, "arguments": arguments})
        text = "".join(part.get("text", "") for part in result["content"])
        if bool(result.get("isError")) != fails:
            raise RuntimeError(f"{tool} {arguments} returned: {text[:500]}")
        return text

    async def measure_tool_list_bytes(self) -> int:
        return len(
            json.dumps(await self.send_request("tools/list", {}), separators=(",", ":"), ensure_ascii=False).encode()
        )


@asynccontextmanager
async def start_server(*command: str) -> AsyncIterator[McpClient]:
    """Start and initialize a server. It gets an empty home directory, since flutter-skill keeps a lock file there."""
    with tempfile.TemporaryDirectory() as home:
        process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, limit=1 << 28, env=os.environ | {"HOME": home}
        )
        try:
            client = McpClient(process)
            await client.send_request("initialize", _INITIALIZE_PARAMS)
            client.send_message(method="notifications/initialized")
            yield client
        finally:
            process.kill()
            await process.wait()


async def start_and_list_tools(*command: str) -> None:
    """Start a server and wait for its first tools/list response."""
    async with start_server(*command) as client:
        await client.measure_tool_list_bytes()
