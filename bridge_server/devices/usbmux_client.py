"""A client of usbmuxd, which relays to iPhones and iPads over USB. The protocol is that of libusbmuxd."""

import os
import plistlib
import socket
import struct
import sys
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self
from xml.parsers.expat import ExpatError

from ..errors import BadRequest
from ..quoting import quote_string
from .daemon import DaemonAddress, DaemonConnection, DaemonError, parse_tcp_address

#: The length including the header, the version, the message type, and a tag that the response repeats.
_HEADER = struct.Struct("<4I")
_VERSION, _PLIST_MESSAGE_TYPE, _TAG = 1, 8, 1
_MAX_MESSAGE_BYTES = 1024 * 1024
_CLIENT_FIELDS = {"ProgName": "mobile-bridge", "ClientVersionString": "mobile-bridge", "kLibUSBMuxVersion": 3}


@dataclass(frozen=True)
class UsbmuxClient:
    """Its methods raise `OSError`."""

    server: DaemonAddress

    @classmethod
    def from_environment(cls) -> Self:
        """Return a client of the daemon that libimobiledevice's programs would use."""
        default = "127.0.0.1:27015" if sys.platform == "win32" else "UNIX:/var/run/usbmuxd"
        spec = os.environ.get("USBMUXD_SOCKET_ADDRESS", "").strip() or default
        if server := DaemonAddress(spec[5:]) if spec.upper().startswith("UNIX:") else parse_tcp_address(spec):
            return cls(server)
        raise BadRequest(
            f"invalid USBMUXD_SOCKET_ADDRESS {quote_string(spec)}", hint="Set it to UNIX:/var/run/usbmuxd or HOST:PORT."
        )

    async def list_devices(self) -> dict[str, int]:
        """Return the daemon's device number for each UDID.

        A device on Wi-Fi is omitted, because its loopback interface cannot be reached that way.
        """
        async with self.server.open_connection() as connection:
            device_list = (await _send_request(connection, MessageType="ListDevices")).get("DeviceList")
        device_numbers = {}
        for device in device_list if isinstance(device_list, list) else []:
            match device:
                case {"DeviceID": int(number), "Properties": {"ConnectionType": "USB", "SerialNumber": str(udid)}}:
                    # The open-source usbmuxd drops the hyphen that Xcode shows in a newer device's UDID.
                    device_numbers[f"{udid[:8]}-{udid[8:]}" if len(udid) == 24 else udid] = number
        return device_numbers

    async def open_socket(self, device_number: int, port: int) -> socket.socket:
        """Connect to `port` on the device's loopback interface."""
        async with self.server.open_connection() as connection:
            response = await _send_request(
                connection, MessageType="Connect", DeviceID=device_number, PortNumber=socket.htons(port)
            )
            if response.get("Number") != 0:
                raise DaemonError("the device refused the connection")
            return connection.detach_socket()


async def _send_request(connection: DaemonConnection, **request: object) -> dict[str, Any]:
    body = plistlib.dumps(_CLIENT_FIELDS | request)
    connection.writer.write(_HEADER.pack(_HEADER.size + len(body), _VERSION, _PLIST_MESSAGE_TYPE, _TAG) + body)
    length, *_ = _HEADER.unpack(await connection.reader.readexactly(_HEADER.size))
    if _HEADER.size <= length <= _MAX_MESSAGE_BYTES:
        with suppress(ValueError, ExpatError):
            response = plistlib.loads(await connection.reader.readexactly(length - _HEADER.size))
            if isinstance(response, dict):
                return response
    raise DaemonError("its response is not a property list")
