"""Serves MCP on stdin and stdout.

The SDK's own streams block shutdown after Ctrl-C while the client neither writes nor reads. These streams abandon
their worker thread on cancellation. That thread may still be using its file, so the files are never closed.
"""

import json
import os
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Any, cast

import anyio
import mcp_types as types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage

from ..errors import BadRequest


class _OutputStream:
    def __init__(self, descriptor: int) -> None:
        self._file = open(descriptor, "wb", closefd=False)  # noqa: SIM115

    async def write(self, text: str) -> None:
        await anyio.to_thread.run_sync(self._write_and_flush, text, abandon_on_cancel=True)

    async def flush(self) -> None:
        """Do nothing. `write` flushes, which saves a second switch to a worker thread."""

    def _write_and_flush(self, text: str) -> None:
        self._file.write(text.encode())
        self._file.flush()


@contextmanager
def _reserve_stdout() -> Iterator[_OutputStream]:
    """Yield the real stdout. Until exit, the output of libraries and child processes is redirected to stderr."""
    stdout_descriptor = os.dup(1)
    os.dup2(2, 1)
    try:
        yield _OutputStream(stdout_descriptor)
    finally:
        sys.stdout.flush()
        os.dup2(stdout_descriptor, 1)


async def serve_stdio(server: Server[Any]) -> None:
    async def read_json_lines() -> AsyncIterator[str]:
        """Yield the JSON lines of stdin. Answer any other line with a parse error, which the SDK does not do."""
        stdin = open(sys.stdin.fileno(), encoding="utf-8", errors="replace", closefd=False)  # noqa: SIM115
        while line := await anyio.to_thread.run_sync(stdin.readline, abandon_on_cancel=True):
            try:
                json.loads(line)
            except (ValueError, RecursionError) as parse_error:
                if line.strip():
                    error = types.ErrorData(code=types.PARSE_ERROR, message=f"Parse error: {parse_error}")
                    await write_stream.send(SessionMessage(types.JSONRPCError(jsonrpc="2.0", id=None, error=error)))
            else:
                yield line

    if not sys.stdin or not sys.stdout:
        raise BadRequest(
            "MCP is served on stdin and stdout, and one of them is closed", hint="For a daemon, add --http."
        )
    try:
        with _reserve_stdout() as stdout:
            async with stdio_server(cast(Any, read_json_lines()), cast(Any, stdout)) as (read_stream, write_stream):
                await server.run(read_stream, write_stream, server.create_initialization_options())
    except* BrokenPipeError:
        pass  # The client disconnected, which is a normal exit, like the end of stdin.
