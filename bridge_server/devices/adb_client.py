"""A client of the adb server. The protocol is in `docs/dev/services.md` of Android's adb module."""

import os
import re
import socket
from dataclasses import dataclass
from typing import Self

from ..errors import BadRequest
from ..quoting import escape_line, format_identifier, quote_string
from .daemon import DaemonAddress, DaemonConnection, DaemonError, parse_tcp_address

_MAX_OUTPUT_BYTES = 32 * 1024 * 1024
_DEVICE_ROW = re.compile(r"(?P<serial>\S.*?)\s+(?P<state>no permissions|[a-z]+)(?: \(|;|\s+\S+[:-]\S|\s*$)")


@dataclass(frozen=True)
class AdbTransport:
    """The adb server's connection to one device. Its methods raise `OSError`."""

    server: DaemonAddress
    serial: str
    #: `device` when it is usable. Otherwise `unauthorized`, `offline`, `no permissions`, ...
    state: str = "device"
    model: str | None = None

    def __str__(self) -> str:
        return f"Android device {format_identifier(self.serial)}"

    @property
    def is_ready(self) -> bool:
        return self.state == "device"

    async def open_socket(self, service: str) -> socket.socket:
        """Connect to `service` on the device, which is `tcp:PORT` or `localabstract:NAME`."""
        async with self.server.open_connection() as connection:
            await _request_services(connection, f"host:transport:{self.serial}", service)
            return connection.detach_socket()

    async def run_command(self, command: str) -> bytes:
        """Run a shell command on the device and return its raw output."""
        async with self.server.open_connection() as connection:
            await _request_services(connection, f"host:transport:{self.serial}", f"exec:{command}")
            output = bytearray()
            while chunk := await connection.reader.read(1 << 16):
                output += chunk
                if len(output) > _MAX_OUTPUT_BYTES:
                    raise DaemonError(f"the device printed more than {_MAX_OUTPUT_BYTES >> 20} MiB")
            return bytes(output)

    async def run_shell(self, command: str) -> str:
        """Run a shell command on the device and return its output as stripped text."""
        return (await self.run_command(command)).decode(errors="replace").strip()

    async def list_forwards(self) -> dict[str, str]:
        """Return the device's service for each port of this machine that `adb forward` has forwarded to it."""
        rows = await _query_server(self.server, "host:list-forward") if self.server.is_local else []
        return dict(re.findall(rf"^{re.escape(self.serial)} tcp:([0-9]+) (.+)$", "\n".join(rows), re.MULTILINE))


@dataclass(frozen=True)
class AdbClient:
    """Its methods raise `OSError`. It never starts a server."""

    server: DaemonAddress

    @classmethod
    def from_environment(cls) -> Self:
        """Return a client of the server that the `adb` command would use."""
        host = os.environ.get("ANDROID_ADB_SERVER_ADDRESS", "").strip()
        port = os.environ.get("ANDROID_ADB_SERVER_PORT", "").strip() or "5037"
        spec = os.environ.get("ADB_SERVER_SOCKET", "").strip() or f"tcp:{host}:{port}"
        match spec.split(":", 1):
            case ["localfilesystem" | "local", path] if path:
                return cls(DaemonAddress(path))
            case ["localabstract", name] if name:
                return cls(DaemonAddress(f"\0{name}"))
            case ["tcp", address] if server := parse_tcp_address(address):
                return cls(server)
        raise BadRequest(
            f"invalid adb server socket {quote_string(spec)}", hint="Set ADB_SERVER_SOCKET to tcp:HOST:5037."
        )

    async def list_transports(self) -> list[AdbTransport]:
        """Return a transport for each device, or only for the one that `ANDROID_SERIAL` names."""
        selected_serial = os.environ.get("ANDROID_SERIAL", "").strip()
        transports = []
        for row in await _query_server(self.server, "host:devices-l"):
            if (columns := _DEVICE_ROW.match(row)) and selected_serial in ("", columns["serial"]):
                model = re.search(r" model:(\S+)", row)
                model_name = model[1].replace("_", " ") if model else None
                transports.append(AdbTransport(self.server, columns["serial"], columns["state"], model_name))
        return transports


async def _query_server(server: DaemonAddress, service: str) -> list[str]:
    async with server.open_connection() as connection:
        await _request_services(connection, service)
        return (await _read_length_prefixed(connection)).splitlines()


async def _request_services(connection: DaemonConnection, *services: str) -> None:
    for service in map(str.encode, services):
        connection.writer.write(b"%04x%b" % (len(service), service))
        status = await connection.reader.readexactly(4)
        if status == b"FAIL":
            raise DaemonError(escape_line(await _read_length_prefixed(connection)))
        if status != b"OKAY":
            raise DaemonError("it is not an adb server")


async def _read_length_prefixed(connection: DaemonConnection) -> str:
    if not re.fullmatch(rb"[0-9a-fA-F]{4}", length := await connection.reader.readexactly(4)):
        raise DaemonError("it is not an adb server")
    return (await connection.reader.readexactly(int(length, 16))).decode(errors="replace")
