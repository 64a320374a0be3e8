import asyncio
import json
import subprocess

from bridge_server.discovery.diagnosis import diagnose_apps
from tests.discovery.fake_daemons import create_fake_adb_server, create_fake_usbmuxd
from tests.support.reference_apps import MOBILE_BRIDGE
from tests.support.servers import create_mock_app, never_respond, respond_with, restrict_discovery_to_ports, run_server


async def run_doctor(*arguments):
    command = [*MOBILE_BRIDGE, "doctor", *arguments]
    done = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True, check=False)
    assert not done.stderr
    return done.returncode, done.stdout


def format_problems(sections):
    return "\n".join(str(diagnostic) for section in sections for diagnostic in section.findings if diagnostic.next_step)


async def test_working_app_is_found_and_read(mock, monkeypatch):
    restrict_discovery_to_ports(monkeypatch, mock.port)

    status, output = await run_doctor()

    assert status == 0
    assert f"Tried {mock.port}, and nothing else" in output
    assert f"{mock.url}\n  - Read " in output
    assert "Next:" not in output


async def test_suspended_app_and_other_program_each_get_a_next_step(monkeypatch):
    async with run_server(never_respond) as (_, silent), run_server(respond_with(b"SSH-2.0\r\n")) as (_, other):
        restrict_discovery_to_ports(monkeypatch, silent, other)

        status, output = await run_doctor()

    assert status == 3
    assert f":{silent} accepted the connection and did not respond within 1 s\n    Next: If that is your app" in output
    assert f":{other} is not a bridge\n    Next: " in output
    assert "No app is running\n  Next: Start a debug build that embeds the SDK" in output


async def test_missing_token_fails_and_the_right_token_passes():
    async with create_mock_app("Shop", token="s3cret") as shop:
        status, output = await run_doctor("--app", shop.url, "--json")
        assert (await diagnose_apps(shop.url, "s3cret")).all_apps_work

    [diagnostic] = json.loads(output)["apps"][0]["findings"]
    assert status == 1
    assert diagnostic["text"].endswith("requires a token")
    assert "MOBILE_BRIDGE_TOKEN" in diagnostic["next_step"]


async def test_blocked_ui_thread_is_reported(mock):
    mock.app.display.thread.block()

    assert "UI thread is blocked" in format_problems((await diagnose_apps(mock.url, None)).apps)


async def test_unauthorized_devices_and_devices_without_the_sdk_are_reported(devices_only, monkeypatch):
    android = create_fake_adb_server("pixel device\ngalaxy unauthorized usb:1-1", {"pixel": {}})
    async with run_server(android) as (_, adb), run_server(create_fake_usbmuxd({"AB": ("USB", {})})) as (_, usb):
        monkeypatch.setenv("ADB_SERVER_SOCKET", f"tcp:{adb}")
        monkeypatch.setenv("USBMUXD_SOCKET_ADDRESS", f"127.0.0.1:{usb}")

        next_step = format_problems((await diagnose_apps(None, None)).routes)

    assert "pixel is running no app with the SDK. Add the SDK" in next_step
    assert 'galaxy is in the state "unauthorized". Unlock it' in next_step
    assert "AB is running no app with the SDK. Unlock it" in next_step
