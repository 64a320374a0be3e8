import asyncio
import itertools

import aiohttp
import pytest


class RawClient:
    """A minimal client that shows what is on the wire. `client.tap(key=...)` returns the result or the error."""

    def __init__(self, socket):
        self.socket = socket
        self.notifications = []
        self._ids = itertools.count()

    def __getattr__(self, method):
        async def call_method(**params):
            await self.send_request(method, **params)
            response = await self.receive_response()
            return response.get("result") or response["error"]

        return call_method

    async def send_request(self, method, /, **params):
        await self.socket.send_json({"jsonrpc": "2.0", "id": next(self._ids), "method": method, "params": params})

    async def receive_response(self):
        while "method" in (message := await self.socket.receive_json()):
            self.notifications.append(message["method"])
        return message

    async def open_screen(self, link):
        assert (await self.open_link(url=f"reference://{link}"))["success"]

    async def get_element(self, target):
        return (await self.find_element(target=target))["element"]

    async def get_refusal_code(self, method, /, **params):
        return (await getattr(self, method)(**params))["error"]["code"]


@pytest.fixture
async def http_session():
    async with aiohttp.ClientSession() as session:
        yield session


@pytest.fixture
async def client(mock, http_session):
    timeout = aiohttp.ClientWSTimeout(ws_receive=60, ws_close=10)
    async with http_session.ws_connect(f"{mock.url}/ws", max_msg_size=0, timeout=timeout) as socket:
        yield RawClient(socket)


@pytest.fixture
async def tcp_stream(mock):
    reader, writer = await asyncio.open_connection("127.0.0.1", mock.port)
    yield reader, writer
    writer.close()
