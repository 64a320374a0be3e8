"""RFC 6455 §5.1: a server must close the connection on an unmasked frame. aiohttp accepts them."""

import asyncio

_RESERVED_OPCODE_FRAME = b"\x83\x80\0\0\0\0"
_EXTRA_LENGTH_BYTES = {126: 2, 127: 8}


class MaskValidator(asyncio.Protocol):
    """Wraps aiohttp's protocol, and replaces an unmasked frame with a frame that aiohttp rejects with 1002."""

    def __init__(self, inner: asyncio.Protocol) -> None:
        self._inner = inner
        self._partial_header = b""
        self._remaining_frame_bytes = 0

    def data_received(self, data: bytes) -> None:
        data, position = self._partial_header + data, self._remaining_frame_bytes
        while position + 2 <= len(data):
            is_masked, length = divmod(data[position + 1], 128)
            if not is_masked:
                self._inner.data_received(data[:position] + _RESERVED_OPCODE_FRAME)
                return
            end = position + 2 + _EXTRA_LENGTH_BYTES.get(length, 0)
            if end > len(data):
                break
            position = end + 4 + (int.from_bytes(data[position + 2 : end]) if length > 125 else length)
        self._partial_header, self._remaining_frame_bytes = data[position:], max(0, position - len(data))
        self._inner.data_received(data[:position])

    def eof_received(self) -> bool | None:
        return self._inner.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._inner.connection_lost(exc)

    def pause_writing(self) -> None:
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._inner.resume_writing()
