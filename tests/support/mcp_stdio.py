"""Clients for `mobile-bridge serve` over stdio."""

import asyncio
import json
import os
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager

from mcp import StdioServerParameters

from tests.support.reference_apps import MOBILE_BRIDGE


def build_server_parameters(*arguments):
    """Return the parameters with which the official client starts `mobile-bridge serve ARGUMENTS`."""
    return StdioServerParameters(
        command=MOBILE_BRIDGE[0], args=[*MOBILE_BRIDGE[1:], "serve", *arguments], env=dict(os.environ)
    )


class RawMcpClient:
    """Writes JSON-RPC lines directly, so that a test can send what the official client would not."""

    def __init__(self, process):
        self.process = process

    def send_message(self, **message):
        self.process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")

    async def receive_message(self):
        return json.loads(await asyncio.wait_for(self.process.stdout.readline(), 60))

    async def send_request(self, method, **params):
        """Return the response, and discard the messages that precede it."""
        self.send_message(id=1, method=method, params=params)
        while (response := await self.receive_message()).get("id") != 1:
            pass
        return response


@asynccontextmanager
async def connect_raw_client(url, revision="2025-11-25", program=MOBILE_BRIDGE):
    """Start a server for the app at `url`, and yield an initialized client. On exit, `client.stderr` is the log."""
    command = [*program, "serve", "--app", url, "--log-level", "debug"]
    client = RawMcpClient(await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, stderr=PIPE))
    response = await client.send_request(
        "initialize", protocolVersion=revision, capabilities={}, clientInfo={"name": "t", "version": "0"}
    )
    assert response["result"]["protocolVersion"] == revision
    client.send_message(method="notifications/initialized")
    try:
        yield client
    finally:
        client.process.stdin.close()
        client.stderr = (await asyncio.wait_for(client.process.communicate(), 60))[1].decode()
    assert "Traceback" not in client.stderr
