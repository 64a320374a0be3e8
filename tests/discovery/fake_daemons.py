"""Fakes of usbmuxd, following its `src/client.c`, and of an adb server with devices that adbd cannot simulate."""

import plistlib
import socket
import struct

from tests.support.servers import relay_connection

BAD_COMMAND, BAD_DEVICE, REFUSED = 1, 2, 3


def create_fake_usbmuxd(devices):
    """`devices` maps each UDID to its connection type and the app on each of its ports."""

    async def handle_connection(reader, writer):
        length, version, kind, tag = struct.unpack("<4I", await reader.readexactly(16))
        assert (version, kind) == (1, 8)
        request = plistlib.loads(await reader.readexactly(length - 16))

        def send_response(**fields):
            body = plistlib.dumps(fields)
            writer.write(struct.pack("<4I", 16 + len(body), 1, 8, tag) + body)

        numbered = dict(enumerate(devices, start=5))
        if request["MessageType"] == "ListDevices":
            attached = [
                {
                    "MessageType": "Attached",
                    "DeviceID": number,
                    "Properties": {"ConnectionType": devices[udid][0], "DeviceID": number, "SerialNumber": udid},
                }
                for number, udid in numbered.items()
            ]
            send_response(DeviceList=attached)
        elif request["MessageType"] != "Connect":
            send_response(MessageType="Result", Number=BAD_COMMAND)
        elif request["DeviceID"] not in numbered:
            send_response(MessageType="Result", Number=BAD_DEVICE)
        elif app := devices[numbered[request["DeviceID"]]][1].get(socket.ntohs(request["PortNumber"])):
            send_response(MessageType="Result", Number=0)
            await relay_connection(reader, writer, app.port)
        else:
            send_response(MessageType="Result", Number=REFUSED)

    return handle_connection


def create_fake_adb_server(device_list, apps=(), forwards=""):
    """`apps` maps each serial to the app behind each of its services."""

    async def handle_connection(reader, writer):
        async def read_request():
            return (await reader.readexactly(int(await reader.readexactly(4), 16))).decode()

        def send_response(status, text):
            writer.write(b"%b%04x%b" % (status, len(text), text.encode()))

        if not (service := await read_request()).startswith("host:transport:"):
            return send_response(b"OKAY", {"host:devices-l": device_list, "host:list-forward": forwards}[service])
        on_device = dict(apps)[service.removeprefix("host:transport:")]
        writer.write(b"OKAY")
        if (service := await read_request()).startswith("exec:"):
            names = [key.removeprefix("localabstract:") for key in on_device]
            return writer.write(
                b"OKAY" + "".join(f"0: 00000002 0 00010000 0001 01 7 @{name}\n" for name in names).encode()
            )
        if service not in on_device:
            return send_response(b"FAIL", "closed")
        writer.write(b"OKAY")
        return await relay_connection(reader, writer, on_device[service].port)

    return handle_connection
