"""The Android path, through the real adb server and adbd."""

import pytest

from bridge_server import NoApp, Session, connect, expect
from bridge_server.discovery.finder import list_running_apps
from tests.support.android_device import SERIAL
from tests.support.flutter_skill_sdks import SCREENSHOT_PNG, AndroidSdk, ReactNativeSdk, View
from tests.support.servers import create_mock_app, write_program


async def test_app_is_found_and_tapped_without_adb_forward(android):
    async with create_mock_app("Shop") as shop, android.serve_app(shop), connect() as app:
        await app.locator("Remember me").tap()

        assert len(shop.app.events) == 1
        assert app.handle.discovered_app.address == f"adb://{SERIAL}/com.example.shop"
        assert await android.run_adb("forward", "--list") == ""


async def test_each_name_selects_its_app_and_a_shared_address_is_ambiguous(android):
    async with (
        create_mock_app("Shop") as shop,
        create_mock_app("Bank") as bank,
        android.serve_app(shop),
        android.serve_app(bank, 7),
    ):
        for name in [
            "Bank",
            "com.example.bank",
            f"adb://{SERIAL}/com.example.bank",
            f"ADB://{SERIAL}/com.example.bank.7",
        ]:
            async with connect(name) as app:
                assert app.health.app_name == "Bank"
        with pytest.raises(NoApp, match=r"(?s)several_apps.*com.example.bank\n.*com.example.shop\n"):
            async with connect(f"adb://{SERIAL}"):
                pass


async def test_app_running_for_two_users_has_two_addresses(android):
    async with (
        create_mock_app("Shop") as own,
        create_mock_app("Shop") as work,
        android.serve_app(own, 7),
        android.serve_app(work, 8),
    ):
        addresses = [app.address for app in await list_running_apps()]
        async with connect(addresses[1]) as app:
            await app.locator("Remember me").tap()

        assert addresses == [f"adb://{SERIAL}/com.example.shop.{pid}" for pid in (7, 8)]
        assert (len(own.app.events), len(work.app.events)) == (0, 1)


async def test_device_listed_twice_shows_each_app_once(android):
    await android.run_adb("connect", "localhost:5555")
    await android.run_adb("-s", "localhost:5555", "wait-for-device")

    async with (
        create_mock_app("Shop") as shop,
        AndroidSdk() as old,
        android.serve_app(shop),
        android.serve_app_on_port(old, 18120),
    ):
        assert [app.health.app_name for app in await list_running_apps()] == ["Theirs", "Shop"]
        assert len(await list_running_apps("adb://localhost:5555")) == 2


async def test_session_reconnects_after_the_device_is_unplugged(android):
    async with create_mock_app("Shop") as shop, android.serve_app(shop), Session() as session:
        ref = (await (await session.app()).locator("Remember me").find()).ref
        await android.unplug()
        with pytest.raises(NoApp, match="no longer running"):
            await session.run("inspect", {})

        await android.plug_in()
        reply = await session.run("tap", {"target": ref})

        assert "restarted" not in reply.text
        assert len(shop.app.events) == 1


async def test_restart_with_another_pid_is_followed(android):
    async with create_mock_app("Shop") as first, create_mock_app("Shop") as second, Session() as session:
        async with android.serve_app(first, 100):
            await (app := await session.app()).open_link("reference://controls")
        async with android.serve_app(second, 101):
            await expect(app).to_have_route("login")


async def test_screenshot_falls_back_to_screencap(android, tmp_path):
    (picture := tmp_path / "screen.png").write_bytes(SCREENSHOT_PNG)
    write_program(android.bin / "screencap", f'[ "$1" = -p ] && cat {picture}')

    async with (
        ReactNativeSdk([View("button", "Go", "go")]) as sdk,
        android.serve_app_on_port(sdk, 18118),
        connect() as app,
    ):
        assert (await app.screenshot()).data == SCREENSHOT_PNG


async def test_no_app_error_names_a_device_without_a_bridge(android):
    with pytest.raises(NoApp, match=f"{SERIAL} is running no app with the SDK.*debugImplementation"):
        async with connect():
            pass
