"""iPhones, and states of Android devices, against fakes of the two daemons."""

import socket
from contextlib import AsyncExitStack

import pytest

from bridge_server import BadRequest, NoApp, connect
from bridge_server.devices.adb_client import AdbClient
from bridge_server.devices.daemon import DaemonAddress
from bridge_server.discovery import finder, ports
from bridge_server.discovery.finder import discover_apps, list_running_apps
from tests.discovery.fake_daemons import create_fake_adb_server, create_fake_usbmuxd
from tests.support.flutter_skill_sdks import AndroidSdk
from tests.support.servers import create_mock_app, never_respond, respond_with, run_server, stop_mock

pytestmark = pytest.mark.usefixtures("devices_only")

UDID = "00008120-001A2B3C4D5E6F70"
SHOP = "localabstract:mobile-bridge.com.example.shop.7"
TWO_EMULATORS = "".join(
    f"emulator-{port}          device product:sdk model:Pixel_9 device:emu transport_id:{port}\n"
    for port in (5554, 5556)
)


@pytest.fixture
async def daemon(monkeypatch):
    """Serve a fake daemon, and set an environment variable to its address."""
    async with AsyncExitStack() as stack:

        async def start(variable, handle):
            _, port = await stack.enter_async_context(run_server(handle))
            monkeypatch.setenv(variable, f"{'tcp:' if variable.startswith('ADB') else ''}127.0.0.1:{port}")

        yield start


async def test_iphone_is_listed_and_needs_only_its_token(monkeypatch, tmp_path_factory):
    path = str(tmp_path_factory.mktemp("usb") / "s")
    monkeypatch.setenv("USBMUXD_SOCKET_ADDRESS", f"UNIX:{path}")
    async with (
        create_mock_app("Shop", token="s3cret", device="iPhone") as shop,
        run_server(
            create_fake_usbmuxd({UDID.replace("-", ""): ("USB", {18120: shop}), "on-wifi": ("Network", {18118: shop})}),
            socket.create_server(path, family=socket.AF_UNIX),
        ),
    ):
        [found] = (await discover_apps(None)).apps
        assert str(found).endswith(f"iPhone usb://{UDID}/18120 (needs a token)")
        with pytest.raises(NoApp, match=r"(?s)token_required.*Xcode console"):
            async with connect():
                pass
        for name in (None, "iphone", UDID.lower(), found.address, f"usb://{UDID}"):
            async with connect(name, token="s3cret") as app:
                await app.locator("Remember me").tap()
        assert len(shop.app.events) == 5


async def test_missing_daemons_are_not_problems(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))

    result = await discover_apps(None)

    assert (result.apps, result.problems, len(result.diagnostics)) == ([], [], 2)


@pytest.mark.parametrize("variable", ["ADB_SERVER_SOCKET", "USBMUXD_SOCKET_ADDRESS"])
@pytest.mark.parametrize("reply", [b"", b"HTTP/1.1 400 Bad Request\r\n\r\n", b"OKAYzzzz", b"\x18" + bytes(23)])
async def test_invalid_daemon_response_names_the_variable(daemon, variable, reply):
    await daemon(variable, respond_with(reply))

    assert any(variable in problem.next_step for problem in (await discover_apps(None)).problems)


async def test_unresponsive_daemon_hides_no_other_app(daemon, monkeypatch):
    monkeypatch.setattr(finder, "STRATEGIES", [finder.Strategy("adb", ".adb", 0.05), finder.DEVICE_STRATEGIES["usb"]])
    async with create_mock_app("Shop") as shop:
        await daemon("ADB_SERVER_SOCKET", never_respond)
        await daemon("USBMUXD_SOCKET_ADDRESS", create_fake_usbmuxd({UDID: ("USB", {18118: shop})}))

        result = await discover_apps(None)

    assert len(result.apps) == 1
    assert [problem.text for problem in result.problems] == ["adb: timed out after 0.05 s"]


@pytest.mark.parametrize(
    ("row", "next_step"),
    [
        ("R58M123ABC             unauthorized usb:1-1 transport_id:2", "Allow USB debugging"),
        ("R58M123ABC             offline transport_id:2", "adb reconnect"),
        ("R58M123ABC             no permissions (user x is not in the plugdev group); see [url] usb:1-1", "udev"),
        ("R58M123ABC             recovery usb:1-1 product:a model:b", "Start Android"),
    ],
)
async def test_unusable_device_is_reported_with_a_next_step(daemon, row, next_step):
    await daemon("ADB_SERVER_SOCKET", create_fake_adb_server(row))

    with pytest.raises(NoApp, match=f"R58M123ABC is in the state .*{next_step}"):
        async with connect():
            pass


