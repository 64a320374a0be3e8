"""A connection to a daemon that relays to devices: the adb server or usbmuxd."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from ..transport.endpoint import is_loopback


class DaemonError(OSError):
    """The daemon rejected a request, or sent a response that its protocol does not allow."""


@dataclass(frozen=True)
class DaemonConnection:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    def detach_socket(self) -> socket.socket:
        """Return a socket that outlives this connection.

        No buffered data is lost: the daemon has connected it to a bridge, which sends nothing before a request.
        """
        duplicate: socket.socket = self.writer.get_extra_info("socket").dup()
        return duplicate


@dataclass(frozen=True)
class DaemonAddress:
    #: A host if `port` is set, otherwise the path of a Unix socket.
    host_or_path: str
    port: int | None = None

    def __str__(self) -> str:
        return f"{self.host_or_path}:{self.port}" if self.port else self.host_or_path.replace("\0", "@")

    @property
    def is_local(self) -> bool:
        return not self.port or is_loopback(self.host_or_path)

    @asynccontextmanager
    async def open_connection(self) -> AsyncIterator[DaemonConnection]:
        """Connect to the daemon. Every failure, including an early end of the stream, raises `OSError`."""
        if self.port:
            reader, writer = await asyncio.open_connection(self.host_or_path, self.port)
        else:
            reader, writer = await asyncio.open_unix_connection(self.host_or_path)
        try:
            yield DaemonConnection(reader, writer)
        except asyncio.IncompleteReadError:
            raise DaemonError("it closed the connection") from None
        finally:
            writer.close()


def parse_tcp_address(address: str) -> DaemonAddress | None:
    """Parse `PORT`, `HOST:PORT` or `[IPV6]:PORT`. Return None for anything else."""
    host, _, port = address.rpartition(":")
    if not (port.isascii() and port.isdigit() and len(port) <= 5 and 0 < int(port) < 65536):
        return None
    return DaemonAddress(host.strip("[]") or "127.0.0.1", int(port))
