"""The forms of an address, and where a token may be sent."""

import pytest

from bridge_server import BadRequest, NoApp, connect
from bridge_server.discovery import finder
from bridge_server.discovery.address import DeviceAddress, parse_address
from bridge_server.discovery.ports import get_configured_ports
from bridge_server.transport import endpoint
from tests.support.servers import create_mock_app, respond_with, restrict_discovery_to_ports, run_server

ADDRESS_FORMS = [
    *("{}", " {}\n", ":{}", "tcp:{}", "127.0.0.1:{}", "127.0.0.1:{}/", "localhost:{}", "LocalHost:{}/ws", "0.0.0.0:{}"),
    *("http://127.0.0.1:{}", "http://localhost:{}/", "HTTP://LOCALHOST:{}", "http://127.0.0.1:{}/.flutter-skill"),
    *("ws://127.0.0.1:{}", "ws://localhost:{}/ws", "ws://127.0.0.1:{}/ws/", "http://127.0.0.1:{}/?x=1#y"),
]


async def test_every_address_form_connects_without_probing_other_ports(monkeypatch):
    monkeypatch.delattr(finder, "run_strategies")
    async with create_mock_app("Shop", token="s3cret") as shop:
        for address in [shop.port, *(form.format(shop.port) for form in ADDRESS_FORMS)]:
            async with connect(address, token="s3cret") as app:
                assert app.health.instance_id == shop.bridge.health.instance_id, address


@pytest.mark.parametrize(
    ("app_query", "address"),
    [
        ("[::1]:18118", "http://[::1]:18118"),
        ("my-mac.local:18118", "http://my-mac.local:18118"),
        ("wss://farm.example/ws", "https://farm.example/ws"),
        ("adb://emulator-5554", DeviceAddress("adb", "emulator-5554")),
        ("adb://10.0.0.7:5555/com.example.shop/", DeviceAddress("adb", "10.0.0.7:5555", "com.example.shop")),
        ("USB://0000-AB/18118", DeviceAddress("usb", "0000-AB", "18118")),
        *(
            (name, None)
            for name in ("Shop", "Shop: Debug", "com.example.shop", "emulator-5554", "0123456789", "Pixel 9")
        ),
    ],
)
def test_parse_address_distinguishes_addresses_from_names(app_query, address):
    assert str(parse_address(app_query)) == str(address)


@pytest.mark.parametrize(
    "app_query",
    ["0", "99999", "localhost:99999", "http://", "http://host:port", "ftp://host:21", "adb://", "usb://x/70000"],
)
def test_invalid_address_raises_bad_request(app_query):
    with pytest.raises(BadRequest):
        parse_address(app_query)


def test_invalid_address_error_omits_the_auth_code():
    with pytest.raises(BadRequest, match=r'"htp://127.0.0.1:5/…"'):
        parse_address("htp://127.0.0.1:5/c0de=/")


@pytest.mark.parametrize(
    ("url", "is_local"),
    [
        *((url, True) for url in ("http://127.0.0.1:1", "http://127.8.0.1:1", "http://[::1]:1", "http://LOCALHOST:1")),
        *((url, False) for url in ("http://192.0.2.1:1", "http://localhost.example:1", "http://127.0.0.1.example:1")),
        ("http://localhost@farm.example:1", False),
    ],
)
def test_only_loopback_is_local(url, is_local):
    assert endpoint.Endpoint.from_url(url).is_local is is_local


@pytest.mark.parametrize("is_remote", [True, False])
async def test_token_is_sent_only_on_loopback_to_an_app_that_requires_it(monkeypatch, is_remote):
    monkeypatch.setattr(endpoint, "is_loopback", lambda _: not is_remote)
    async with create_mock_app("Shop", token_required=is_remote) as shop:
        sent = []
        monkeypatch.setattr(
            shop.request_validator, "check_token", lambda request: sent.append(request.headers.get("Authorization"))
        )

        async with connect(shop.url, token="s3cret"):
            assert sent == [None]


async def test_redirect_is_not_followed(mock, monkeypatch):
    redirect = f"HTTP/1.1 302 Found\r\nLocation: {mock.url}/.flutter-skill\r\nContent-Length: 0\r\n\r\n"
    async with run_server(respond_with(redirect.encode())) as (_, port):
        restrict_discovery_to_ports(monkeypatch, port)

        with pytest.raises(NoApp, match="is not a bridge"):
            async with connect():
                pass


def test_port_list_accepts_spaces_ranges_and_duplicates(monkeypatch):
    monkeypatch.setenv("MOBILE_BRIDGE_PORTS", " 9000, 9010 - 9012 9000,")

    assert get_configured_ports() == [9000, 9010, 9011, 9012]


@pytest.mark.parametrize("ports", ["x", "0", "70000", "9-8", "1-1000"])
def test_invalid_port_list_raises_bad_request(monkeypatch, ports):
    monkeypatch.setenv("MOBILE_BRIDGE_PORTS", ports)

    with pytest.raises(BadRequest, match="MOBILE_BRIDGE_PORTS"):
        get_configured_ports()
