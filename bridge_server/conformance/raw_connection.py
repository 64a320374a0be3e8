"""HTTP and WebSocket frames on a raw socket. A library would not send the invalid input that the checks need."""

import asyncio
import contextlib
import os
import socket
from dataclasses import dataclass
from enum import IntEnum

from bridge_server.protocol.limits import MAX_MESSAGE_BYTES

from .assertions import CheckFailedError, NoResponseError, assert_true, sanitize_text

MAX_RESPONSE_BYTES = 4 * MAX_MESSAGE_BYTES


class Opcode(IntEnum):
    CONTINUATION = 0
    TEXT = 1
    BINARY = 2
    CLOSE = 8
    PING = 9
    PONG = 10


@dataclass(frozen=True)
class HttpResponse:
    """An HTTP response. Header names are in lower case."""

    status: int
    headers: dict[str, str]
    body: bytes


def build_frame(
    opcode: int, payload: bytes, *, final: bool = True, masked: bool = True, length: int | None = None
) -> bytes:
    """Return a client frame (RFC 6455, 5.2). `length` overrides the payload length in the header."""
    size = len(payload) if length is None else length
    code, extended = (size, 0) if size < 126 else (126, 2) if size < 65536 else (127, 8)
    head = bytes([final << 7 | opcode, masked << 7 | code]) + (size.to_bytes(extended) if extended else b"")
    if not masked:
        return head + payload
    masking_key, body = os.urandom(4), bytearray(payload)
    for offset, mask in enumerate(masking_key):
        body[offset::4] = body[offset::4].translate(bytes(byte ^ mask for byte in range(256)))
    return head + masking_key + body


class RawConnection:
    """One TCP connection. It records its traffic in `transcript`, and each step has `timeout_seconds`."""

    def __init__(self, connected_socket: socket.socket, transcript: list[str], timeout_seconds: float) -> None:
        connected_socket.setblocking(False)
        connected_socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket = connected_socket
        self._buffer = bytearray()
        self._transcript = transcript
        self._timeout_seconds = timeout_seconds

    def close(self) -> None:
        self._socket.close()

    def send_close_frame(self) -> None:
        """Send a close frame if the socket is still writable, without waiting for a response."""
        with contextlib.suppress(OSError):
            self._socket.send(build_frame(Opcode.CLOSE, (1000).to_bytes(2)))

    async def write_bytes(self, data: bytes, description: str) -> None:
        self._transcript.append(f"→ {sanitize_text(description)}")
        try:
            # A bridge may respond and close before it has read everything. Its response is still readable.
            with contextlib.suppress(ConnectionError):
                async with asyncio.timeout(self._timeout_seconds):
                    await asyncio.get_running_loop().sock_sendall(self._socket, data)
        except TimeoutError:
            raise NoResponseError(f"the bridge to read the request within {self._timeout_seconds:g} s") from None

    async def read_response(self) -> HttpResponse:
        status_line = await self._read_line()
        version, _, status_text = status_line.partition(" ")
        if not (version.startswith("HTTP/1.") and status_text[:3].isdecimal()):
            raise CheckFailedError("an HTTP status line", sanitize_text(status_line))
        status, headers = int(status_text[:3]), {}
        while line := await self._read_line():
            name, _, value = line.partition(":")
            headers[name.lower()] = value.strip()
        body = await self._read_body(headers) if status == 200 else b""
        self._transcript.append(f"← {sanitize_text(status_line + ' ' + body.decode(errors='replace'))}")
        return HttpResponse(status, headers, body)

    async def read_message(self) -> tuple[int, bytes]:
        """Return the opcode and payload of the next message, pong or close frame. Pings are answered here."""
        message_opcode, message = int(Opcode.CONTINUATION), bytearray()
        while True:
            first_byte, second_byte = await self._read_bytes(2)
            assert_true(not (first_byte & 0x70 or second_byte & 0x80), "a frame with no mask and no reserved bit")
            size = (
                second_byte
                if second_byte < 126
                else int.from_bytes(await self._read_bytes(2 if second_byte == 126 else 8))
            )
            assert_true(len(message) + size <= MAX_RESPONSE_BYTES, f"a message of at most {MAX_RESPONSE_BYTES:,} bytes")
            opcode, payload = first_byte & 0x0F, await self._read_bytes(size)
            if opcode == Opcode.PING:
                await self.write_bytes(build_frame(Opcode.PONG, payload), "pong frame")
            elif opcode >= Opcode.CLOSE:
                description = f"close frame {int.from_bytes(payload[:2])}" if opcode == Opcode.CLOSE else "pong frame"
                self._transcript.append(f"← {description}")
                return opcode, payload
            else:
                message_opcode = message_opcode or opcode
                message += payload
                if first_byte & 0x80:
                    self._transcript.append(f"← {sanitize_text(message.decode(errors='replace'))}")
                    return message_opcode, bytes(message)

    async def _read_body(self, headers: dict[str, str]) -> bytes:
        if "content-length" in headers:
            return await self._read_bytes(int(headers["content-length"]))
        if headers.get("transfer-encoding") == "chunked":
            body = b""
            while size := int((await self._read_line()).partition(";")[0], 16):
                body += (await self._read_bytes(size + 2))[:-2]
            return body
        while await self._receive_chunk():
            pass
        return bytes(self._buffer)

    async def _read_line(self) -> str:
        while (end := self._buffer.find(b"\r\n")) < 0:
            await self._fill_buffer(len(self._buffer) + 1)
        return (await self._read_bytes(end + 2))[:-2].decode("latin-1")

    async def _read_bytes(self, size: int) -> bytes:
        await self._fill_buffer(size)
        data = bytes(self._buffer[:size])
        del self._buffer[:size]
        return data

    async def _fill_buffer(self, size: int) -> None:
        while len(self._buffer) < size:
            if not await self._receive_chunk():
                raise NoResponseError("a response", "a closed connection")

    async def _receive_chunk(self) -> bool:
        assert_true(len(self._buffer) <= MAX_RESPONSE_BYTES, f"a response of at most {MAX_RESPONSE_BYTES:,} bytes")
        try:
            async with asyncio.timeout(self._timeout_seconds):
                data = await asyncio.get_running_loop().sock_recv(self._socket, 1 << 18)
        except ConnectionError:
            return False
        except TimeoutError:
            raise NoResponseError(f"a response within {self._timeout_seconds:g} s") from None
        self._buffer += data
        return bool(data)