async def test_serial_with_spaces_produces_a_valid_address(daemon):
    serial = "adb-R58M (2)._adb-tls-connect._tcp"
    async with create_mock_app("Shop") as shop:
        await daemon("ADB_SERVER_SOCKET", create_fake_adb_server(f"{serial} device model:A54", {serial: {SHOP: shop}}))
        [found] = await list_running_apps()

        assert " " not in found.address
        assert (found.device.device_id, found.device.name) == (serial, "A54")
        assert await list_running_apps(found.address) == [found]


async def test_app_is_not_followed_to_another_device_of_the_same_model(daemon):
    async with create_mock_app("Shop") as first, create_mock_app("Shop") as second:
        apps = {"emulator-5554": {SHOP: first}, "emulator-5556": {}}
        await daemon("ADB_SERVER_SOCKET", create_fake_adb_server(TWO_EMULATORS, apps))
        async with connect("Pixel 9") as app:
            apps["emulator-5556"][SHOP] = second
            del apps["emulator-5554"][SHOP]
            await stop_mock(first)

            with pytest.raises(NoApp, match=r"(?s)no longer running.*emulator-5556"):
                await app.locator("Remember me").tap()
        assert not second.app.events


async def test_serial_or_android_serial_selects_the_device(daemon, monkeypatch):
    async with create_mock_app("Shop") as first, create_mock_app("Shop") as second:
        apps = {"emulator-5554": {SHOP: first}, "emulator-5556": {SHOP: second}}
        await daemon("ADB_SERVER_SOCKET", create_fake_adb_server(TWO_EMULATORS, apps))

        assert len(await list_running_apps("Shop")) == 2
        assert [app.health.device_id for app in await list_running_apps("emulator-5554")] == ["emulator-5554"]
        monkeypatch.setenv("ANDROID_SERIAL", "emulator-5556")
        assert [app.health.device_id for app in await list_running_apps()] == ["emulator-5556"]


async def test_manually_forwarded_app_is_listed_once(daemon, monkeypatch):
    async with create_mock_app("Shop") as shop, AndroidSdk() as theirs:
        monkeypatch.setattr(finder, "STRATEGIES", [finder.LOOPBACK_STRATEGY, *finder.STRATEGIES])
        monkeypatch.setattr(ports, "PORTS", [shop.port, theirs.port])
        apps, forwards = {"pixel": {SHOP: shop, "tcp:18118": theirs}}, f"pixel tcp:{theirs.port} tcp:18118\n"
        await daemon("ADB_SERVER_SOCKET", create_fake_adb_server("pixel device", apps, forwards))

        assert len((await discover_apps(None)).apps) == 4
        assert [app.address for app in await list_running_apps()] == [
            "adb://pixel/18118",
            "adb://pixel/com.example.shop",
        ]


async def test_remote_adb_server_works_and_receives_no_token(daemon, monkeypatch):
    monkeypatch.setattr(DaemonAddress, "is_local", False)
    async with create_mock_app("Shop") as shop, create_mock_app("Bank", token="s3cret") as bank:
        await daemon(
            "ADB_SERVER_SOCKET", create_fake_adb_server("farm device", {"farm": {SHOP: shop, "tcp:18118": bank}})
        )

        async with connect("Shop", token="s3cret") as app:
            assert await app.route() == "login"
        with pytest.raises(NoApp, match=r"token_required.*loopback"):
            async with connect("Bank", token="s3cret"):
                pass


@pytest.mark.parametrize(
    ("variables", "server", "is_local"),
    [
        ({}, "127.0.0.1:5037", True),
        ({"ADB_SERVER_SOCKET": " tcp:5040\n"}, "127.0.0.1:5040", True),
        ({"ADB_SERVER_SOCKET": "tcp:[::1]:5037"}, "::1:5037", True),
        ({"ADB_SERVER_SOCKET": "tcp:farm.example:5037", "ANDROID_ADB_SERVER_PORT": "1"}, "farm.example:5037", False),
        ({"ADB_SERVER_SOCKET": "localabstract:adb"}, "@adb", True),
        ({"ANDROID_ADB_SERVER_ADDRESS": "farm.example", "ANDROID_ADB_SERVER_PORT": "5038"}, "farm.example:5038", False),
    ],
)
def test_adb_server_address_follows_the_adb_variables(monkeypatch, variables, server, is_local):
    for name in ("ADB_SERVER_SOCKET", "ANDROID_ADB_SERVER_ADDRESS", "ANDROID_ADB_SERVER_PORT"):
        monkeypatch.setenv(name, variables.get(name, ""))

    found = AdbClient.from_environment().server

    assert (str(found), found.is_local) == (server, is_local)


@pytest.mark.parametrize("variable", ["ADB_SERVER_SOCKET", "USBMUXD_SOCKET_ADDRESS"])
@pytest.mark.parametrize("value", ["farm", "tcp:farm:99999"])
async def test_invalid_socket_variable_raises_bad_request(monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)

    with pytest.raises(BadRequest, match=variable):
        await list_running_apps()
