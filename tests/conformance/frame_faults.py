"""Faults below the mock's WebSocket library, injected by a TCP relay between the check and an intact mock."""

import asyncio
import contextlib

CLOSE_1000 = b"\x88\x02\x03\xe8"


@contextlib.asynccontextmanager
async def start_relay(port, rewrite):
    """Yield a port that forwards to `port`, and passes the data that comes back through `rewrite`."""

    async def copy_stream(reader, writer, transform):
        with contextlib.suppress(ConnectionError), contextlib.closing(writer):
            while data := await reader.read(1 << 20):
                writer.write(transform(data))

    async def handle_client(reader, writer):
        upstream_reader, upstream_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(copy_stream(reader, upstream_writer, bytes), copy_stream(upstream_reader, writer, rewrite))

    async with (
        asyncio.TaskGroup() as client_tasks,
        await asyncio.start_server(
            lambda *streams: client_tasks.create_task(handle_client(*streams)), "127.0.0.1", 0
        ) as server,
    ):
        yield server.sockets[0].getsockname()[1]


def replace_bytes(old, new):
    return lambda data: data.replace(old, new)


FRAME_FAULTS = [
    ("ws.handshake", "Sec-WebSocket-Accept", replace_bytes(b"s3pPLM", b"S3PPLM")),
    ("ws.fragments", "a pong frame", replace_bytes(b"\x8a\x07between", CLOSE_1000)),
    ("ws.control", "the pong's payload", replace_bytes(b"\x8a\x03\xff\x00\xfe", b"\x8a\x00")),
    ("ws.close", "a closed connection", replace_bytes(CLOSE_1000, b"")),
    ("ws.ping", "JSON", replace_bytes(b"pong", b"PONG")),
    ("ws.ping", "no mask", replace_bytes(b"\x81\x04pong", b"\x81\x84\x00\x00\x00\x00pong")),
    ("ws.invalid", "bad UTF-8", replace_bytes(b"\x03\xef", b"\x03\xe8")),
    ("health.basic", "an HTTP status line", replace_bytes(b"HTTP/1.1", b"SSH-2.0")),
]
