"""Small servers and sockets for tests."""

import asyncio
import os
import socket
from contextlib import asynccontextmanager, suppress

from bridge_server.mock import MockServer


def create_mock_app(name, *, port=0, token=None, **health):
    """Return the reference app under another name, with `health` overriding fields of its health response."""
    mock = MockServer(port=port, token=token, app_name=name, app_id=f"com.example.{name.lower()}")
    mock.bridge.health = mock.bridge.health.model_copy(update=health)
    return mock


async def stop_mock(mock):
    mock.close()
    await mock.wait_closed()


def restrict_discovery_to_ports(monkeypatch, *ports):
    monkeypatch.setenv("MOBILE_BRIDGE_PORTS", ",".join(map(str, ports)))


def reserve_port():
    """Return a bound socket that keeps other programs off a port and lets this process listen on it."""
    reserved = socket.socket()
    reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    reserved.bind(("127.0.0.1", 0))
    return reserved


@asynccontextmanager
async def run_server(handle, sock=None):
    """Run `handle(reader, writer)` for each connection, and close them all on exit. Yields the bound address."""
    tasks = set()

    async def handle_connection(reader, writer):
        tasks.add(asyncio.current_task())
        try:
            with suppress(OSError, asyncio.IncompleteReadError, asyncio.CancelledError):
                await handle(reader, writer)
        finally:
            writer.close()

    sock = sock or socket.create_server(("127.0.0.1", 0))
    server = await asyncio.start_server(handle_connection, sock=sock)
    try:
        yield sock.getsockname()
    finally:
        server.close()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks)
        await asyncio.sleep(0)


async def relay_connection(reader, writer, port):
    """Relay a connection to a loopback port, until either end closes."""
    upstream_reader, upstream_writer = await asyncio.open_connection("127.0.0.1", port)

    async def copy_stream(source, sink):
        try:
            while chunk := await source.read(1 << 16):
                sink.write(chunk)
        finally:
            sink.close()

    await asyncio.gather(copy_stream(reader, upstream_writer), copy_stream(upstream_reader, writer))


async def never_respond(reader, _):
    await reader.read()


def respond_with(reply):
    async def handle_connection(reader, writer):
        await reader.read(4096)
        writer.write(reply)

    return handle_connection


def write_program(path, script):
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


def prepend_to_path(monkeypatch, directory):
    monkeypatch.setenv("PATH", f"{directory}{os.pathsep}{os.environ['PATH']}")
