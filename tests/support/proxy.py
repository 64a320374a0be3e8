"""A TCP proxy that cuts its connections on demand, in front of an app that may be replaced."""

import asyncio
from contextlib import asynccontextmanager, suppress


class FaultyProxy:
    def __init__(self, port):
        #: The app's current port.
        self.port = port
        #: The connections are cut once this many more bytes have passed, in either direction.
        self.byte_budget = float("inf")
        self.cut_count = 0
        self._writers = set()

    @asynccontextmanager
    async def start_server(self):
        async with await asyncio.start_server(self._relay_connection, "127.0.0.1", 0) as server:
            try:
                yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            finally:
                self._cut_connections()

    async def _relay_connection(self, from_host, to_host):
        self._writers.add(to_host)
        try:
            with suppress(OSError):
                from_app, to_app = await asyncio.open_connection("127.0.0.1", self.port)
                self._writers.add(to_app)
                await asyncio.gather(self._copy_stream(from_host, to_app), self._copy_stream(from_app, to_host))
        finally:
            self._close_writer(to_host)

    async def _copy_stream(self, reader, writer):
        try:
            while data := await reader.read(65536):
                if len(data) >= self.byte_budget:
                    writer.write(data[: int(self.byte_budget)])
                    self.byte_budget, self.cut_count = float("inf"), self.cut_count + 1
                    self._cut_connections()
                    return
                self.byte_budget -= len(data)
                writer.write(data)
        except OSError:
            pass
        finally:
            self._close_writer(writer)

    def _cut_connections(self):
        for writer in list(self._writers):
            self._close_writer(writer)

    def _close_writer(self, writer):
        self._writers.discard(writer)
        writer.close()
